"""A translation has the same structure, values and formulas as its source."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from gen.draw.text import PLACEHOLDER, name_in
from gen.errors import Problem
from gen.publish.pages.catalog import Catalog
from gen.publish.pages.page import INLINE, Page, formula_in
from gen.publish.project import problem

_HEADING = re.compile(r"^#{2,6} .*?(?:\{:? *(#[\w-]+) *\})?$", re.MULTILINE)
_WORDS_IN_TEX = re.compile(r"\\(text|operatorname)\{[^{}]*\}")


def page_differences(source: Page, translation: Page) -> Iterator[Problem]:
    for field in ("note", "examples", "alphabetical"):
        if source.meta.get(field) != translation.meta.get(field):
            message = f"set '{field}' to {source.meta.get(field)}, as in the source"
            yield problem(translation.path, translation.front_matter.lines.get(field, 1), message)

    end = ("the end of the page", translation.line_at(len(translation.text) - 1))
    for wanted, found in zip_longest(_outline(source), _outline(translation), fillvalue=end):
        if wanted[0] != found[0]:
            message = f"found {found[0]} where the source has {wanted[0]}; make them match"
            yield problem(translation.path, found[1], message)
            break  # The rest is out of step.

    for page, other in ((source, translation), (translation, source)):
        elsewhere = _mentions(other)
        for mention, line in _mentions(page).items():
            if mention not in elsewhere:
                where = f"docs/{other.path.parent.name}/{other.path.name}"
                yield problem(page.path, line, f"{mention} is not in {where}; use it in both")


def headings_without_ids(page: Page) -> Iterator[Problem]:
    for item, line in _outline(page):
        if item == "heading None":
            yield problem(page.path, line, "end this heading with an id, such as {#my-section}")


def _outline(page: Page) -> list[tuple[str, int]]:
    """Heading ids and directives, in order, with their lines."""
    prose = INLINE.sub(lambda found: re.sub(r"[^\n]", "_", found[0]), page.text)
    items = [(f"heading {h[1]}", page.line_at(h.start())) for h in _HEADING.finditer(prose)]
    for block in page.blocks():
        if block.verb:
            name = "" if block.verb in ("right", "wrong") else block.argument
            items.append((f"@{block.verb} {name}".strip(), block.line))
    # A glossary is in another order in each language.
    return sorted(items, key=None if page.meta.get("alphabetical") else lambda item: item[1])


def _mentions(page: Page) -> dict[str, int]:
    """Each value and formula, with its first line. Order and repeats are up to the translator."""
    mentions: dict[str, int] = {}
    for found in INLINE.finditer(page.text):
        line = page.line_at(found.start())
        if tex := formula_in(found):
            wordless = "".join(_WORDS_IN_TEX.sub(r"\\text{…}", tex).split())
            mentions.setdefault(f"the formula ${wordless}$", line)
        elif found["value"]:
            mentions.setdefault(f"the value @{{{name_in(found['value'])}}}", line)
        elif found["reference"]:
            mentions.setdefault(f"the reference {found['reference']}", line)
    return mentions


def catalog_differences(source: Catalog, translation: Catalog) -> Iterator[Problem]:
    for key in source.entries.keys() - translation.entries.keys():
        yield translation.problem(key, f"the catalog has no entry '{key}'; add it")
    for key, entry in translation.entries.items():
        if key not in source.entries:
            yield translation.problem(key, f"'{key}' is not in the source catalog; remove it")
        elif _names(entry) != _names(source.entries[key]):
            yield translation.problem(key, f"give '{key}' the same @{{…}} names as its source")
        elif translation.claims.get(key) != source.claims.get(key):
            yield translation.problem(key, f"give '{key}' the same @claim{{…}} as its source")


def _names(entry: str) -> set[str]:
    return set(map(name_in, PLACEHOLDER.findall(entry)))
