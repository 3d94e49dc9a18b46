"""The forward and the backward view of how a TD error is shared among states."""

from gen.draw.diagram import Diagram, Node
from gen.draw.text import Content, maths


def _timeline(title: Content, times: list[str], arrows: list[str]) -> tuple[Diagram, list[Node]]:
    diagram = Diagram(360, 220)
    diagram.label((180, 12), title, "title")
    states = [
        diagram.state((30 + 100 * k, 186), maths(f"S_{{{time}}}"), radius=22)
        for k, time in enumerate(times)
    ]
    diagram.chain(states, [maths(tex) if tex else "" for tex in arrows], label_offset=(0, 15))
    return diagram, states


def forward_view(title: Content) -> Diagram:
    errors = [r"\delta_t", r"\delta_{t+1}", r"\delta_{t+2}"]
    diagram, states = _timeline(title, ["t", "t+1", "t+2", "t+3"], errors)
    for k, later in enumerate(states[1:]):
        _share(diagram, later, states[0], k)
    return diagram


def backward_view(title: Content) -> Diagram:
    diagram, states = _timeline(title, ["t-2", "t-1", "t", "t+1"], ["", "", r"\delta_t"])
    for k, earlier in enumerate(reversed(states[:-1])):
        _share(diagram, states[-1], earlier, k)
    return diagram


def _share(diagram: Diagram, source: Node, receiver: Node, age: int) -> None:
    """An arc that carries an error to a state left `age` steps before it."""
    weight = ["1", r"\gamma\lambda", r"(\gamma\lambda)^2"][age]
    diagram.edge(source, receiver, maths(weight), "violet", -22 - 50 * age, label_offset=(0, -10))
