"""Q-learning, Expected Sarsa and Double Q-learning."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng
from numpy.testing import assert_allclose, assert_array_equal

from gen.errors import InputError
from gen.rl.exact import best_epsilon_greedy
from gen.rl.machinery import progress
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.q_learning import HEADS, TAILS, double_q_learning, expected_sarsa, q_learning
from gen.rl.recording import at_line, recording
from gen.rl.script import Script
from gen.rl.worlds import cliff
from tests.rl.strategies import alphas, corridor, gammas, random_table, seeds, worlds

every_method = pytest.mark.parametrize("learn", [q_learning, expected_sarsa, double_q_learning])


def tables_for(learn, q):
    return [q.copy() for _ in range(2 if learn is double_q_learning else 1)]


def fork(reward, actions):
    """One move, paying `reward`, leads to a state with several ways to end the episode."""
    ways = {a: [Outcome(1, 2, 0)] for a in range(actions)}
    return make_mdp([{0: [Outcome(1, 1, reward)]}, ways, {}], start=0)


def test_q_learning_borrows_the_best_value_not_the_next_action():
    q = np.array([[2.0, 0], [1, 4], [0, 0]])
    q_learning(fork(1, 2), q, 1, 0.5, 0.9, 0.1, Script([0, 0]))
    assert_allclose(q, [[3.3, 0], [0.5, 4], [0, 0]])


@pytest.mark.parametrize(
    ("values", "average"),
    [([4, 4, 0, 0], 3.8), ([1, 0, 0, 0], 0.925), ([0, 0, -1, -1], -0.05)],
)
def test_expected_sarsa_weights_ties_and_the_random_share(values, average):
    q = np.array([[0.0] * 4, values, [0] * 4])
    expected_sarsa(fork(1, 4), q, 1, 0.5, 0.9, 0.1, default_rng(0))
    assert q[0, 0] == pytest.approx(0.5 * (1 + 0.9 * average))


@pytest.mark.parametrize(("coin", "after"), [(HEADS, [0.5, 3]), (TAILS, [1, 2])])
def test_one_table_chooses_and_the_other_values(coin, after):
    q1, q2 = np.array([[1.0, 0], [1, 2], [0, 0]]), np.array([[3.0, 0], [5, 0], [0, 0]])
    double_q_learning(fork(0, 2), q1, q2, 1, 0.5, 1, 0.1, Script([0, coin]))
    assert [q1[0, 0], q2[0, 0]] == after


@pytest.mark.parametrize("learn", [q_learning, expected_sarsa])
def test_two_episodes_by_hand(learn):
    # The first leaves 0.5 and 1. Then 0.5 + 0.5 (1 + 0.9 − 0.5) and 1 + 0.5 (2 − 1).
    q = np.zeros((3, 1))
    log = learn(corridor(1, 2), q, 2, 0.5, 0.9, 0.1, default_rng(0))
    assert_allclose(q[:, 0], [1.2, 1.5, 0])
    assert (log.rewards.tolist(), log.steps.tolist()) == ([3, 3], [2, 2])


def test_two_episodes_of_double_q_learning_by_hand():
    q1, q2 = np.zeros((2, 3, 1))
    # Each episode: action, coin, favorite next action; action, coin.
    script = Script([0, HEADS, 0, 0, TAILS, 0, HEADS, 0, 0, HEADS])
    double_q_learning(corridor(1, 2), q1, q2, 2, 0.5, 0.9, 0.1, script)
    assert_allclose([q1[:, 0], q2[:, 0]], [[1.2, 1, 0], [0, 1, 0]])


@every_method
def test_terminal_entries_are_not_trusted(learn):
    tables = tables_for(learn, np.array([[2.0], [10]]))
    learn(corridor(1), *tables, 1, 0.5, 0.9, 0.1, default_rng(0))
    assert min(q[0, 0] for q in tables) == 1.5


@every_method
def test_ties_are_shared_in_acting(learn):
    mdp = make_mdp([{a: [Outcome(1, 1, r)] for a, r in enumerate([0, 0, -1, -1])}, {}], start=0)
    tables = tables_for(learn, np.array([[0.0, 0, -1, -1], [0, 0, 0, 0]]))
    with recording(lambda at: at.line == "pick") as picks:
        learn(mdp, *tables, 2000, 0.5, 1, 0.1, default_rng(0))
    shares = np.bincount([at.a for at in picks]) / 2000
    assert_allclose(shares, [0.475, 0.475, 0.025, 0.025], atol=0.04)
    assert shares[2:].sum() == pytest.approx(0.05, abs=0.02)


def test_double_q_learning_acts_on_the_sum():
    mdp = make_mdp([{a: [Outcome(1, 1, a)] for a in range(3)}, {}], start=0)
    q1, q2 = np.array([[5.0, 4, 0], [0, 0, 0]]), np.array([[0.0, 4, 5], [0, 0, 0]])
    assert double_q_learning(mdp, q1, q2, 1, 0.5, 1, 0, default_rng(0)).rewards[0] == 1


def test_the_coin_is_fair_and_tied_favorites_are_drawn_evenly():
    q1, q2 = np.zeros((2, 3, 2))
    with recording(lambda at: at.line == "choose") as choices:
        double_q_learning(fork(1, 2), q1, q2, 1000, 0.001, 1, 0, default_rng(0))
    assert np.mean([at.a_best for at in choices]) == pytest.approx(0.5, abs=0.06)
    assert q1[0, 0] == pytest.approx(q2[0, 0], abs=0.08)


@given(worlds(), seeds, alphas, gammas)
def test_expected_sarsa_with_a_greedy_policy_is_q_learning(mdp, seed, alpha, gamma):
    greedy, expected = (random_table(mdp.allowed.shape, seed) for _ in range(2))
    q_learning(mdp, greedy, 5, alpha, gamma, 0, default_rng(seed))
    expected_sarsa(mdp, expected, 5, alpha, gamma, 0, default_rng(seed))
    assert_allclose(greedy, expected)


@every_method
@given(worlds(), seeds, alphas, gammas, st.floats(0, 1))
def test_actions_that_a_state_lacks_play_no_part(learn, mdp, seed, alpha, gamma, epsilon):
    start = random_table(mdp.allowed.shape, seed)
    plain, baited = tables_for(learn, start), tables_for(learn, np.where(mdp.allowed, start, 99))
    for tables in (plain, baited):
        learn(mdp, *tables, 4, alpha, gamma, epsilon, default_rng(seed))
    assert_array_equal(np.array(plain)[:, mdp.allowed], np.array(baited)[:, mdp.allowed])


@given(worlds(), seeds, alphas, gammas)
def test_a_double_update_changes_one_entry_of_one_table(mdp, seed, alpha, gamma):
    q1, q2 = random_table((2, *mdp.allowed.shape), seed)
    with recording() as moments:
        double_q_learning(mdp, q1, q2, 3, alpha, gamma, 0.3, default_rng(seed))
    for at in at_line(moments, "update"):
        changed = np.argwhere([at.q1 != at.before.q1, at.q2 != at.before.q2])
        assert changed[:, 1:].tolist() in ([], [[at.s, at.a]])


@every_method
@given(worlds(), seeds, alphas, gammas, st.floats(0, 1), st.sampled_from([0, 1.5]))
def test_compiled_equals_plain(learn, mdp, seed, alpha, gamma, epsilon, noise):
    mdp = mdp._replace(noise=mdp.noise + noise)
    plain, fast = (tables_for(learn, random_table(mdp.allowed.shape, seed)) for _ in range(2))
    assert_array_equal(
        learn(mdp, *plain, 5, alpha, gamma, epsilon, default_rng(seed)),
        learn.compiled(mdp, *fast, 5, alpha, gamma, epsilon, default_rng(seed)),
    )
    assert_array_equal(plain, fast)


@pytest.mark.parametrize(
    ("learn", "target_epsilon"), [(q_learning, 0), (double_q_learning, 0), (expected_sarsa, 0.7)]
)
def test_it_converges_to_the_values_of_its_target_policy(learn, target_epsilon):
    mdp = cliff(4, 3).mdp
    tables, visited = tables_for(learn, mdp.action_table()), slice(0, mdp.start + 1)
    learn.compiled(mdp, *tables, 5000, 0.5, 0.9, 0.7, default_rng(0))
    for q in tables:
        assert_allclose(q[visited], best_epsilon_greedy(mdp, target_epsilon, 0.9)[visited], 1e-5)


@every_method
@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ((0, 0.5, 1, 0.1), "episodes"),
        ((1, 0, 1, 0.1), "alpha"),
        ((1, 0.5, 1.1, 0.1), "gamma"),
        ((1, 0.5, 1, np.nan), "epsilon"),
    ],
)
def test_bad_settings_are_refused(learn, settings, named):
    with pytest.raises(InputError, match=named):
        learn(corridor(1), *tables_for(learn, np.zeros((2, 1))), *settings, default_rng(0))


@every_method
@pytest.mark.parametrize("bad", [np.zeros((3, 1)), np.zeros((2, 1), int), np.full((2, 1), np.inf)])
def test_bad_tables_are_refused(learn, bad):
    tables = [*tables_for(learn, np.zeros((2, 1)))[1:], bad]
    with pytest.raises(InputError, match=r"^q2? "):
        learn(corridor(1), *tables, 1, 0.5, 1, 0.1, default_rng(0))


@every_method
def test_an_endless_episode_is_stopped(learn, monkeypatch):
    monkeypatch.setattr(progress, "MAX_EPISODE_STEPS", 100)
    trap = make_mdp([{0: [Outcome(1, 0, -1)]}, {}], start=0)
    with pytest.raises(InputError, match="passed the limit"):
        learn(trap, *tables_for(learn, trap.action_table()), 1, 0.5, 1, 0.1, default_rng(0))
