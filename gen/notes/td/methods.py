"""How TD(0) stands between Monte Carlo and dynamic programming."""

from gen.draw.canvas import Figure
from gen.draw.pictures.backups import td_and_monte_carlo
from gen.draw.table import Table
from gen.draw.text import phrases
from gen.notes.sheet import Sheet

say = phrases("td.methods")


def run(out: Sheet) -> None:
    rows = [[say(method), say(f"{method}_how")] for method in ("mc", "dp", "td")]
    out.add("compared", Table([say("method"), say("target")], rows))
    out.add("backups", Figure([td_and_monte_carlo(say)], say("backups_alt")))
