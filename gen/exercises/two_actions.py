"""Importance sampling ratios in the smallest setting: one state, a greedy action and another."""

from collections.abc import Sequence

import numpy as np

from gen.rl.episodes import recorded
from gen.rl.machinery.arrays import Floats
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.off_policy import ratio
from gen.rl.policies import epsilon_greedy_policy

GREEDY, EXPLORING = range(2)
_WORLD = make_mdp([{a: [Outcome(1, 0, 0)] for a in (GREEDY, EXPLORING)}], start=0)


def policy(epsilon: float) -> Floats:
    return epsilon_greedy_policy(_WORLD, np.array([[1.0, 0.0]]), epsilon)


def ratio_of(actions: Sequence[int], epsilon: float) -> float:
    """For a greedy target policy and an ε-greedy behavior policy."""
    count = len(actions)
    (trip,) = recorded(_WORLD, [([0] * (count + 1), actions, [0] * count)]).each()
    return ratio(policy(0), policy(epsilon), trip, 0, count - 1)
