"""Text that has no language yet: catalog phrases, formulas and numbers, nested at will.

A template is plain text in which `$…$` is TeX, `@{name}` is filled in and `\\$` is a dollar sign.
`@{=6.2}` is 6.2, marked as a constant so that it is not taken for a typed result.
`@{count: one move | # moves}` takes the form that agrees with the count, which `#` stands for.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from gen.draw.numbers import MINUS, NUMERAL, exact, number
from gen.draw.words import WordingError, Words
from gen.errors import InputError

PLACEHOLDER = re.compile(r"@\{([^{}]*)\}")
CONSTANT = re.compile(r"@\{=([-−+]?[\d.,]+|[A-Z]+\d+)\}")
_SYMBOLS = {"alpha": r"\alpha", "gamma": r"\gamma", "epsilon": r"\varepsilon", "lam": r"\lambda"}
_DOLLAR = re.compile(r"(?<!\\)\$")
_OPERATOR_AT_END = re.compile(r"([-+−/·×]|\\cdot|\\times)\s*(\\[a-z]+\{)?\s*$")


class Piece(NamedTuple):
    text: str
    is_maths: bool = False
    is_filled: bool = False  # It came from a run, so it is never markup or TeX.


@dataclass(frozen=True)
class Phrase:
    """A template, or the catalog key of one, with what fills it."""

    source: str
    fills: Mapping[str, "Content"]
    is_key: bool = False

    def given(self, **fills: "Content") -> "Phrase":
        return replace(self, fills={**self.fills, **fills})


class Listed:
    """Items as a sentence lists them: a, b and c."""

    def __init__(self, items: Iterable["Content"]) -> None:
        self.items = list(items)


Content: TypeAlias = "str | float | np.integer | Phrase | Listed | tuple[Piece, ...]"


Say: TypeAlias = Callable[..., Phrase]  # from a key of one table, and its fills


def phrases(table: str) -> Say:
    """`phrases("td.trip")("move", room=…)` is the catalog entry `td.trip.move`, filled in."""

    def say(key: str, /, **fills: Content) -> Phrase:
        return Phrase(f"{table}.{key}", fills, is_key=True)

    return say


common = phrases("common")


def maths(tex: str, /, **fills: Content) -> Phrase:
    return Phrase(f"${tex}$", fills)


def setting(name: str, value: float) -> Phrase:
    """A label such as α = 0.5, from the parameter's name."""
    return maths(_SYMBOLS.get(name, name) + " = @{value}", value=value)


def joined(items: Iterable[Content], separator: str = ", ") -> Phrase:
    fills = {str(i): item for i, item in enumerate(items)}
    return Phrase(separator.join(f"@{{{name}}}" for name in fills), fills)


@cache
def parse(template: str) -> tuple[Piece, ...]:
    """Cut a template into pieces. The text of a filled piece is its placeholder's name."""
    stretches = _DOLLAR.split(CONSTANT.sub(r"\1", template))
    if len(stretches) % 2 == 0:
        raise InputError(r"a $ is never closed; close it, or write \$ for a dollar sign")
    return tuple(
        Piece(part if i % 2 else part.replace(r"\$", "$"), bool(i % 2), bool(j % 2))
        for i, stretch in enumerate(stretches)
        for j, part in enumerate(PLACEHOLDER.split(stretch))
        if part or j % 2
    )


def resolve(content: Content, words: Words, in_maths: bool = False) -> list[Piece]:
    """Put content into one language."""
    if isinstance(content, tuple):
        return list(content)
    if isinstance(content, Listed):
        *most, last = content.items
        pair = Phrase(words.both("@{most}", "@{last}"), {"most": joined(most), "last": last})
        content = pair if most else joined([last])
    if not isinstance(content, Phrase):
        text = content if isinstance(content, str) else number(float(content))
        return [Piece(text, in_maths, True)]

    template = parse(words[content.source] if content.is_key else content.source)
    pieces: list[Piece] = []
    for i, piece in enumerate(template):
        if not piece.is_filled:
            # Words that land inside a formula are text there too.
            pieces.append(Piece(piece.text, True, True) if in_maths > piece.is_maths else piece)
            continue
        name = name_in(piece.text)
        if name not in content.fills:
            known = ", ".join(content.fills) or "none"
            message = f"@{{{name}}} is not given to '{content.source}' (it gets: {known})"
            raise WordingError(content.source, message)
        filling = resolve(content.fills[name], words, in_maths or piece.is_maths)
        try:
            filling = inflected(piece.text, filling, words)
        except InputError as error:
            raise WordingError(content.source, str(error)) from None
        if len(filling) == 1 and _needs_brackets(filling[0].text, template, i):
            filling = [filling[0]._replace(text=f"({filling[0].text})")]
        pieces += filling
    return pieces


def name_in(placeholder: str) -> str:
    return placeholder.partition(":")[0]


def inflected(placeholder: str, filling: Sequence[Piece], words: Words) -> list[Piece]:
    """What fills a placeholder, inside the plural form that agrees with it, if it lists forms."""
    name, _, forms = placeholder.partition(":")
    if name == placeholder:
        return list(filling)
    numeral = "".join(piece.text for piece in filling)
    if not NUMERAL.fullmatch(numeral) or filling[0].is_maths:
        raise InputError(f"plural forms need a number outside a formula, but {name} is {numeral}")
    form = words.agreeing(exact(numeral), [form.strip() for form in forms.split("|")])
    parts = re.split("(#)", form)
    return [filling[0] if part == "#" else Piece(part) for part in parts if part]


def _needs_brackets(text: str, template: tuple[Piece, ...], i: int) -> bool:
    if not (template[i].is_maths and text.startswith(MINUS) and NUMERAL.fullmatch(text)):
        return False
    after_operator = i > 0 and _OPERATOR_AT_END.search(template[i - 1].text)
    raised = i + 1 < len(template) and template[i + 1].text.lstrip().startswith("^")
    return bool(after_operator or raised)
