"""The arithmetic of returns and averages, as several of note 2's examples print it."""

from collections.abc import Sequence

from gen.draw.arithmetic import Term, term, total
from gen.draw.text import phrases
from gen.notes.cookie import GRID
from gen.notes.sheet import Sheet
from gen.rl.grid import CLIFF
from gen.rl.recording import Moment

say = phrases("mc.mistake")


def returns_used(updates: Sequence[Moment], s: int) -> list[float]:
    """The returns that these updates of a prediction run gave to state `s`."""
    return [at.g[at.t] for at in updates if at.s[at.t] == s]


def mean_of(returns: Sequence[float]) -> Term:
    return total(map(term, returns)) / len(returns)


def claim_that_only_the_cookie_pays(out: Sheet) -> None:
    """Every return on the cookie grid is worked out as the cookie's reward, discounted."""
    out.claim("only_the_cookie_pays", GRID.move_reward == 0 and not GRID.cells(CLIFF))


def final_reward_discounted(at: Moment) -> Term:
    """The return G_t of an episode in which only the last move pays."""
    return term(at.gamma) ** int(at.T - at.t - 1) * term(at.r[at.T])
