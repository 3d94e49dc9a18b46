"""Diagrams of nodes and arrows: backups, small models, rows of rooms."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gen.draw.canvas import Canvas, Point, arrowhead, disc, polyline, rectangle
from gen.draw.text import Content


class Node(NamedTuple):
    center: Point
    half_width: float
    half_height: float
    is_round: bool

    def rim(self, toward: Point, gap: float = 3) -> Point:
        """Where a line from the centre to `toward` leaves the node."""
        dx, dy = toward[0] - self.center[0], toward[1] - self.center[1]
        across, down = abs(dx) / (self.half_width + gap), abs(dy) / (self.half_height + gap)
        reach = math.hypot(across, down) if self.is_round else max(across, down)
        return self.center[0] + dx / reach, self.center[1] + dy / reach


class Diagram(Canvas):
    """As in the book: an open circle is a state, a dot is an action and a grey square is an end.

    An `ink` is one of `step`, `target`, `changed` and `muted`.
    """

    def state(self, at: Point, label: Content = "", ink: str = "", radius: float = 19) -> Node:
        self.path(disc(at, radius), f"node {ink}")
        self.label(at, label, ink)
        return Node(at, radius, radius, is_round=True)

    def action(self, at: Point, ink: str = "") -> Node:
        self.path(disc(at, 5), f"dot {ink}")
        return Node(at, 5, 5, is_round=True)

    def box(self, at: Point, label: Content, width: float, ink: str = "") -> Node:
        """A state with a name too long for a circle."""
        self.path(rectangle(at[0] - width / 2, at[1] - 17, width, 34), f"node {ink}")
        self.label(at, label, ink if ink != "terminal" else "")
        return Node(at, width / 2, 17, is_round=False)

    def terminal(self, at: Point, label: Content = "", width: float = 34) -> Node:
        return self.box(at, label, width, "terminal")

    def edge(
        self,
        start: Node,
        end: Node,
        label: Content = "",
        ink: str = "step",
        bend: float = 0,
        label_offset: Point = (0, -13),
    ) -> None:
        """An arrow. `bend` bows its middle that far to the left of its direction."""
        (x0, y0), (x1, y1) = start.center, end.center
        bow = 2 * bend / math.dist(start.center, end.center)
        control = ((x0 + x1) / 2 + bow * (y1 - y0), (y0 + y1) / 2 - bow * (x1 - x0))
        tail, tip = start.rim(control), end.rim(control)
        if not bend:
            control = ((tail[0] + tip[0]) / 2, (tail[1] + tip[1]) / 2)
        curve = polyline([tail]) + polyline([control, tip]).replace("M", "Q")
        self.path(curve + arrowhead(control, tip), f"line {ink}")
        x, y = ((tail[i] + 2 * control[i] + tip[i]) / 4 + label_offset[i] for i in (0, 1))
        self.label((x, y), label, ink)

    def branch(
        self,
        state: Node,
        at: Point,
        chance: Content = "",
        name: Content = "",
        is_leaf: bool = False,
    ) -> Node:
        """An action under a state, with its probability by the arrow and its name by the dot.

        Both labels go on the side that the branch leans to, or on the right if it hangs straight.
        A leaf is an action whose estimate the backup borrows.
        """
        side, anchor = (-1, "right") if at[0] < state.center[0] else (1, "left")
        ink = "target" if is_leaf else "step"
        action = self.action(at, "red" if is_leaf else ink)  # Dashes would make the dot lumpy.
        self.edge(state, action, ink=ink)
        tail, tip = state.rim(at), action.rim(state.center)
        lift = 0 if at[0] == state.center[0] else 7
        beside = ((tail[0] + tip[0]) / 2 + 9 * side, (tail[1] + tip[1]) / 2 - lift)
        self.label(beside, chance, f"small {ink} {anchor}")
        self.label((at[0] + 11 * side, at[1]), name, f"small {ink} {anchor}")
        return action

    def maximum(self, state: Node, radius: float, half_angle: float) -> None:
        """The book's sign for taking the best action: an arc across the choices under a state."""
        (x, y), angles = state.center, np.linspace(-half_angle, half_angle, 17)
        arc = zip(x + radius * np.sin(angles), y + radius * np.cos(angles), strict=True)
        self.path(polyline(arc), "line red")

    def gap(self, at: Point) -> Node:
        """Stands for steps that are left out."""
        self.label(at, "⋯", "step")
        return Node(at, 11, 11, is_round=True)

    def chain(
        self, nodes: Sequence[Node], labels: Sequence[Content], label_offset: Point = (0, -13)
    ) -> None:
        """Join the nodes in order, as the steps of an episode."""
        for start, end, label in zip(nodes[:-1], nodes[1:], labels, strict=True):
            self.edge(start, end, label, label_offset=label_offset)
