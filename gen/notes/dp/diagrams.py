"""Pictures of ideas: the agent's loop, two backups, and generalized policy iteration."""

from gen.draw.canvas import Figure
from gen.draw.diagram import Diagram
from gen.draw.text import Content, maths, phrases
from gen.notes.sheet import Sheet

say = phrases("dp.diagrams")


def run(out: Sheet) -> None:
    loop = _cycle(say("agent"), say("world"), say("acts"), say("answers"), "step")
    out.add("loop", Figure([loop], say("loop_alt")))
    out.add("backup", Figure([_backup(r"\pi", say("by_policy"))], say("backup_alt")))
    out.add("best", Figure([_backup("*", say("by_maximum"))], say("best_alt")))
    gpi = _cycle(say("policy"), say("values"), say("evaluation"), say("improvement"), "")
    out.add("gpi", Figure([gpi], say("gpi_alt")))


def _cycle(left: Content, right: Content, there: Content, back: Content, ink: str) -> Diagram:
    diagram = Diagram(340, 130)
    first, second = diagram.box((56, 65), left, 104), diagram.box((284, 65), right, 104)
    diagram.edge(first, second, there, ink, bend=30)
    diagram.edge(second, first, back, ink, bend=30, label_offset=(0, 14))
    return diagram


def _backup(subscript: str, over_actions: Content) -> Diagram:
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
    diagram.label((216, 54), over_actions, "small left")
    diagram.label((216, 126), say("by_model"), "small left")
    diagram.label((216, 172), say("borrow", value=maths(f"v_{subscript}(s')")), "small target left")
    return diagram
