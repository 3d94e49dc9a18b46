"""What a page can include, and the templates that write its HTML."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from gen.draw.markup import to_html, to_plain
from gen.draw.text import Content, common, resolve
from gen.draw.words import Words

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).with_name("templates")


class Part(Protocol):
    @property
    def kind(self) -> str:
        """The directive that includes it."""

    def files(self, name: str, words: Words) -> dict[str, str]:
        """Its files in one language, by the ending of their names, in the order they are shown."""


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render(template: str, words: Words, **context: Any) -> str:
    from markupsafe import Markup

    def rich(content: Content) -> Markup:
        return Markup(to_html(resolve(content, words)))

    def plain(content: Content) -> str:
        return to_plain(resolve(content, words))

    return (
        _environment()
        .get_template(template)
        .render(rich=rich, plain=plain, common=common, words=words, **context)
    )
