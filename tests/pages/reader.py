"""Read a built page as a reader sees it."""

import csv
import json
import re
from functools import cache
from itertools import starmap, zip_longest

import pytest
from bs4 import BeautifulSoup

from tests.commands import address

SPANISH_ROOMS = {
    "kitchen": "cocina",
    "hallway": "pasillo",
    "study": "estudio",
    "charger": "cargador",
}


def squeezed(text):
    """Spacing in formulas is the renderer's, so comparisons ignore it."""
    return re.sub(r"[\s\u2061]", "", text).replace("⋅", "·")


@cache
def _parsed(html):
    return BeautifulSoup(html, "html.parser")


class BuiltPage:
    def __init__(self, site, language, slug):
        self.language, self.folder = language, site / address(language, slug)
        self.html = _parsed((self.folder / "index.html").read_text("utf-8"))
        self.article = self.html.article

    def _local(self, text):
        """Expected text is written once, in English; only the rooms' names are translated."""
        for english, spanish in SPANISH_ROOMS.items():
            text = text.replace(english, spanish) if self.language == "es" else text
        return squeezed(text)

    def part(self, name):
        return self.article.select_one(f'[data-name="{name}"]')

    def rows(self, name):
        rows = self.part(name).select("tbody tr")
        return [[squeezed(cell.get_text()) for cell in row.select("td")] for row in rows]

    def assert_table(self, name, expected):
        """One row per line, cells split by `|`. `*` stands for wording in either language."""
        __tracebackhide__ = True
        wanted = [list(map(self._local, line.split("|"))) for line in expected.strip().splitlines()]
        pairs = list(zip_longest(wanted, self.rows(name), fillvalue=[]))
        if not all(starmap(_row_matches, pairs)):
            pytest.fail(f"the table {name} ({self.language}) differs:\n{_side_by_side(pairs)}")

    def assert_says(self, *phrases, within=None):
        """Each phrase is on the page, or in the named part. `*` stands for a few words."""
        text = squeezed((self.part(within) if within else self.article).get_text())
        for phrase in phrases:
            assert re.search(_pattern(self._local(phrase)), text), phrase

    def answer(self, name):
        """The right answer to an exercise."""
        return json.loads(self.part(name).form["data-key"])[1]

    def curves(self, name):
        """A chart's download, as a list of panels, each a list of curves, each {x: y}."""
        path = self.folder / self.part(name).select_one("a[download]")["href"]
        panels = {}
        _, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
        for panel, series, x, y, *_ in rows:
            panels.setdefault(panel, {}).setdefault(series, {})[float(x)] = float(y or "inf")
        return [list(curves.values()) for curves in panels.values()]


def _pattern(wanted):
    return ".{1,160}?".join(map(re.escape, wanted.split("*")))


def _row_matches(wanted, found):
    return len(wanted) == len(found) and all(map(re.fullmatch, map(_pattern, wanted), found))


def _side_by_side(pairs):
    lines = [(" ", "expected", "found")] + [
        (" " if _row_matches(wanted, found) else "≠", " | ".join(wanted), " | ".join(found))
        for wanted, found in pairs
    ]
    width = max(len(wanted) for _, wanted, _ in lines)
    return "\n".join(f"{wanted:{width}}  {sign}  {found}" for sign, wanted, found in lines)
