"""Values, formulas and references in running text."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise

from gen.draw import markup, mathml
from gen.draw.text import CONSTANT, PLACEHOLDER, Content, Piece, maths, resolve
from gen.errors import InputError
from gen.publish.pages.equations import REFERENCE, Equations
from gen.publish.pages.generated import Generated
from gen.publish.pages.page import formula_in, line_of
from gen.publish.pages.prices import refuse_prices

# Takes HTML that Markdown must not touch, and returns a placeholder for it.
Keep = Callable[[str], str]

# Markdown cannot see the formula, and would take a quote after it for an opening one.
_CLOSING_QUOTES = str.maketrans("\"'", "”’")
# The quote that closes the title of an admonition, a fold or a tab is markup, not punctuation.
_TITLE = re.compile(r'[ >]*(!!!|\?\?\?|===).*"')
_STRAYS = {
    "$": r"this $ has no partner; close the formula with no space just inside its dollar signs, "
    r"or write \$ for a dollar sign",
    "@{": "this @{ is never closed; add the }",
    "\\[": r"write a displayed formula as $$…$$, not \[…\] (for a bracket, write &#91;)",
    "\\(": r"write a formula as $…$, not \(…\)",
    "\\begin{": r"this \begin needs its \end, with no blank line and no $ between them",
}


class Inline:
    def __init__(self, generated: Generated, keep: Keep, labels: Mapping[str, str]) -> None:
        self.generated, self.keep = generated, keep
        self.equations = Equations(labels)
        self.worded_values: set[str] = set()

    def replacement(self, found: re.Match[str]) -> str:
        """What takes the place of one match of `page.INLINE`."""
        if found["stray"]:
            raise InputError(_STRAYS[found["stray"]])
        if found["escaped"]:
            return markup.escape_markdown(found["escaped"][1])
        if found["reference"]:
            return "\N{NO-BREAK SPACE}" * found[0].startswith("~") + self._link(found["reference"])
        if tex := formula_in(found):
            return self._formula(tex, found)
        if found["literal"]:
            return found[0]
        if constant := CONSTANT.fullmatch(found[0]):
            return constant[1]
        return "".join(
            self.keep(mathml.to_html(text)) if is_maths else markup.escape_markdown(text)
            for is_maths, text in markup.stretches(self._value(found["value"]))
        )

    def _formula(self, tex: str, found: re.Match[str]) -> str:
        if not found["environment"]:
            refuse_prices(found, "tex" if found["tex"] else "display")
        if not found["tex"]:
            return self.keep(self.equations.display(self._filled(tex)))
        before, after, title_end = found["before"], found["after"], ""
        if _TITLE.fullmatch(line_of(found)) and found.string.startswith('"\n', found.end() - 1):
            after, title_end = after[:-1], '"'
        after = after.translate(_CLOSING_QUOTES)
        if REFERENCE.fullmatch(tex):
            return before + self._link(tex) + after + title_end
        tex = self.equations.cited(self._filled(tex))
        return self.keep(mathml.to_html(tex, before=before, after=after)) + title_end

    def _link(self, reference: str) -> str:
        return self.keep(REFERENCE.sub(self.equations.link, reference))

    def _value(self, placeholder: str) -> tuple[Piece, ...]:
        pieces = self.generated.value(placeholder)
        if any(character.isalpha() for piece in pieces for character in piece.text):
            self.worded_values.add(placeholder)
        return pieces

    def _filled(self, tex: str) -> str:
        if "@{" in PLACEHOLDER.sub("", tex):
            raise InputError(_STRAYS["@{"])
        if name := re.search(r"(?<!@)\{[a-z]{2,}\.\w+\.\w+\}", tex):
            raise InputError(f"a value is written @{name[0]}")
        fills: dict[str, Content] = {
            name: tuple(Piece(piece.text, True, not piece.is_maths) for piece in self._value(name))
            for name in PLACEHOLDER.findall(CONSTANT.sub("", tex))
        }
        # The space keeps a final \\ from escaping the dollar sign that closes the template.
        pieces = resolve(maths(f"{tex} ", **fills), self.generated.words)
        for left, right in pairwise(piece for piece in pieces if piece.text.strip()):
            if re.search(r"(?<![\^_])\d\s*$", left.text) and right.text.lstrip()[0].isdigit():
                raise InputError(r"a value would run into the number beside it; add \cdot")
        return markup.to_tex(pieces)
