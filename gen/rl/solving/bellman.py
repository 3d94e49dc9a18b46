"""The Bellman equations in floating point, with the size that each result's error is a share of.

A value's size is what it would be if every reward were positive. It is tiny far from all rewards,
and large where rewards cancel.
"""

from typing import NamedTuple

import numpy as np

from gen.errors import InputError
from gen.rl.machinery.arrays import Bools, Floats, Ints
from gen.rl.mdp import MDP
from gen.rl.solving.chain import transitions
from gen.rl.solving.precision import ROUNDING
from gen.rl.solving.solvable import over_outcomes

MAX_HORIZON = 1e13  # expected steps, discounted; past this the chance of ending is lost in rounding
TOO_LARGE = "the values are too large for floating-point numbers; scale the rewards down"
_TOO_SLOW = (
    f"a policy here looks more than {MAX_HORIZON:.0e} steps ahead, so its values cannot be "
    "computed in floating point; use a lower γ"
)


class Equations:
    """v = r_π + γ P_π v for one policy, factored once and solved for any rewards."""

    def __init__(self, mdp: MDP, policy: Floats, gamma: float) -> None:
        self._mdp, self._policy, self._gamma = mdp, policy, gamma
        self._moves = transitions(mdp, policy)
        solve = self._moves.solver(gamma)
        if solve is None:
            raise InputError(_TOO_SLOW)
        self._solve, horizons = solve, solve(np.ones(len(mdp.terminal)))
        if not 0 < horizons.min() <= horizons.max() <= MAX_HORIZON:
            raise InputError(_TOO_SLOW)

    def values(self, reward: Floats) -> tuple[Floats, Floats]:
        """The values and their sizes, if outcomes paid `reward`."""
        means, magnitudes = (
            np.einsum("sa,sa->s", self._policy, over_outcomes(self._mdp, each))
            for each in (reward, np.abs(reward))
        )
        v, sizes = self._solve(means), self._solve(magnitudes)
        if not np.isfinite(sizes).all():
            raise InputError(TOO_LARGE)
        # A long horizon multiplies the error by itself, so solve for the error too.
        for _ in range(5):
            error = self._solve(self._residual(means, v))
            v += error
            if (np.abs(error) <= ROUNDING * sizes).all():
                break
        return v, sizes

    def visits(self, starts: Floats) -> Floats:
        """The discounted visits to each nonterminal state: its starts plus its arrivals."""
        return np.where(self._mdp.terminal, 0.0, self._solve(starts, trans="T"))

    def _residual(self, rewards: Floats, v: Floats) -> Floats:
        """r + γ P v − v, from differences between neighbors, which lose nothing where v is flat."""
        moves = self._moves
        rise = np.bincount(
            moves.origin, moves.chance * (v[moves.landing] - v[moves.origin]), len(v)
        )
        return rewards + self._gamma * rise - (1 - self._gamma) * v


class Lookahead(NamedTuple):
    """Each action's value in two parts, so that a reward in common cannot drown what follows."""

    reward: Floats
    future: Floats
    reward_size: Floats
    future_size: Floats

    @classmethod
    def of(cls, mdp: MDP, v: Floats, gamma: float, sizes: Floats | None = None) -> "Lookahead":
        def ahead(values: Floats) -> Floats:
            return gamma * over_outcomes(mdp, np.where(mdp.terminal, 0.0, values)[mdp.next_state])

        reward, reward_size = over_outcomes(mdp, mdp.reward), over_outcomes(mdp, np.abs(mdp.reward))
        return cls(reward, ahead(v), reward_size, ahead(np.abs(v) if sizes is None else sizes))

    def gaps(self, allowed: Bools) -> tuple[Floats, Floats]:
        """How far each action is behind its state's best (∞ if it is not allowed), and the size."""
        best = np.where(allowed, self.reward + self.future, -np.inf).argmax(axis=1)
        # The sums only find one that is nearly best; the differences from it tell which is.
        best = self._behind(best, allowed)[0].argmin(axis=1)
        return self._behind(best, allowed)

    def _behind(self, actions: Ints, allowed: Bools) -> tuple[Floats, Floats]:
        picked = np.arange(len(actions)) * allowed.shape[1] + actions
        reward, future, reward_size, future_size = (x.take(picked)[:, np.newaxis] for x in self)
        gap = (reward - self.reward) + (future - self.future)
        size = (reward != self.reward) * (reward_size + self.reward_size)
        return np.where(allowed, gap, np.inf), size + future_size + self.future_size
