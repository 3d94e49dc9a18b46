"""Pictures of the two ideas: weights that shrink into the future, and credit that flows back."""

from gen.draw.bars import Bars
from gen.draw.canvas import Figure, Scene
from gen.draw.diagram import Diagram, Node
from gen.draw.text import maths, phrases
from gen.notes.sheet import Sheet
from gen.rl.lambda_mixture import weights

SMALL_LAM, LARGE_LAM = 0.5, 0.9
MOVES_LEFT = 8

say = phrases("traces.views")


def run(out: Sheet) -> None:
    small, large = weights(SMALL_LAM, MOVES_LEFT), weights(LARGE_LAM, MOVES_LEFT)
    out.claim("shortest_take_most", sum(small[:-1][: (MOVES_LEFT + 1) // 2]) > 0.85)
    out.claim("whole_takes_most", all(share < large[-1] for share in large[:-1]))
    panels = []
    scene: Scene = {}
    for name, lam, shares in (("small", SMALL_LAM, small), ("large", LARGE_LAM, large)):
        panels.append(Bars(MOVES_LEFT, say("weights", lam=lam), "grey", max(small + large), name))
        scene |= panels[-1].show([(str(n), share) for n, share in enumerate(shares, 1)])
    out.add("weights", Figure(panels, say("weights_alt"), scene))
    out.values(moves_left=MOVES_LEFT)
    out.add("both", Figure([_forward(), _backward()], say("both_alt")))


def _timeline(title: str, times: list[str], arrows: list[str]) -> tuple[Diagram, list[Node]]:
    diagram = Diagram(360, 220)
    diagram.label((180, 12), say(title), "title")
    states = [
        diagram.state((30 + 100 * k, 186), maths(f"S_{{{time}}}"), radius=22)
        for k, time in enumerate(times)
    ]
    diagram.chain(states, [maths(tex) if tex else "" for tex in arrows], label_offset=(0, 15))
    return diagram, states


def _forward() -> Diagram:
    errors = [r"\delta_t", r"\delta_{t+1}", r"\delta_{t+2}"]
    diagram, states = _timeline("forward", ["t", "t+1", "t+2", "t+3"], errors)
    for k, later in enumerate(states[1:]):
        _share(diagram, later, states[0], k)
    return diagram


def _backward() -> Diagram:
    diagram, states = _timeline("backward", ["t-2", "t-1", "t", "t+1"], ["", "", r"\delta_t"])
    for k, earlier in enumerate(reversed(states[:-1])):
        _share(diagram, states[-1], earlier, k)
    return diagram


def _share(diagram: Diagram, source: Node, receiver: Node, age: int) -> None:
    """An arc that carries an error to a state left `age` steps before it."""
    weight = ["1", r"\gamma\lambda", r"(\gamma\lambda)^2"][age]
    diagram.edge(source, receiver, maths(weight), "violet", -22 - 50 * age, label_offset=(0, -10))
