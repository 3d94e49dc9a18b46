"""How TD(0) stands between Monte Carlo and dynamic programming."""

from gen.draw.canvas import Figure
from gen.draw.diagram import Diagram
from gen.draw.table import Table
from gen.draw.text import maths, phrases
from gen.notes.sheet import Sheet

say = phrases("td.methods")


def run(out: Sheet) -> None:
    rows = [[say(method), say(f"{method}_how")] for method in ("mc", "dp", "td")]
    out.add("compared", Table([say("method"), say("target")], rows))
    out.add("backups", Figure([_backups()], say("backups_alt")))


def _backups() -> Diagram:
    diagram = Diagram(340, 300)
    beside = (26, 0)

    diagram.label((80, 12), say("td"), "title")
    now = diagram.state((80, 52), maths("S_t"), radius=21)
    borrowed = diagram.state((80, 134), maths("S_{t+1}"), "target", radius=21)
    diagram.chain([now, borrowed], [maths("R_{t+1}")], beside)
    diagram.label((80, 174), say("estimate"), "small target")

    diagram.label((240, 12), say("mc"), "title")
    episode = [
        diagram.state((240, 52), maths("S_t"), radius=21),
        diagram.state((240, 134), maths("S_{t+1}"), radius=21),
        diagram.gap((240, 205)),
        diagram.terminal((240, 274), maths("S_T")),
    ]
    diagram.chain(episode, [maths("R_{t+1}"), maths("R_{t+2}"), maths("R_T")], beside)
    diagram.label((214, 274), say("no_estimate"), "small muted right")
    return diagram
