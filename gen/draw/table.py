"""Markdown tables."""

from collections.abc import Iterable, Sequence

from gen.draw.markup import to_markdown
from gen.draw.numbers import NUMERAL
from gen.draw.text import Content, resolve
from gen.draw.words import Words
from gen.errors import InputError


class Table:
    """Columns of plain numbers are aligned right."""

    kind = "table"

    def __init__(self, header: Sequence[Content], rows: Iterable[Sequence[Content]]) -> None:
        self.rows = [header, *rows]
        for row in self.rows:
            if len(row) != len(header):
                raise InputError(f"a row has {len(row)} cells under {len(header)} headings")

    def files(self, name: str, words: Words) -> dict[str, str]:
        header, *body = ([to_markdown(resolve(cell, words)) for cell in row] for row in self.rows)
        rule = [
            "--:" if i and all(NUMERAL.fullmatch(row[i].rstrip("%")) for row in body) else "---"
            for i in range(len(header))
        ]
        return {".md": "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *body))}
