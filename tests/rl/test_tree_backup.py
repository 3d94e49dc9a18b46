import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from gen.errors import InputError
from gen.rl.episodes import through
from gen.rl.exact import action_values, state_values
from gen.rl.policies import random_policy
from gen.rl.recording import at_line, recording
from gen.rl.tree_backup import n_step_tree_backup
from gen.rl.worlds import drive_home
from tests.rl.off_policy_cases import HOUSE, MOSTLY_FORWARD, any_policy
from tests.rl.strategies import alphas, corridor, gammas, random_table, seeds, wander, worlds


def house_table():
    return np.array([[0.0, -4], [-8, -4], [-6, -2], [10, 10]])


def along_corridor(rewards, route, start, n, alpha, gamma):
    """The first pair's new value, where there is never another action."""
    mdp = corridor(*rewards)
    q = mdp.action_table(10)
    q[0] = start
    n_step_tree_backup(q, through(mdp, route), random_policy(mdp), n, alpha, gamma)
    return q[0, 0]


def test_three_moves_by_hand():
    q = house_table()
    n_step_tree_backup(q, through(HOUSE, [0, 1, 2, 3]), MOSTLY_FORWARD, 2, 0.5, 1)
    # The targets: −1 − 2 + 0.75 (−1 − 3) = −6, then −1 − 1.5 + 0.75 (−1) = −3.25, then −1.
    assert_allclose(q, [[0, -5], [-8, -3.625], [-6, -1.5], [0, 0]])


def test_no_tree_reaches_into_the_next_episode():
    q = house_table()
    n_step_tree_backup(q, through(HOUSE, [2, 3], [1, 2]), MOSTLY_FORWARD, 3, 1, 1)
    assert_allclose(q, [[0, -4], [-8, -1 - 1.5 - 0.75], [-6, -1], [0, 0]])


def test_an_action_that_the_target_never_takes_cuts_the_tree():
    q = house_table()
    n_step_tree_backup(q, through(HOUSE, [1, 2, 1, 0]), drive_home(HOUSE), 3, 1, 1)
    assert q[1, 1] == -1 - 2


def test_a_time_limit_bootstraps_and_a_terminal_state_does_not():
    assert along_corridor([1, 0], [0, 1], start=2, n=3, alpha=0.5, gamma=0.9) == 6
    assert along_corridor([1], [0, 1], start=2, n=3, alpha=0.5, gamma=0.9) == 1.5


def test_rewards_are_not_shifted_and_the_discount_exponent_is_right():
    assert along_corridor([1, 2, 4], range(4), 0, n=2, alpha=1, gamma=0.9) == pytest.approx(10.9)
    to_the_end = along_corridor([0] * 7 + [1], range(9), 0, n=50, alpha=1, gamma=0.9)
    assert to_the_end == pytest.approx(0.4782969)


@given(worlds(), seeds, alphas, gammas)
def test_one_step_is_expected_sarsa(mdp, seed, alpha, gamma):
    episodes, target = wander(mdp, seed), any_policy(mdp, seed)
    q = random_table(mdp.allowed.shape, seed)
    expected = q * ~mdp.terminal[:, np.newaxis]
    for s, a, r, T in episodes.each():
        for t in range(T):
            ahead = np.nan_to_num(target[s[t + 1]]) @ expected[s[t + 1]]
            expected[s[t], a[t]] += alpha * (r[t + 1] + gamma * ahead - expected[s[t], a[t]])
    n_step_tree_backup(q, episodes, target, 1, alpha, gamma)
    assert_allclose(q, expected, atol=1e-12)


@given(worlds(), seeds, st.integers(1, 6), gammas)
def test_the_error_is_a_weighted_sum_of_one_step_errors(mdp, seed, n, gamma):
    target, start = any_policy(mdp, seed), random_table(mdp.allowed.shape, seed)
    with recording() as moments:
        n_step_tree_backup(start, wander(mdp, seed), target, n, 0.5, gamma)
    for at in at_line(moments, "update"):
        q, k = at.before.q, np.arange(at.tau, min(at.tau + n, at.T))
        s, a = at.s[k], at.a[k]
        deltas = at.r[k + 1] + gamma * np.nansum(target * q, axis=1)[at.s[k + 1]] - q[s, a]
        weights = np.cumprod([1, *(gamma * target[s, a][1:])])
        assert_allclose(at.g - q[s[0], a[0]], weights @ deltas, atol=1e-12)


@pytest.mark.parametrize("n", [1, 3, 100])
def test_wandering_teaches_the_values_of_another_policy(n):
    q = HOUSE.action_table()
    n_step_tree_backup(q, wander(HOUSE, 0, 100), MOSTLY_FORWARD, n, 0.5, 0.9)
    true = action_values(HOUSE, state_values(HOUSE, MOSTLY_FORWARD, 0.9), 0.9)
    assert_allclose(q, true, atol=1e-6)


def test_compiled_equals_plain():
    arguments = (wander(HOUSE, 0, 30), any_policy(HOUSE, 0), 3, 0.3, 0.9)
    plain, compiled = house_table(), house_table()
    n_step_tree_backup(plain, *arguments)
    n_step_tree_backup.compiled(compiled, *arguments)
    assert_array_equal(compiled, plain)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"n": 0}, r"\(n\)"),
        ({"n": 1.5}, "whole number"),
        ({"alpha": 0}, "alpha"),
        ({"target": np.full((4, 2), 0.5)}, "an action that it lacks"),
        ({"q": HOUSE.state_table()}, "shape"),
    ],
)
def test_bad_input(change, message):
    good = {"q": house_table(), "target": MOSTLY_FORWARD, "n": 2, "alpha": 0.5, "gamma": 1}
    with pytest.raises(InputError, match=message):
        n_step_tree_backup(episodes=through(HOUSE, [2, 3]), **good | change)
