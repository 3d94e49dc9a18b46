import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from gen.errors import InputError
from gen.rl.episodes import recorded, through
from gen.rl.exact import state_values
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.monte_carlo import constant_alpha_mc
from gen.rl.n_step import n_step_sarsa, n_step_td
from gen.rl.off_policy import off_policy_n_step_sarsa, off_policy_n_step_td
from gen.rl.policies import random_policy
from gen.rl.recording import at_line, recording
from gen.rl.returns import n_step_return
from gen.rl.sarsa import sarsa
from gen.rl.td import td0
from gen.rl.worlds import drive_home, house
from tests.rl.strategies import alphas, corridor, gammas, random_table, seeds, wander, worlds

lengths = st.integers(1, 5)
HOUSE = house(-1, -1)


def learn_each_way(mdp, table, n, alpha, gamma, episode_count=1):
    """Every n-step method's values after walking a corridor, where they must all agree."""
    episodes = through(mdp, *[range(len(table))] * episode_count)
    policy, rng = random_policy(mdp), np.random.default_rng(0)
    v, off_v = (np.array(table, float) for _ in range(2))
    q, expected_q, off_q = (np.array(table, float).reshape(-1, 1) for _ in range(3))
    n_step_td(v, episodes, n, alpha, gamma)
    off_policy_n_step_td(off_v, episodes, policy, policy, n, alpha, gamma)
    n_step_sarsa(mdp, q, episode_count, n, alpha, gamma, 0.1, rng)
    n_step_sarsa(mdp, expected_q, episode_count, n, alpha, gamma, 0.1, rng, expected=True)
    off_policy_n_step_sarsa(off_q, episodes, policy, policy, n, alpha, gamma)
    return np.array([v, off_v, q[:, 0], expected_q[:, 0], off_q[:, 0]])


def test_rewards_are_not_shifted_and_the_end_lends_nothing():
    learned = learn_each_way(corridor(1, 2, 4), [0, 0, 10, 10], n=2, alpha=1, gamma=0.9)
    assert_allclose(learned, [[10.9, 5.6, 4, 0]] * 5)


def test_no_window_reaches_into_the_next_episode():
    learned = learn_each_way(corridor(0, 0, 8), [0] * 4, 2, 0.5, 0.5, episode_count=2)
    assert_allclose(learned, [[0.5, 3, 6, 0]] * 5)


def test_a_cut_off_episode_bootstraps():
    mdp = corridor(1, 0)
    episodes, policy = through(mdp, [0, 1]), random_policy(mdp)
    v, off_v, q = np.array([2.0, 10, 0]), np.array([2.0, 10, 0]), np.array([[2.0], [10], [0]])
    n_step_td(v, episodes, 3, 0.5, 0.9)
    off_policy_n_step_td(off_v, episodes, policy, policy, 3, 0.5, 0.9)
    off_policy_n_step_sarsa(q, episodes, policy, policy, 3, 0.5, 0.9)
    assert v[0] == off_v[0] == q[0, 0] == 6


def test_which_actions_each_ratio_covers():
    drive, policies = through(HOUSE, [0, 1, 2, 3]), (drive_home(HOUSE), random_policy(HOUSE))
    v, q = HOUSE.state_table(), HOUSE.action_table()
    off_policy_n_step_td(v, drive, *policies, 2, 0.25, 1)
    off_policy_n_step_sarsa(q, drive, *policies, 2, 0.25, 1)
    # The factors are 1, 2, 2 and the returns are −2, −2, −1.
    assert v.tolist() == [0.25 * 2 * -2, 0.25 * 4 * -2, 0.25 * 2 * -1, 0]
    assert q[:, 1].tolist() == [0.25 * 4 * -2, 0.25 * 2 * -2, 0.25 * 1 * -1, 0]


def test_a_behavior_policy_must_cover_the_target():
    drive = through(HOUSE, [0, 1, 2, 3])
    with pytest.raises(InputError, match="never takes action 0 in state 1"):
        off_policy_n_step_td(np.zeros(4), drive, random_policy(HOUSE), drive_home(HOUSE), 1, 1, 1)


@given(worlds(), seeds, alphas, gammas)
def test_one_step_is_td0_and_enough_steps_are_monte_carlo(mdp, seed, alpha, gamma):
    episodes, v = wander(mdp, seed), random_table(len(mdp.terminal), seed)
    for n, method in ((1, td0), (len(episodes.states), constant_alpha_mc)):
        expected = method(v.copy(), episodes, alpha, gamma)
        assert_allclose(n_step_td(v.copy(), episodes, n, alpha, gamma), expected, atol=1e-12)


@given(worlds(), seeds, alphas, gammas)
def test_one_step_is_sarsa(mdp, seed, alpha, gamma):
    q, expected = (random_table(mdp.allowed.shape, seed) for _ in range(2))
    sarsa(mdp, expected, 4, alpha, gamma, 0.3, np.random.default_rng(seed))
    n_step_sarsa(mdp, q, 4, 1, alpha, gamma, 0.3, np.random.default_rng(seed))
    assert_array_equal(q, expected)


@given(worlds(), seeds, lengths, alphas, gammas)
def test_off_policy_with_one_policy_is_on_policy(mdp, seed, n, alpha, gamma):
    policy, v, episodes = (
        random_policy(mdp),
        random_table(len(mdp.terminal), seed),
        wander(mdp, seed),
    )
    assert_allclose(
        off_policy_n_step_td(v.copy(), episodes, policy, policy, n, alpha, gamma),
        n_step_td(v.copy(), episodes, n, alpha, gamma),
    )

    q, expected = (random_table(mdp.allowed.shape, seed) for _ in range(2))
    with recording() as moments:
        n_step_sarsa(mdp, expected, 1, n, alpha, gamma, 1, np.random.default_rng(seed))
    moves = [(at.s[at.new], at.a[at.now], at.r[at.new]) for at in at_line(moments, "move")]
    s, a, r = zip(*moves, strict=True)
    same_episode = recorded(mdp, [((mdp.start, *s), a, r)])
    off_policy_n_step_sarsa(q, same_episode, policy, policy, n, alpha, gamma)
    assert_allclose(q, expected)


@given(worlds(), seeds, st.integers(1, 3), gammas)
def test_the_error_reduction_bound(world, seed, n, gamma):
    # Keep one action per state, so that every n-step path can be listed with its probability.
    actions = world.allowed.argmax(axis=1)
    rows = [[list(field[s, a]) for field in world[:3]] for s, a in enumerate(actions[:-1])]
    mdp = make_mdp([*({0: list(map(Outcome, *row))} for row in rows), {}], 0)
    v = random_table(len(mdp.terminal), seed) * ~mdp.terminal

    def expected_return(s, rewards=(0.0,)):
        if mdp.terminal[s] or len(rewards) > n:
            return n_step_return(np.array(rewards), 0, len(rewards) - 1, v[s], gamma)
        outcomes = zip(*rows[s], strict=True)
        return sum(p * expected_return(landing, (*rewards, r)) for p, landing, r in outcomes)

    true = state_values(mdp, random_policy(mdp), gamma)
    worst = max(abs(expected_return(s) - true[s]) for s in range(len(v)))
    assert worst <= gamma**n * np.abs(v - true).max() + 1e-8
