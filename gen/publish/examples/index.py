"""What the examples of a note produced in one language, as it is kept in `generated/<note>/`."""

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypedDict

from gen.errors import ProblemsFound
from gen.publish.project import problem, read

INDEX = "index.json"


class Include(TypedDict):
    kind: str
    files: list[str]


@dataclass
class Index:
    """Everything that a page can name."""

    values: dict[str, str] = field(default_factory=dict)
    parts: dict[str, Include] = field(default_factory=dict)
    claims: list[str] = field(default_factory=list)

    def absorb(self, other: "Index") -> None:
        self.values |= other.values
        self.parts |= other.parts
        self.claims = sorted([*self.claims, *other.claims])

    def to_json(self) -> str:
        return json.dumps(vars(self), ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def paths_of(generated: Path, name: str, include: Include) -> list[Path]:
    return [generated / name.partition(".")[0] / Path(file).name for file in include["files"]]


def read_index(generated: Path) -> Index:
    """The indexes of all the notes, as one."""
    index = Index()
    for file in sorted(generated.glob(f"*/{INDEX}")):
        index.absorb(read_note_index(file))
    return index


def read_note_index(file: Path) -> Index:
    try:
        return _parsed(read(file))
    except (json.JSONDecodeError, TypeError):
        raise ProblemsFound(
            [problem(file, 1, "this is damaged; run `rl-notes generate`")]
        ) from None


@cache
def _parsed(text: str) -> Index:
    return Index(**json.loads(text))
