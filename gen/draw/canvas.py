"""An SVG drawing. Its colours are classes that the site's stylesheet defines for both themes."""

import copy
import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar
from xml.etree.ElementTree import Element, SubElement, tostring

from gen.draw import mathml
from gen.draw.markup import stretches, to_plain
from gen.draw.text import Content, resolve
from gen.draw.words import Words

Point = tuple[float, float]
# What varies in a drawing: (slot, attribute) → value. The attribute "text" is the slot's text.
Scene = dict[tuple[str, str], str]
_SCRIPT_SHIFTS = {"msub": (0, 4), "msup": (0, -6), "msubsup": (0, 4, -6)}


def coordinate(x: float) -> str:
    return f"{round(x, 1) + 0.0:g}"


def polyline(points: Iterable[Point], closed: bool = False) -> str:
    """Path data through the points."""
    pairs = " ".join(f"{coordinate(x)},{coordinate(y)}" for x, y in points)
    return f"M{pairs}{'Z' if closed else ''}" if pairs else ""


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return polyline([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], closed=True)


def disc(center: Point, radius: float) -> str:
    r, d = coordinate(radius), coordinate(2 * radius)
    start = polyline([(center[0] - radius, center[1])])
    return f"{start}a{r},{r} 0 1 0 {d},0a{r},{r} 0 1 0-{d},0Z"


def arrowhead(tail: Point, tip: Point, size: float = 7, closed: bool = False) -> str:
    angle = math.atan2(tail[1] - tip[1], tail[0] - tip[0])
    left, right = (
        (tip[0] + size * math.cos(angle + turn), tip[1] + size * math.sin(angle + turn))
        for turn in (-0.5, 0.5)
    )
    return polyline([left, tip, right], closed)


def arrow(tail: Point, tip: Point, size: float = 7, closed: bool = False) -> str:
    return polyline([tail, tip]) + arrowhead(tail, tip, size, closed)


class Canvas:
    """One panel. Up to 380 units wide, its text is legible on a phone. Labels lie above shapes."""

    def __init__(self, width: float, height: float, css: str = "") -> None:
        self.width, self.height, self.css = width, height, css
        self.shapes = Element("g", fill="none", stroke="gray")
        self._labels: list[tuple[Element, Content]] = []

    def path(self, data: str, css: str, slot: str = "") -> None:
        SubElement(self.shapes, "path", _attributes(css, slot), d=data)

    def label(self, at: Point, content: Content, css: str = "", slot: str = "") -> None:
        """Text centred on a point, unless `css` includes `left` or `right`."""
        element = Element("text", _attributes(css, slot), x=coordinate(at[0]), y=coordinate(at[1]))
        self._labels.append((element, content))

    def svg(self, words: Words, alt: "Content | None", scene: Scene | None = None) -> str:
        """Without `alt`, the panel is hidden from screen readers: another describes the figure."""
        root = Element(
            "svg",
            {"class": f"panel {self.css}".strip()},
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {coordinate(self.width)} {coordinate(self.height)}",
            style=f"--width:{coordinate(self.width)}px",
        )
        if alt is None:
            root.set("aria-hidden", "true")
        else:
            root.attrib |= {"role": "img", "aria-label": to_plain(resolve(alt, words))}
        root.append(copy.deepcopy(self.shapes))
        labels = SubElement(root, "g", {"text-anchor": "middle"})
        for element, content in self._labels:
            labels.append(_typeset(copy.deepcopy(element), content, words))
        _apply(scene or {}, root)
        return tostring(root, encoding="unicode").replace("</g>", "</g>\n") + "\n"


@dataclass(frozen=True)
class Figure:
    """Panels that sit side by side where there is room. `alt` states the figure's message."""

    panels: Sequence[Canvas]
    alt: Content
    scene: Scene = field(default_factory=dict)
    kind: ClassVar[str] = "figure"

    def files(self, name: str, words: Words) -> dict[str, str]:
        return {
            f"-{i + 1}.svg" if i else ".svg": panel.svg(words, None if i else self.alt, self.scene)
            for i, panel in enumerate(self.panels)
        }


def _attributes(css: str, slot: str) -> dict[str, str]:
    return {name: value for name, value in (("class", css), ("data-slot", slot)) if value}


def _apply(scene: Mapping[tuple[str, str], str], root: Element) -> None:
    slots = {element.get("data-slot"): element for element in root.iter()}
    for (slot, attribute), value in scene.items():
        if slot in slots and attribute == "text":
            slots[slot].text = value
        elif slot in slots:
            slots[slot].set(attribute, value)


def _typeset(label: Element, content: Content, words: Words) -> Element:
    runs: list[tuple[str, float]] = []
    for is_maths, text in stretches(resolve(content, words)):
        runs += _glyph_runs(mathml.to_label_tree(text), 0) if is_maths else [(text, 0)]
    baseline = 0.0
    for text, shift in runs:
        if shift != baseline:
            script = {"class": "script"} if shift else {}
            SubElement(label, "tspan", script, dy=coordinate(shift - baseline))
            baseline = shift
        last = label[-1] if len(label) else label
        last.text = (last.text or "") + text
    return label


def _glyph_runs(element: Element, shift: float) -> list[tuple[str, float]]:
    """Flatten simple MathML into text, each run with its distance below the baseline."""
    text = element.text or ""
    if element.tag == "mi" and len(text) == 1 and "mathvariant" not in element.attrib:
        text = _italic(text)
    elif (
        element.tag == "mo"
        and text in "=≈+−⋅←→≤≥<>"
        and not shift
        and "lspace" not in element.attrib
    ):
        text = f" {text} "
    runs = [(text, shift)] if text else []
    offsets = _SCRIPT_SHIFTS.get(element.tag, (0,) * len(element))
    for i, (child, offset) in enumerate(zip(element, offsets, strict=True)):
        if i and element.tag == "mfrac":
            runs.append(("/", shift))
        runs += _glyph_runs(child, shift + offset)
    if element.tag == "mover":
        runs[-1] = ("\N{COMBINING CIRCUMFLEX ACCENT}" if runs[-1][0] in "ˆ^" else "\u0304", shift)
    return runs


def _italic(letter: str) -> str:
    """The same italic letter that MathML would show."""
    name = unicodedata.name(letter).split()
    if letter == "h":
        return "\N{PLANCK CONSTANT}"
    if name[0] not in ("LATIN", "GREEK") or len(name) != 4 or name[2] != "LETTER":
        return letter
    return unicodedata.lookup(f"MATHEMATICAL ITALIC {name[1]} {name[3]}")
