"""The λ-return taken apart into its n-step returns, and their weights."""

from gen.rl.episodes import Episode
from gen.rl.machinery.arrays import Floats
from gen.rl.machinery.checks import check
from gen.rl.returns import n_step_return


def weights(lam: float, moves: int) -> list[float]:
    """For n = 1 to `moves`. The last return also takes the weight of all the longer ones."""
    check(lam=lam)
    return [(1 - lam) * lam**k for k in range(moves - 1)] + [lam ** (moves - 1)]


def n_step_returns(v: Floats, trip: Episode, gamma: float) -> list[float]:
    """From the first state, for n = 1 to T."""
    return [n_step_return(trip.r, 0, n, v[trip.s[n]], gamma) for n in range(1, trip.T + 1)]
