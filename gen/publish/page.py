"""The syntax of a page: front matter, directives, values and formulas."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from gen.errors import InputError, ProblemsFound
from gen.publish.project import problem, read

_FRONT_MATTER = re.compile(r"---\n(.*?\n)---\n", re.DOTALL)
_FENCE = r"^[ ]*(?P<fence>`{3,}|~{3,})(?s:.*?)^[ ]*(?P=fence)$"
_COMMENT = r"<!--[\s\S]*?-->"
_SAME_PARAGRAPH = r"(?!\n\n)"
_DIRECTIVE = re.compile(
    rf"{_FENCE}|^{_COMMENT}|"
    r"^[ \t]*@(?P<verb>[A-Za-z]+)\b[^\S\n]*(?P<argument>.*)(?P<body>(?:\n(?![ \t]*@[a-z]).+)*)",
    re.MULTILINE,
)
# Whatever in running text is not Markdown's to read. `stray` is the start of something malformed.
INLINE = re.compile(
    rf"""
      (?P<literal>{_FENCE} | (?P<ticks>`+)(?:{_SAME_PARAGRAPH}[\s\S])+?(?P=ticks) | {_COMMENT})
    | (?P<escaped>\\[$@])
    | \$\$(?P<display>(?:{_SAME_PARAGRAPH}(?:\\[\s\S]|[^$\\]))+?)\$\$
    | (?P<before>[(¿«“]?)\$(?P<tex>(?!\s)(?:{_SAME_PARAGRAPH}(?:\\[\s\S]|[^$\\]))+?)(?<!\s)\$
      (?P<after>[.,;:)?"'»”]*)
    | @\{{(?P<value>[^{{}}\n]*)\}}
    | (?P<stray>\$ | @\{{ | \\[\[(])
    """,
    re.MULTILINE | re.VERBOSE,
)


class Block(NamedTuple):
    """A directive with the paragraph under it or, with no verb, the Markdown between directives."""

    line: int
    verb: str
    argument: str
    body: str

    @property
    def body_line(self) -> int:
        return self.line + bool(self.verb)

    def as_text(self) -> "Block":
        return Block(self.body_line, "", "", self.body)


class Exercise(NamedTuple):
    question: list[Block]
    choices: list[Block]
    solution: list[Block]
    after: Block  # any text straight under `@end`

    @staticmethod
    def read(opening: Block, remaining: Iterator[Block]) -> "Exercise":
        """Take the blocks from an `@exercise` to its `@end`."""
        inside = [opening.as_text()]
        for block in remaining:
            inside.append(block)
            if block.verb in ("end", "exercise"):
                break
        verbs = [block.verb for block in inside]
        if verbs[-1] != "end" or verbs.count("solution") != 1:
            raise InputError("an @exercise needs one @solution and then @end")
        cut = verbs.index("solution")
        choices = [block for block in inside[:cut] if block.verb in ("right", "wrong")]
        if choices if opening.argument else verbs[:cut].count("right") != 1:
            raise InputError("an @exercise needs the name of an answer, or choices with one @right")
        question = [block for block in inside[:cut] if block not in choices]
        solution = [inside[cut].as_text(), *inside[cut + 1 : -1]]
        return Exercise(question, choices, solution, inside[-1].as_text())


def blocks(text: str, first_line: int = 1) -> Iterator[Block]:
    position, line = 0, first_line
    for found in _DIRECTIVE.finditer(text):
        if found["verb"]:
            between = text[position : found.start()]
            yield Block(line, "", "", between)
            line += between.count("\n")
            yield Block(line, found["verb"], found["argument"], found["body"][1:])
            line += found[0].count("\n")
            position = found.end()
    yield Block(line, "", "", text[position:])


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.source = read(path)
        header = _FRONT_MATTER.match(self.source)
        self.meta = self._parse(header[1]) if header else {}
        self.text = self.source[header.end() :] if header else self.source
        self.first_line = 1 + (header[0].count("\n") if header else 0)

    def _parse(self, header: str) -> dict[str, Any]:
        try:
            meta = yaml.safe_load(header)
        except yaml.MarkedYAMLError as error:
            line = 2 + (error.problem_mark.line if error.problem_mark else 0)
            message = (
                f"the front matter is not valid YAML ({error.problem}); put the text in quotes"
            )
            raise ProblemsFound([problem(self.path, line, message)]) from None
        return meta if isinstance(meta, dict) else {}

    def line_at(self, position: int) -> int:
        return self.first_line + self.text.count("\n", 0, position)

    def blocks(self) -> Iterator[Block]:
        return blocks(self.text, self.first_line)

    def claims(self) -> Iterator[tuple[str, int, str]]:
        """Each claim cited, with its line and the opening of the passage that leans on it."""
        for block in self.blocks():
            if block.verb == "claim":
                passage = textwrap.shorten(block.body, 60, placeholder="…")
                yield from ((name, block.line, passage) for name in block.argument.split())
