import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from gen.errors import InputError
from gen.rl.features import from_rows
from gen.rl.linear import gradient_mc, semi_gradient_td
from gen.rl.linear_exact import Prediction
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.policies import random_policy
from gen.rl.worlds import house
from tests.rl.strategies import gammas, random_table, seeds, wander, worlds

HOUSE = house(-1, -1)
TASK = Prediction(HOUSE, random_policy(HOUSE), 1)
# The kitchen and the hallway share a weight, and the charger's features must not count.
GROUPS = from_rows([[1, 0], [1, 0], [0, 1], [7, 7]])


def test_the_house_by_hand():
    # An episode visits the rooms 3, 4 and 2 times on average, and they are worth −9, −8 and −5.
    assert_allclose(TASK.mu, np.array([3, 4, 2, 0]) / 9)
    assert TASK.estimates(np.array([-8.0, -3.0]), GROUPS).tolist() == [-8, -8, -3, 0]
    assert TASK.value_error(np.array([-8.0, -3.0]), GROUPS) == pytest.approx((3 * 1 + 2 * 4) / 9)
    assert_allclose(TASK.best_weights(GROUPS), [-59 / 7, -5])
    # 2 of the group's 7 moves leave it: w₁ = −7/2 + w₂, and w₂ = −1 + w₁/2.
    assert_allclose(TASK.td_fixed_point(GROUPS), [-9, -5.5])


def test_the_learners_go_where_the_solutions_say():
    episodes = wander(HOUSE, seed=0, episode_count=5000)
    for learn, end in ((gradient_mc, TASK.best_weights), (semi_gradient_td, TASK.td_fixed_point)):
        w = np.zeros(2)
        for alpha in (0.01, *[0.0001] * 20):
            learn.compiled(w, GROUPS, episodes, alpha, 1)
        assert_allclose(w, end(GROUPS), atol=0.25)


@given(worlds(), gammas)
def test_with_a_table_both_find_the_true_values(mdp, gamma):
    task, table = Prediction(mdp, random_policy(mdp), gamma), from_rows(np.eye(len(mdp.terminal)))
    for w in (task.best_weights(table), task.td_fixed_point(table)):
        assert task.value_error(w, table) < 1e-12


@given(worlds(), seeds, gammas)
def test_no_weights_beat_the_best(mdp, seed, gamma):
    task = Prediction(mdp, random_policy(mdp), gamma)
    features = from_rows(random_table((len(mdp.terminal), 2), seed))
    best = task.best_weights(features)
    for other in (task.td_fixed_point(features), best + 0.01 * random_table(2, seed)):
        assert task.value_error(best, features) <= task.value_error(other, features) + 1e-9


def test_a_repeated_feature_splits_its_weight():
    assert_allclose(TASK.best_weights(from_rows(np.ones((4, 2)))), [-69 / 18] * 2)


@pytest.mark.parametrize("gamma", [0.9, 1])
def test_episodes_must_end(gamma):
    loop = make_mdp([{0: [Outcome(1, 0, 1)]}, {}], start=0)
    with pytest.raises(InputError, match="never ends"):
        Prediction(loop, random_policy(loop), gamma)


def test_features_and_weights_must_fit():
    with pytest.raises(InputError, match="describe 2 states"):
        TASK.best_weights(from_rows([[1], [2]]))
    with pytest.raises(InputError, match="w must be"):
        TASK.value_error(np.zeros(3), GROUPS)
