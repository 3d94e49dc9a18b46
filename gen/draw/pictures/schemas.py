"""Diagrams that stand for an idea, and for no world in particular."""

from gen.draw.diagram import Diagram
from gen.draw.text import Content, Say


def loop(left: Content, right: Content, there: Content, back: Content, ink: str = "") -> Diagram:
    """Two boxes, with an arrow each way."""
    diagram = Diagram(340, 130)
    first, second = diagram.box((56, 65), left, 104), diagram.box((284, 65), right, 104)
    diagram.edge(first, second, there, ink, bend=30)
    diagram.edge(second, first, back, ink, bend=30, label_offset=(0, 14))
    return diagram


def dyna_parts(say: Say) -> Diagram:
    diagram = Diagram(380, 216)
    values = diagram.box((190, 22), say("values"), 150)
    experience = diagram.box((72, 178), say("experience"), 130)
    model = diagram.box((320, 178), say("model"), 100)
    diagram.edge(values, experience, say("acting"), "muted", bend=-30, label_offset=(-30, -8))
    diagram.edge(experience, values, say("learning"), label_offset=(40, 18))
    diagram.edge(experience, model, say("storing"), label_offset=(0, 15))
    diagram.edge(model, values, ink="planned")
    diagram.label((304, 90), say("planning"), "violet")
    return diagram
