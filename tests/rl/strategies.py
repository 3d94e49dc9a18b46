"""Small random worlds and parameters, for property tests."""

import numpy as np
from hypothesis import strategies as st

from gen.rl.episodes import sample
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.policies import random_policy

seeds = st.integers(0, 2**32 - 1)
alphas = st.floats(0.01, 1)
gammas = st.floats(0, 1)


@st.composite
def worlds(draw):
    """Two to five states and an end, with uneven action sets. Any action may end the episode."""
    rng = np.random.default_rng(draw(seeds))
    size = draw(st.integers(2, 5))

    def outcomes():
        chances = rng.dirichlet([4, 4, 4])
        landings = [*rng.integers(size, size=2).tolist(), size]
        return [
            Outcome(p, s, float(rng.integers(-3, 4)))
            for p, s in zip(chances, landings, strict=True)
        ]

    states = [
        {a: outcomes() for a in rng.choice(3, rng.integers(1, 4), replace=False).tolist()}
        for _ in range(size)
    ]
    return make_mdp([*states, {}], start=0)


def wander(mdp, seed, episode_count=4):
    return sample(mdp, random_policy(mdp), episode_count, np.random.default_rng(seed))


def random_table(shape, seed):
    """Terminal entries are random too: an algorithm must not trust them."""
    return np.random.default_rng(seed).normal(size=shape)


def corridor(*rewards):
    """States in a row with one action each; the move out of state i pays `rewards[i]`."""
    return make_mdp([{0: [Outcome(1, s + 1, r)]} for s, r in enumerate(rewards)] + [{}], start=0)
