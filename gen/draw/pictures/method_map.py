"""A map of methods, in bands by how far their targets look ahead."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gen.draw.canvas import polyline, rectangle
from gen.draw.diagram import Diagram, Node
from gen.draw.text import Say

_WIDTH, _COLUMNS, _LINE = 380, (2, 192), 19


class Band(NamedTuple):
    """`backup` spells a row of nodes: o a state, e an estimate, . a gap and T the end."""

    name: str
    backup: str
    columns: Mapping[str, Mapping[str, int]]  # heading → method → its note


def method_map(bands: Sequence[Band], say: Say) -> Diagram:
    heights = [60 + _LINE * max(map(len, band.columns.values())) for band in bands]
    diagram = Diagram(_WIDTH, sum(heights))
    for i, band in enumerate(bands):
        _draw_band(diagram, band, sum(heights[:i]), say)
    return diagram


def _draw_band(diagram: Diagram, band: Band, top: float, say: Say) -> None:
    diagram.path(polyline([(0, top), (_WIDTH, top)]), "rule")
    diagram.label((_COLUMNS[0], top + 19), say(f"band.{band.name}"), "title left")
    _draw_backup(diagram, band.backup, top + 19)
    for x, (heading, methods) in zip(_COLUMNS, band.columns.items(), strict=False):
        diagram.label((x, top + 42), say(f"column.{heading}"), "small muted left")
        for line, (method, note) in enumerate(methods.items(), 1):
            y = top + 42 + _LINE * line
            diagram.label((x + 4, y), note, "small title violet")
            diagram.label((x + 14, y), say(f"method.{method}"), "small left")


def _draw_backup(diagram: Diagram, backup: str, y: float) -> None:
    nodes = []
    for i, kind in enumerate(backup):
        at = (_COLUMNS[1] + 7 + 33 * i, y)
        if kind == ".":
            nodes.append(diagram.gap(at))
        elif kind == "T":
            diagram.path(rectangle(at[0] - 6, y - 6, 12, 12), "node terminal")
            nodes.append(Node(at, 6, 6, is_round=False))
        else:
            nodes.append(diagram.state(at, ink="target" if kind == "e" else "", radius=6.5))
    diagram.chain(nodes, [""] * (len(nodes) - 1))
