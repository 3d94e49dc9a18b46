"""Values and formulas in running text."""

import re
from collections.abc import Callable

from gen.draw import markup, mathml
from gen.draw.text import CONSTANT, PLACEHOLDER, Content, Piece, maths, resolve
from gen.errors import InputError
from gen.publish.library import Library

# Takes HTML that Markdown must not touch, and returns a placeholder for it.
Keep = Callable[[str], str]

# Markdown cannot see the formula, and would take a quote after it for an opening one.
_CLOSING_QUOTES = str.maketrans("\"'", "”’")
_STRAYS = {
    "$": r"this $ has no partner; close the formula with no space just inside its dollar signs, "
    r"or write \$ for a dollar sign",
    "@{": "this @{ is never closed; add the }",
    "\\[": r"write a displayed formula as $$…$$, not \[…\] (for a bracket, write &#91;)",
    "\\(": r"write a formula as $…$, not \(…\)",
}


def replacement(found: re.Match[str], library: Library, keep: Keep) -> str:
    """What takes the place of one match of `page.INLINE`."""
    if found["stray"]:
        raise InputError(_STRAYS[found["stray"]])
    if found["escaped"]:
        return markup.escape_markdown(found["escaped"][1])
    if found["display"]:
        return keep(mathml.to_html(_filled(found["display"], library), display=True))
    if found["tex"]:
        tex = _filled(found["tex"], library)
        after = found["after"].translate(_CLOSING_QUOTES)
        return keep(mathml.to_html(tex, before=found["before"], after=after))
    if found["literal"]:
        return found[0]
    if constant := CONSTANT.fullmatch(found[0]):
        return constant[1]
    return "".join(
        keep(mathml.to_html(text)) if is_maths else markup.escape_markdown(text)
        for is_maths, text in markup.stretches(library.value(found["value"]))
    )


def _filled(tex: str, library: Library) -> str:
    if "@{" in PLACEHOLDER.sub("", tex):
        raise InputError(_STRAYS["@{"])
    fills: dict[str, Content] = {
        name: tuple(Piece(piece.text, True, not piece.is_maths) for piece in library.value(name))
        for name in PLACEHOLDER.findall(CONSTANT.sub("", tex))
    }
    return markup.to_tex(resolve(maths(tex, **fills), library.words))
