"""Diagrams that stand for an idea, and for no world in particular."""

import numpy as np

from gen.draw.canvas import polyline
from gen.draw.diagram import Diagram
from gen.draw.text import Content, maths


def loop(left: Content, right: Content, there: Content, back: Content, ink: str = "") -> Diagram:
    """Two boxes, with an arrow each way."""
    diagram = Diagram(340, 130)
    first, second = diagram.box((56, 65), left, 104), diagram.box((284, 65), right, 104)
    diagram.edge(first, second, there, ink, bend=30)
    diagram.edge(second, first, back, ink, bend=30, label_offset=(0, 14))
    return diagram


def full_backup(
    over_actions: Content, over_outcomes: Content, at_leaves: Content, takes_best: bool = False
) -> Diagram:
    """A state, two actions and two outcomes of each, with what is done at each level."""
    diagram = Diagram(370, 196)
    top = diagram.state((108, 22), maths("s"), radius=16)
    for x in (54, 162):
        action = diagram.action((x, 92))
        diagram.edge(top, action)
        for side in (-1, 1):
            landing = diagram.state((x + 27 * side, 172), maths("s'"), "target", radius=16)
            diagram.edge(action, landing, maths("r"), label_offset=(10 * side, -2))
        diagram.label((x + (15 if x > top.center[0] else -15), 90), maths("a"))
    if takes_best:
        (x0, y0), angles = top.center, np.linspace(-0.85, 0.85, 17)
        arc = zip(x0 + 44 * np.sin(angles), y0 + 44 * np.cos(angles), strict=True)
        diagram.path(polyline(arc), "line red")
    diagram.label((216, 54), over_actions, "small left")
    diagram.label((216, 126), over_outcomes, "small left")
    diagram.label((216, 172), at_leaves, "small target left")
    return diagram
