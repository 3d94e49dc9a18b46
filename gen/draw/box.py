"""Algorithm boxes: the pseudocode comes from the catalog, and the listing from the source."""

from collections.abc import Mapping
from typing import NamedTuple

from gen.draw.listing import Function, listing
from gen.draw.part import render
from gen.draw.text import Phrase
from gen.draw.words import WordingError, Words


class Line(NamedTuple):
    name: str
    depth: int
    text: Phrase


class Box:
    """`table` holds a `title` and the lines, indented by two spaces and named as the marks are.

    `swaps` takes some entries from elsewhere, for a variant that differs in a line or two.
    """

    kind = "algorithm"

    def __init__(
        self, table: str, *functions: Function, swaps: Mapping[str, str] | None = None
    ) -> None:
        self.table = table
        self.functions = functions
        self.swaps = swaps or {}

    def _entry(self, name: str) -> Phrase:
        return Phrase(self.swaps.get(name, f"{self.table}.{name}"), {}, is_key=True)

    @property
    def title(self) -> Phrase:
        return self._entry("title")

    def lines(self, words: Words) -> list[Line]:
        lines = []
        for name in words.keys_under(self.table):
            text = words[self._entry(name).source]
            if name != "title":
                lines.append(Line(name, (len(text) - len(text.lstrip())) // 2, self._entry(name)))
        return lines

    def check_has(self, names: set[str], words: Words) -> None:
        for name in sorted(names - set(words.keys_under(self.table))):
            raise WordingError(f"{self.table}.{name}", f"the box '{self.table}' needs '{name}'")

    def files(self, name: str, words: Words) -> dict[str, str]:
        return {".html": render("box.html", words, box=self), ".md": listing(*self.functions)}
