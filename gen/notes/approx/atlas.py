"""A map of all the methods in the course, by how far their targets look ahead."""

from collections.abc import Mapping
from typing import NamedTuple

from gen.draw.canvas import Figure, polyline, rectangle
from gen.draw.diagram import Diagram, Node
from gen.draw.text import phrases
from gen.notes.sheet import Sheet

_WIDTH, _COLUMNS, _LINE = 380, (2, 192), 19

say = phrases("approx.atlas")


class Band(NamedTuple):
    """`backup` spells a row of nodes: o a state, e an estimate, . a gap and T the end."""

    name: str
    backup: str
    columns: Mapping[str, Mapping[str, int]]  # heading → method → its note


_BANDS = (
    Band(
        "model",
        "",
        {
            "given": {"policy_evaluation": 1, "policy_iteration": 1, "value_iteration": 1},
            "learned": {"dyna_q": 7, "dyna_q_plus": 7, "prioritized_sweeping": 7},
        },
    ),
    Band(
        "one_step",
        "oe",
        {
            "on_policy": {"td": 3, "sarsa": 3, "expected_sarsa": 4, "semi_gradient_td": 9},
            "off_policy": {
                "q_learning": 4,
                "double_q": 4,
                "expected_sarsa": 4,
                "semi_gradient_rho": 9,
            },
        },
    ),
    Band(
        "n_steps",
        "oooe",
        {
            "on_policy": {"n_step_td": 5, "n_step_sarsa": 5, "n_step_expected_sarsa": 5},
            "off_policy": {"n_step_td_rho": 5, "n_step_sarsa_rho": 5, "tree_backup": 6},
        },
    ),
    Band(
        "mix",
        "oeee.T",
        {"on_policy": {"lambda_return": 8, "td_lambda": 8, "sarsa_lambda": 8, "true_online": 8}},
    ),
    Band(
        "whole",
        "oooo.T",
        {
            "on_policy": {"mc_prediction": 2, "mc_control": 2, "gradient_mc": 9},
            "off_policy": {"ordinary": 6, "weighted": 6, "per_decision": 6},
        },
    ),
)


def run(out: Sheet) -> None:
    heights = [60 + _LINE * max(map(len, band.columns.values())) for band in _BANDS]
    diagram = Diagram(_WIDTH, sum(heights))
    for i, band in enumerate(_BANDS):
        _draw_band(diagram, band, top=sum(heights[:i]))
    out.add("map", Figure([diagram], say("alt")))


def _draw_band(diagram: Diagram, band: Band, top: float) -> None:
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
