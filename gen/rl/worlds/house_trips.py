"""Trips through the house, written as arrows, and how likely two policies are to make them."""

from itertools import accumulate

import numpy as np

from gen.errors import InputError
from gen.rl.episodes import Episode, Episodes, through
from gen.rl.machinery.arrays import Floats
from gen.rl.mdp import MDP
from gen.rl.off_policy import ratio
from gen.rl.worlds import BACK, FORWARD, KITCHEN

ARROWS = {FORWARD: "→", BACK: "←"}


def trips(mdp: MDP, *routes: str, start: int = KITCHEN) -> Episodes:
    strides = ([1 if move == ARROWS[FORWARD] else -1 for move in route] for route in routes)
    return through(mdp, *(list(accumulate(each, initial=start)) for each in strides))


def heading_home(chance: float) -> Floats:
    """The policy that goes forward with this probability wherever it has a choice."""
    if not 0 <= chance <= 1:
        raise InputError(f"the probability of going forward must be in [0, 1], not {chance}")
    choice = [1 - chance, chance]  # back, forward
    return np.array([[0.0, 1.0], choice, choice, [0.0, 0.0]])


def factors(target: Floats, behavior: Floats, trip: Episode) -> Floats:
    """Each move's share of the importance sampling ratio."""
    return np.array([ratio(target, behavior, trip, t, t) for t in range(trip.T)])
