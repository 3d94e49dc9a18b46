"""One step, a few steps, or the whole episode."""

from gen.draw.canvas import Figure
from gen.draw.diagram import Diagram, Node
from gen.draw.text import Phrase, maths, phrases
from gen.errors import InputError
from gen.notes.sheet import Sheet

MIDDLE = 3

_SPACING, _RADIUS = min(67, 335 / (MIDDLE + 2)), 18

say = phrases("nstep.spectrum")


def run(out: Sheet) -> None:
    if not 2 <= MIDDLE <= 4:
        raise InputError(f"the middle line has room for 2 to 4 steps, not {MIDDLE}")
    diagram = Diagram(380, 252)
    for y, n, title in ((54, 1, say("one")), (140, MIDDLE, say("few", n=MIDDLE))):
        diagram.label((2, y - 40), title, "title left")
        nodes = [_state(diagram, k, y, "target" if k == n else "") for k in range(n + 1)]
        diagram.chain(nodes, [_at("R", k + 1) for k in range(n)], (0, -17))
        diagram.label((nodes[-1].center[0] + _RADIUS + 8, y), say("estimate"), "small target left")

    y = 226
    diagram.label((2, y - 40), say("all"), "title left")
    nodes = [_state(diagram, k, y) for k in range(MIDDLE + 1)]
    nodes.append(diagram.gap((20 + _SPACING * (MIDDLE + 1), y)))
    nodes.append(diagram.terminal((20 + _SPACING * (MIDDLE + 2), y), maths("S_T")))
    diagram.chain(nodes, [*(_at("R", k + 1) for k in range(MIDDLE + 1)), maths("R_T")], (0, -17))
    out.add("lines", Figure([diagram], say("alt")))


def _at(letter: str, k: int) -> Phrase:
    return maths(f"{letter}_{{t+{k}}}" if k else f"{letter}_t")


def _state(diagram: Diagram, k: int, y: float, ink: str = "") -> Node:
    return diagram.state((20 + _SPACING * k, y), _at("S", k), ink, _RADIUS)
