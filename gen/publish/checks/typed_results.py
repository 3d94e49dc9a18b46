"""Find decimals and cell names that were typed where a computed value belongs."""

import re
from collections.abc import Iterator

from gen.draw.text import PLACEHOLDER
from gen.errors import Problem
from gen.publish.pages.catalog import Catalog
from gen.publish.pages.page import INLINE, Page
from gen.publish.project import problem

_DECIMAL = r"\d+(?:[.,]|\{,\})\d+|(?<![\w.)$}*])\.\d+"
_CELL = r"(?<![^\W_])[A-Z][1-9]\d?(?![^\W_])"
_RESULT = re.compile(f"{_DECIMAL}|{_CELL}")
_NOT_PROSE = re.compile(rf"{PLACEHOLDER.pattern}|\]\([^)\s]*\)|https?://\S+|_\{{\d+,\d+\}}")


def _typed(text: str) -> Iterator[tuple[int, str]]:
    """Each one's position, and what to tell the author."""

    def blank(found: re.Match[str]) -> str:
        return "_" * len(found[0])

    text = INLINE.sub(lambda found: blank(found) if found["literal"] else found[0], text)
    for found in _RESULT.finditer(_NOT_PROSE.sub(blank, text)):
        remedy = f"use a computed @{{value}}, or write @{{={found[0]}}} if it is a true constant"
        yield found.start(), f"{found[0]} is typed; {remedy}"


def typed_in_page(page: Page) -> Iterator[Problem]:
    for position, message in _typed(page.text):
        yield problem(page.path, page.line_at(position), message)


def typed_in_catalog(catalog: Catalog) -> Iterator[Problem]:
    for key, entry in catalog.entries.items():
        yield from (catalog.problem(key, message) for _, message in _typed(entry))
