import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from gen.rl.mdp import Outcome, make_mdp
from gen.rl.policies import epsilon_greedy, epsilon_greedy_policy, expected_value
from tests.rl.strategies import gammas, random_table, seeds, worlds

FOUR_ACTIONS = make_mdp([{a: [Outcome(1, 1, 0)] for a in range(4)}, {}], 0)


def table(*values):
    return np.array([values, [9] * 4], dtype=float)


@pytest.mark.parametrize(
    ("q", "chances"),
    [
        (table(0, 0, -1, -1), [0.475, 0.475, 0.025, 0.025]),
        (table(1, 0, 0, 0), [0.925, 0.025, 0.025, 0.025]),
    ],
)
def test_ties_share_and_the_greedy_action_gets_its_random_share(q, chances):
    assert_allclose(epsilon_greedy_policy(FOUR_ACTIONS, q, 0.1)[0], chances)
    rng = np.random.default_rng(0)
    picks = [epsilon_greedy(FOUR_ACTIONS, q, 0, 0.1, rng) for _ in range(20_000)]
    assert_allclose(np.bincount(picks) / len(picks), chances, atol=0.014)


def test_expected_value_with_ties_and_at_the_end():
    assert expected_value(FOUR_ACTIONS, table(4, 4, 0, 0), 0, 0.1) == pytest.approx(3.8)
    assert expected_value(FOUR_ACTIONS, table(4, 4, 0, 0), 1, 0.1) == 0


@given(worlds(), seeds, gammas)
def test_only_a_states_own_actions_are_chosen(mdp, seed, epsilon):
    q, rng = random_table(mdp.allowed.shape, seed), np.random.default_rng(seed)
    q[~mdp.allowed] = 99
    policy = epsilon_greedy_policy(mdp, q, epsilon)
    assert_allclose((policy * mdp.allowed).sum(axis=1), ~mdp.terminal)
    assert all(mdp.allowed[0, epsilon_greedy(mdp, q, 0, epsilon, rng)] for _ in range(20))
