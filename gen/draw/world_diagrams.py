"""The book's small worlds, drawn. `say` gives the words."""

from collections.abc import Callable

from gen.draw.diagram import Diagram
from gen.draw.numbers import signed
from gen.draw.text import Content, Phrase, joined, maths
from gen.rl.mdp import Outcome
from gen.rl.one_state import OneState

MACHINE_BENDS = (-32, -14, 32)  # of the machines that are drawn; a gap stands for the others


def casino_diagram(machines: int, mean: float, say: Callable[..., Phrase]) -> Diagram:
    diagram = Diagram(380, 136)
    played, passed = diagram.terminal((20, 72)), diagram.terminal((360, 72))
    hall, door = diagram.state((150, 72), "B"), diagram.state((256, 72), "A")
    for end, way in ((hall, "left"), (passed, "right")):
        diagram.edge(door, end, 0)
        diagram.label(((door.center[0] + end.center[0]) / 2, 87), say(way), "small muted")
    diagram.label((256, 38), say("start"), "small muted")
    for bend in MACHINE_BENDS:
        diagram.edge(hall, played, bend=bend)
    diagram.gap((85, 80))
    diagram.label((85, 16), say("pays", mean=mean), "small step")
    diagram.label((85, 124), say("machines", count=machines), "small muted")
    return diagram


def one_state_diagram(world: OneState, say: Callable[..., Phrase]) -> Diagram:
    def told(outcome: Outcome) -> Content:
        return joined([outcome.probability, signed(outcome.reward)])

    diagram = Diagram(380, 104)
    won, gave_up = diagram.terminal((20, 56)), diagram.terminal((360, 56))
    left, right = diagram.action((116, 56)), diagram.action((288, 56))
    state = diagram.state((208, 56), maths("s"))
    diagram.edge(state, left, say("left"), bend=16, label_offset=(0, 14))
    diagram.edge(left, state, told(world.stay), bend=24)
    diagram.edge(left, won, told(world.win))
    diagram.edge(state, right, say("right"), label_offset=(3, 14))
    diagram.edge(right, gave_up, told(world.quit))
    return diagram
