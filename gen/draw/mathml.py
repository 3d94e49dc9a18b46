"""TeX to MathML, cut where a long formula may break across lines."""

import html
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from gen.draw.glyphs import is_common
from gen.draw.tex import for_converter, malformed
from gen.errors import InputError

if TYPE_CHECKING:
    from math_core import LatexToMathML

# The converter has no \class, so each ink travels through it as a reserved colour.
INK_BY_COLOUR = {"#000001": "step", "#000002": "target", "#000003": "changed"}
# LaTeX's own blue, red and green cannot be read in both themes.
_INK_OF_COLOUR = INK_BY_COLOUR | {"#0000FF": "step", "#FF0000": "target", "#03FF00": "changed"}
_LOW_LINE = "\N{COMBINING LOW LINE}"
_LABEL_ACCENTS = set("ˆ¯‾")
_NOTATIONS = {"box", "bottom", "updiagonalstrike", "downdiagonalstrike", "horizontalstrike"}
FIRST_SLOT = 0xE000  # These characters stand for numbers that a stepper fills in later.
SLOT = re.compile("[\ue000-\ue0ff]")
PRIME = "′"
_RELATIONS = set("=≈≐←→≤≥")
_SIGNS = set("+−")
_DEEPEST_CUT = 3
_UNBROKEN_GLYPHS = 22  # about the width of a phone's table cell


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(
        fancy_error=False,
        macros={name: rf"{{\color[HTML]{{{code[1:]}}}#1}}" for code, name in INK_BY_COLOUR.items()}
        | {"substack": r"\begin{subarray}{c}#1\end{subarray}"},
    )


def to_tree(tex: str, display: bool = False) -> Element:
    from math_core import LatexError

    try:
        markup = _converter().convert_with_local_state(
            for_converter(tex, display), displaystyle=display
        )
    except LatexError as error:
        raise malformed(tex, re.sub(r"^\d+: ", "", str(error))) from None
    # XML knows none of HTML's named characters.
    root = ElementTree.fromstring(
        re.sub(r"&(?!amp|lt|gt|quot)\w+;", lambda name: html.unescape(name[0]), markup)
    )
    for element in root.iter():
        _ink(element, tex)
        _seat_prime(element)
        _enclose(element, tex)
        if element.tag == "mover" and element[-1].text == _LOW_LINE:
            element[-1].text = "\N{OVERLINE}"  # The converter's choice does not stretch.
        if element.tag == "mover" and element[-1].text == "\N{COMBINING RIGHT ARROW ABOVE}":
            # That arrow has no width, and lands beside its letter.
            element[-1].text, element[-1].attrib["mathsize"] = "→", "60%"
        _choose_font(element)
    return root


def to_label_tree(tex: str) -> Element:
    """For a label in a figure, which is one line of letters, scripts, hats and bars."""
    root = to_tree(tex)
    for element in root.iter():
        is_stacked = element.tag in ("msqrt", "mroot", "mtable", "mphantom")
        has_other_accent = element.get("accentunder") or (
            element.get("accent") and element[-1].text not in _LABEL_ACCENTS
        )
        if is_stacked or has_other_accent or element.get("data-notation"):
            remedy = "keep to symbols, scripts, fractions, hats and bars"
            raise InputError(f"a label in a figure cannot draw ${tex}$; {remedy}")
    return root


def _ink(element: Element, tex: str) -> None:
    if colour := re.fullmatch(r"color:(.*?);?", element.get("style", "")):
        if colour[1] not in _INK_OF_COLOUR:
            raise malformed(
                tex, r"for a colour that suits both themes, use \step, \target or \changed"
            )
        element.attrib = {"class": _INK_OF_COLOUR[colour[1]]}


def _choose_font(element: Element) -> None:
    """Not a fallback in CSS: every page would fetch it, and its glyphs would not stretch."""
    if element.tag in ("mi", "mn", "mo"):
        text = SLOT.sub("", element.text or "")
        is_italic = element.tag == "mi" and len(text) == 1 and "mathvariant" not in element.attrib
        if not is_common(text, is_italic):
            element.set("data-rare", "")


def _enclose(element: Element, tex: str) -> None:
    """Chromium draws no enclosure, and stretches no underline, so the style sheet draws them."""
    if element.tag == "munder" and element[-1].text == _LOW_LINE:
        notation, contents = "bottom", element[:-1]
    elif element.tag == "menclose":
        notation = element.get("notation", "")
        contents = [each for each in element if not each.get("class", "").startswith("menclose")]
    else:
        return
    if not _NOTATIONS.issuperset(notation.split()):
        raise malformed(tex, f"browsers do not draw this enclosure ({notation})")
    element.tag, element.attrib = "mrow", {"data-notation": notation}
    element[:] = contents


def _seat_prime(element: Element) -> None:
    """The font's prime is already raised, so it follows its base and is not a superscript."""
    if element.tag in ("msup", "msubsup") and element[-1].text == PRIME:
        *base, prime = element
        prime.tag, prime.attrib = "mtext", {}
        if element.tag == "msubsup":
            subscripted = Element("msub")
            subscripted.extend(base)
            base = [subscripted]
        element.tag = "mrow"
        element[:] = [*base, prime]


@cache
def to_html(tex: str, display: bool = False, before: str = "", after: str = "") -> str:
    """`before` and `after` are punctuation that must stay on the formula's line."""
    elements, lines = list(_unnested(to_tree(tex, display))), []
    # Formulas stay out of search results, but a lone letter is a word of its sentence.
    is_word = [element.tag for element in elements] == ["mi"]
    for stretch in _stretches(elements):
        math = Element("math", {} if is_word else {"data-search-exclude": ""})
        if display:
            math.set("displaystyle", "true")
        if [element.get("style") for element in stretch] == ["width: 100%"]:
            math.set("display", "block")  # Rows with their numbers at the margin.
        math.extend(stretch)
        lines.append(ElementTree.tostring(math, encoding="unicode", method="html"))
    if before:
        lines[0] = f'<span class="unbroken">{html.escape(before)}{lines[0]}</span>'
    if after:
        lines[-1] = f'<span class="unbroken">{lines[-1]}{html.escape(after)}</span>'
    joined = "<wbr>".join(lines)
    return f'<span class="display">{joined}</span>' if display else joined


def _unnested(parent: Element) -> Iterator[Element]:
    """Hand each ink down to what it colours, so that a line can break inside a target."""
    for element in parent:
        if element.tag == "mrow" and (ink := element.get("class")):
            for inner in _unnested(element):
                inner.attrib.setdefault("class", ink)
                yield inner
        elif _is_long_group(element):
            yield from _unnested(element)
        else:
            yield element


def _is_long_group(element: Element) -> bool:
    """Such as a function with its arguments. Brackets that stretch need their row kept whole."""
    if element.tag != "mrow" or element.attrib or _width([element]) <= _UNBROKEN_GLYPHS:
        return False
    return all(
        end.tag != "mo" or end.get("stretchy") == "false" for end in (element[0], element[-1])
    )


def _width(elements: list[Element]) -> int:
    return sum(len(SLOT.sub("0.000", text)) for element in elements for text in element.itertext())


def _stretches(elements: list[Element], depth: int = -1) -> list[list[Element]]:
    """Browsers do not wrap MathML. Cut after operators until each part fits.

    The first cuts are at relations, the next at signs, later ones inside `depth` brackets, and
    the last after commas.
    """
    if depth > _DEEPEST_CUT or _width(elements) <= _UNBROKEN_GLYPHS:
        return [elements]
    parts: list[list[Element]] = [[]]
    level = 0
    for element in elements:
        parts[-1].append(element)
        symbol = element.text if element.tag == "mo" else None
        level += (symbol in ("(", "[")) - (symbol in (")", "]"))
        is_sign = depth >= 0 and symbol in _SIGNS and element.get("rspace") != "0"
        is_binary = is_sign or symbol in _RELATIONS
        is_gap = element.tag == "mspace" and element.get("width") in ("1em", "2em")
        is_comma = depth == _DEEPEST_CUT and symbol == ","
        if (is_binary or is_gap or is_comma) and level <= max(depth, 0):
            if is_binary:
                element.set("form", "infix")
            parts.append([])
    return [cut for part in parts if part for cut in _stretches(part, depth + 1)]
