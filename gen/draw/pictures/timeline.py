"""An episode drawn against time."""

from collections.abc import Sequence

from gen.draw.canvas import polyline
from gen.draw.diagram import Diagram
from gen.draw.text import Content, maths
from gen.rl.episodes import Episode
from gen.rl.returns import returns


def timeline(trip: Episode, gamma: float, names: Sequence[Content], title: Content) -> Diagram:
    """Time runs to the right and the states go up. Each visit shows its return; repeats fade."""
    left, stride, rise = 84, 40, 44
    floor = 40 + rise * (len(names) - 1)
    diagram = Diagram(max(380, left + stride * trip.T + 16), floor + 42)
    diagram.label((2, 10), title, "title left")
    for s, name in enumerate(names):
        y = floor - rise * s
        diagram.path(polyline([(left - 18, y), (diagram.width, y)]), "rule faint")
        diagram.label((left - 24, y), name, "small right")
    diagram.label((left - 24, floor + 32), maths("t"), "tick right")

    nodes = []
    for t, (s, g) in enumerate(zip(trip.s, returns(trip.r, gamma), strict=True)):
        at = (left + stride * t, floor - rise * s)
        diagram.label((at[0], floor + 32), t, "tick")
        ink = "muted" if s in trip.s[:t] else "target"
        nodes.append(diagram.terminal(at, "", 28) if t == trip.T else diagram.state(at, g, ink, 15))
    diagram.chain(nodes, [""] * trip.T)
    return diagram
