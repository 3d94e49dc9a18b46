"""How the bonus of Dyna-Q+ grows."""

from gen.draw.arithmetic import term
from gen.draw.table import Table
from gen.draw.text import maths, phrases
from gen.notes.planning._setting import GAMMA, GRID, KAPPA
from gen.notes.sheet import Sheet
from gen.rl.dyna import bonus

WAITS = (1, 100, 400, 2500)

say = phrases("planning.curiosity")


def run(out: Sheet) -> None:
    rows = [[tau, (term(KAPPA) * tau**0.5).equals(bonus(KAPPA, tau))] for tau in WAITS]
    out.add("bonuses", Table([say("wait"), maths(r"\kappa \sqrt{\tau}")], rows))
    each = bonus(KAPPA, max(WAITS))
    out.claim("bonus_is_tiny", 0 < each < GRID.goal_reward / 10)
    out.claim("forever_is_finite", GAMMA < 1)
    forever = term(each) / (term(1) - GAMMA)
    out.values(kappa=KAPPA, bonus=each, forever=forever.worked_out())
