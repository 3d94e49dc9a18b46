"""Equation numbers and labels, counted through one page as LaTeX counts them."""

import difflib
import re
from collections.abc import Mapping
from html import escape

from gen.draw import mathml
from gen.draw.tex import DISPLAY_ENVIRONMENT, environment, has_columns, rows
from gen.errors import InputError

REFERENCE = re.compile(r"\\(?P<command>eqref|ref) *\{(?P<label>[^{}\n]*)\}")
_LABEL = re.compile(r"\\label *\{([^{}]*)\}")
_TAG = re.compile(r"\\tag(\*?) *\{([^{}]*)\}")
_NO_NUMBER = re.compile(r"\\(?:nonumber|notag)\b")


class Equations:
    """`known` holds the labels from an earlier pass, so that a reference can point forward."""

    def __init__(self, known: Mapping[str, str]) -> None:
        self._known = known
        self.labels: dict[str, str] = {}
        self._count = 0

    def display(self, tex: str) -> str:
        found = DISPLAY_ENVIRONMENT.fullmatch(tex)
        name, body = (found["name"], found["body"]) if found else ("equation", tex)
        if DISPLAY_ENVIRONMENT.search(body):
            raise InputError("an equation, align, gather or multline must be a whole formula")
        # `$$` has no number of its own, but a label asks for one.
        is_numbered = not found["star"] if found else bool(_LABEL.search(tex))
        if name == "equation":
            return self._single(body, is_numbered)
        if name == "multline":
            body, marks, _ = self._numbered(body, is_numbered)
            lines = [self.cited(body) + marks]
        else:
            numbered = [self._numbered(row, is_numbered) for row in rows(body)]
            lines = [self.cited(row) + marks for row, marks, _ in numbered]
        return mathml.to_html(environment(f"{name}*", lines), display=True)

    def _single(self, tex: str, is_numbered: bool) -> str:
        """The number stands outside the formula, which is then free to wrap."""
        tex, marks, shown = self._numbered(tex, is_numbered)
        formula = mathml.to_html(self.cited(tex), display=True)
        if not shown:
            return formula
        anchor = "".join(f' id="{label}"' for label in _LABEL.findall(marks))
        number = f'<span data-search-exclude="">{escape(shown)}</span>'
        return f'<span class="equation"{anchor}>{formula}{number}</span>'

    def _numbered(self, row: str, is_numbered: bool) -> tuple[str, str, str]:
        """The row's own TeX, its number and label as TeX, and its number as it is printed."""
        tags, labels = _TAG.findall(row), _LABEL.findall(row)
        if len(tags) > 1 or len(labels) > 1:
            remedy = "align" if has_columns(row) else "gather"
            raise InputError(rf"an equation has one \label and one \tag; for more, use {remedy}")
        star, number = tags[0] if tags else ("", "")
        if not tags and is_numbered and not _NO_NUMBER.search(row):
            self._count += 1
            number = str(self._count)
        if "\\" in number:
            raise InputError(rf"a \tag is plain text, not {number}")
        marks = rf"\tag{star}{{{number}}}" if number else ""
        for label in labels:
            self._define(label, number)
            marks += rf"\label{{{_anchor(label)}}}"
        shown = f"({number})" if number and not star else number
        return _NO_NUMBER.sub("", _TAG.sub("", _LABEL.sub("", row))), marks, shown

    def _define(self, label: str, number: str) -> None:
        if not re.fullmatch(r"[\w:. +-]+", label):
            raise InputError(f"the label '{label}' may hold only letters, digits and : . _ + -")
        if label in self.labels:
            raise InputError(f"the label '{label}' is already on this page; choose another")
        self.labels[label] = number
        if not number:
            remedy = r"take out the star or the \nonumber"
            raise InputError(f"the label '{label}' is on an equation with no number; {remedy}")

    def link(self, reference: re.Match[str]) -> str:
        return f'<a href="#{_anchor(reference["label"])}">{escape(self._printed(reference))}</a>'

    def cited(self, tex: str) -> str:
        """With each reference as text, since MathML has no links."""
        return REFERENCE.sub(lambda each: rf"\text{{{self._printed(each)}}}", tex)

    def _printed(self, reference: re.Match[str]) -> str:
        label = reference["label"]
        if label not in self._known:
            close = difflib.get_close_matches(label, self._known, n=1)
            remedy = f"did you mean {close[0]}?" if close else "a reference cannot reach another"
            raise InputError(f"unknown label '{label}' on this page; {remedy}")
        number = self._known[label]
        return f"({number})" if reference["command"] == "eqref" else number


def _anchor(label: str) -> str:
    """The converter takes only ASCII in an id."""
    return re.sub("[^!-~]", lambda other: f"-{ord(other[0]):x}", label.replace(" ", "-"))
