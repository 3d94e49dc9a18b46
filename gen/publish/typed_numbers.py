"""Find decimals that were typed where a computed value belongs."""

import re
from collections.abc import Iterator

from gen.draw.text import PLACEHOLDER
from gen.errors import Problem
from gen.publish.catalog import Catalog
from gen.publish.page import INLINE, Page
from gen.publish.project import problem

_DECIMAL = re.compile(r"\d+(?:[.,]|\{,\})\d+|(?<![\w.)$}*])\.\d+")
_NOT_PROSE = re.compile(rf"{PLACEHOLDER.pattern}|\]\([^)\s]*\)|https?://\S+|_\{{\d+,\d+\}}")


def _decimals(text: str) -> Iterator[tuple[int, str]]:
    """Each one's position, and what to tell the author."""

    def blank(found: re.Match[str]) -> str:
        return "_" * len(found[0])

    text = INLINE.sub(lambda found: blank(found) if found["literal"] else found[0], text)
    for found in _DECIMAL.finditer(_NOT_PROSE.sub(blank, text)):
        remedy = f"use a computed @{{value}}, or write @{{={found[0]}}} if it is a true constant"
        yield found.start(), f"{found[0]} is typed; {remedy}"


def typed_in_page(page: Page) -> Iterator[Problem]:
    for position, message in _decimals(page.text):
        yield problem(page.path, page.line_at(position), message)


def typed_in_catalog(catalog: Catalog) -> Iterator[Problem]:
    for key, entry in catalog.entries.items():
        yield from (catalog.problem(key, message) for _, message in _decimals(entry))
