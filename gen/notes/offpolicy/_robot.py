"""The robot's policies and trips, as this note's examples share them."""

from itertools import accumulate

import numpy as np

from gen.draw.arithmetic import Term, discounted, term, total
from gen.errors import InputError
from gen.notes.house import WANDERING
from gen.rl.arrays import Floats
from gen.rl.episodes import Episode, Episodes, through
from gen.rl.exact import state_values
from gen.rl.mdp import MDP
from gen.rl.off_policy import ratio
from gen.rl.policies import random_policy
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN, STUDY, drive_home

ARROWS = {FORWARD: "→", BACK: "←"}


def heading_home(chance: float) -> Floats:
    """The policy that goes forward with this probability wherever it has a choice."""
    if not 0 <= chance <= 1:
        raise InputError(f"the probability of going forward must be in [0, 1], not {chance}")
    policy = drive_home(WANDERING)
    policy[[HALLWAY, STUDY], FORWARD] = chance
    policy[[HALLWAY, STUDY], BACK] = 1 - chance
    return policy


WANDER = random_policy(WANDERING)
DRIVE = drive_home(WANDERING)
DISTRACTED = heading_home(0.8)

# Every trip from the kitchen begins as one of these does, up to its first move back.
DIRECT, BACK_FROM_HALLWAY, BACK_FROM_STUDY = "→→→", "→←→→→", "→→←→→"
DIRECT_CHANCE = WANDER[HALLWAY, FORWARD] * WANDER[STUDY, FORWARD]


def trips(*routes: str, start: int = KITCHEN, mdp: MDP = WANDERING) -> Episodes:
    """Episodes from their moves, written as arrows."""
    strides = ([1 if move == ARROWS[FORWARD] else -1 for move in route] for route in routes)
    return through(mdp, *(list(accumulate(each, initial=start)) for each in strides))


def spaced(route: str) -> str:
    return "\N{NO-BREAK SPACE}".join(route)


def kitchen_value(policy: Floats, gamma: float) -> float:
    return float(state_values(WANDERING, policy, gamma)[KITCHEN])


def factors(target: Floats, behavior: Floats, trip: Episode) -> list[float]:
    """Each move's share of the importance sampling ratio."""
    return [ratio(target, behavior, trip, t, t) for t in range(trip.T)]


def per_decision_sum(target: Floats, trip: Episode, gamma: float) -> Term:
    """A wandering trip's rewards, each times its ratio so far, until that ratio is 0."""
    ratios = np.cumprod(factors(target, WANDER, trip))
    return total(
        discounted(gamma**t, term(rho) * trip.r[t + 1]) for t, rho in enumerate(ratios) if rho
    )
