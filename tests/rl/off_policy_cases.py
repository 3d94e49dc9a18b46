"""Target policies for the tests of the off-policy methods."""

import numpy as np

from gen.rl.worlds import house

HOUSE = house(-1, -1)
WANDER = np.array([[0, 1], [0.5, 0.5], [0.5, 0.5], [0, 0]])
MOSTLY_FORWARD = np.array([[0, 1], [0.25, 0.75], [0.25, 0.75], [0, 0]])


def any_policy(mdp, seed):
    """Random probabilities. A terminal state's row is nonsense, which no algorithm may read."""
    weights = np.random.default_rng(seed).uniform(0.1, 1, mdp.allowed.shape) * mdp.allowed
    weights[mdp.terminal] = np.nan
    return weights / weights.sum(axis=1, keepdims=True)
