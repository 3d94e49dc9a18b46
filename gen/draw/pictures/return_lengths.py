"""One step, a few steps, or the whole episode."""

from gen.draw.diagram import Diagram, Node
from gen.draw.text import Phrase, Say, maths
from gen.errors import InputError

_RADIUS = 18


def return_lengths(middle: int, say: Say) -> Diagram:
    if not 2 <= middle <= 4:
        raise InputError(f"the middle line has room for 2 to 4 steps, not {middle}")
    diagram, spacing = Diagram(380, 252), min(67, 335 / (middle + 2))

    def state(k: int, y: float, ink: str = "") -> Node:
        return diagram.state((20 + spacing * k, y), _at("S", k), ink, _RADIUS)

    for y, n, title in ((54, 1, say("one")), (140, middle, say("few", n=middle))):
        diagram.label((2, y - 40), title, "title left")
        nodes = [state(k, y, "target" if k == n else "") for k in range(n + 1)]
        diagram.chain(nodes, [_at("R", k + 1) for k in range(n)], (0, -17))
        diagram.label((nodes[-1].center[0] + _RADIUS + 8, y), say("estimate"), "small target left")

    y = 226
    diagram.label((2, y - 40), say("all"), "title left")
    nodes = [state(k, y) for k in range(middle + 1)]
    nodes.append(diagram.gap((20 + spacing * (middle + 1), y)))
    nodes.append(diagram.terminal((20 + spacing * (middle + 2), y), maths("S_T")))
    diagram.chain(nodes, [*(_at("R", k + 1) for k in range(middle + 1)), maths("R_T")], (0, -17))
    return diagram


def _at(letter: str, k: int) -> Phrase:
    return maths(f"{letter}_{{t+{k}}}" if k else f"{letter}_t")
