"""What the pages of one language can draw on, looked up by name."""

import difflib
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from gen.draw.markup import to_html
from gen.draw.text import Content, Piece, common, parse, resolve
from gen.draw.words import Words
from gen.errors import InputError
from gen.publish.catalog import Catalog
from gen.publish.project import read
from gen.publish.results import paths_of, read_index


class Library:
    def __init__(self, docs: Path) -> None:
        self._docs = docs
        self._index = read_index(docs / "generated")
        self.words = Words(Catalog(docs).entries)

    def say(self, key: str, **fills: Content) -> str:
        """An entry of the common catalog, as HTML."""
        return to_html(resolve(common(key, **fills), self.words))

    def value(self, name: str) -> tuple[Piece, ...]:
        _require(name, self._index.values, "value")
        return parse(self._index.values[name])

    def check_claim(self, name: str) -> None:
        _require(name, self._index.claims, "claim")

    def part(self, kind: str, name: str) -> dict[str, list[str]]:
        """The contents of a part's files, by suffix. For a download, its address."""
        _require(name, self._index.parts, kind)
        include = self._index.parts[name]
        if include["kind"] != kind:
            raise InputError(f"{name} is included with @{include['kind']}")
        files = defaultdict(list)
        for path in paths_of(self._docs / "generated", name, include):
            if not path.is_file():
                raise InputError(f"{path.name} is missing; run `rl-notes generate`")
            is_download = path.suffix in (".csv", ".json")
            address = path.relative_to(self._docs).as_posix()
            files[path.suffix].append(address if is_download else read(path).strip())
        return files


def _require(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        close = difflib.get_close_matches(name, known, n=1)
        remedy = f"did you mean {close[0]}?" if close else "an example must produce it"
        raise InputError(f"unknown {what} '{name}'; {remedy}")
