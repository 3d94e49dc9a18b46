"""Small chains are dense and large ones sparse, and the two agree."""

from unittest import mock

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gen.rl.grid import Grid
from gen.rl.policies import random_policy
from gen.rl.solving import chain


def both(mdp, policy):
    dense = chain.transitions(mdp, policy)
    with mock.patch.object(chain, "MOST_DENSE_STATES", 0):
        return dense, chain.transitions(mdp, policy)


def test_by_hand():
    mdp = Grid("S.G#.").mdp  # The last cell is shut in.
    for moves in both(mdp, random_policy(mdp)):
        assert moves.steps_to(mdp.terminal).tolist() == [2, 1, 0, 0, np.inf]
        first, second, *rest = moves.groups().tolist()
        assert first == second and len({first, *rest}) == 4
        # Half discounted: x = 1 + (3x + y) / 8 and y = 1 + (x + 2y + 1) / 8.
        horizons = moves.solver(0.5)(np.ones(5))
        assert np.allclose(horizons, [57 / 29, 53 / 29, 1, 1, 2])


@given(st.text(".#C", max_size=11), st.floats(0.01, 0.99), st.integers(0, 99))
def test_they_agree_to_the_last_digits_however_small_the_values(cells, gamma, seed):
    kinds = f"S{cells:.<22}G"
    mdp = Grid(f"{kinds[:12]}\n{kinds[12:]}").mdp
    weights = mdp.allowed * np.random.default_rng(seed).random(mdp.allowed.shape) ** 9
    dense, sparse = both(mdp, weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300))
    assert np.array_equal(dense.steps_to(mdp.terminal), sparse.steps_to(mdp.terminal))
    assert np.array_equal(*(np.equal.outer(x.groups(), x.groups()) for x in (dense, sparse)))
    for side, trans in ((mdp.terminal * 1.0, "N"), (np.eye(24)[0], "T")):
        found = [moves.solver(gamma)(side, trans=trans) for moves in (dense, sparse)]
        assert np.allclose(*found, rtol=1e-11, atol=0)
