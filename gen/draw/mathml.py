"""TeX to MathML, cut where a long formula may break across lines."""

import html
import re
from collections.abc import Iterator
from functools import cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from math_core import LatexError, LatexToMathML

from gen.errors import InputError

# The converter has no \class, so each ink travels through it as a reserved colour.
INKS = {"#000001": "step", "#000002": "target", "#000003": "changed"}
_CONVERTER = LatexToMathML(
    fancy_error=False,
    macros={name: rf"{{\color[HTML]{{{code[1:]}}}#1}}" for code, name in INKS.items()},
)
FIRST_SLOT = 0xE000  # These characters stand for numbers that a stepper fills in later.
SLOT = re.compile("[\ue000-\ue0ff]")
PRIME = "′"
_RELATIONS = set("=≈≐←→≤≥")
_SIGNS = set("+−")
_UNBROKEN_GLYPHS = 22  # about the width of a phone's table cell


def to_tree(tex: str, display: bool = False) -> Element:
    try:
        markup = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        cause = re.sub(r"^\d+: ", "", str(error))
        raise InputError(f"malformed formula ${' '.join(tex.split())}$: {cause}") from None
    # XML knows none of HTML's named characters.
    root = ElementTree.fromstring(
        re.sub(r"&(?!amp|lt|gt|quot)\w+;", lambda name: html.unescape(name[0]), markup)
    )
    for element in root.iter():
        if ink := INKS.get(element.get("style", "").removeprefix("color:").rstrip(";")):
            element.attrib = {"class": ink}
        _seat_prime(element)
        if element.tag == "mover" and element[-1].text == "\N{COMBINING LOW LINE}":
            element[-1].text = "\N{OVERLINE}"  # The converter's choice does not stretch.
    return root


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
        else:
            yield element


def _width(elements: list[Element]) -> int:
    return sum(len(SLOT.sub("0.000", text)) for element in elements for text in element.itertext())


def _stretches(elements: list[Element], depth: int = -1) -> list[list[Element]]:
    """Browsers do not wrap MathML. Cut after operators until each part fits.

    The first cuts are at relations, the next at signs, and later ones inside `depth` brackets.
    """
    if depth > 2 or _width(elements) <= _UNBROKEN_GLYPHS:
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
        if (is_binary or is_gap) and level <= max(depth, 0):
            if is_binary:
                element.set("form", "infix")
            parts.append([])
    return [cut for part in parts if part for cut in _stretches(part, depth + 1)]
