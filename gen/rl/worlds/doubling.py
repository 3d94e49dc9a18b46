"""The book's w → 2w world: A leads to B, where the agent may stay or leave."""

import numpy as np

from gen.errors import InputError
from gen.rl.machinery.arrays import Floats
from gen.rl.mdp import MDP, Outcome, make_mdp

A, B, END = range(3)
LEAVE, STAY = range(2)


def doubling_world(move_reward: float = 0.0, exit_reward: float = 0.0) -> MDP:
    to_b, to_end = [Outcome(1, B, move_reward)], [Outcome(1, END, exit_reward)]
    return make_mdp([{LEAVE: to_b}, {LEAVE: to_end, STAY: to_b}, {}], start=A)


def staying(chance: float) -> Floats:
    """The policy that stays in B with this probability."""
    if not 0 <= chance < 1:
        raise InputError(f"the chance of staying in B must be at least 0 and below 1, not {chance}")
    policy = np.zeros((END + 1, STAY + 1))
    policy[A, LEAVE], policy[B, LEAVE], policy[B, STAY] = 1, 1 - chance, chance
    return policy
