"""Monte Carlo prediction and control."""

from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from gen.errors import InputError
from gen.rl.episodes import sample, through
from gen.rl.machinery import progress
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.monte_carlo import constant_alpha_mc, mc_control, mc_prediction
from gen.rl.policies import random_policy
from gen.rl.recording import at_line, recording
from gen.rl.script import Script
from gen.rl.worlds import BACK, CHARGER, FORWARD, HALLWAY, KITCHEN, STUDY, cookie_grid, house
from tests.rl.strategies import alphas, corridor, gammas, random_table, seeds, wander, worlds

HOUSE = house(-1, -1)
A, B, END = HALLWAY, STUDY, CHARGER
TWICE_AROUND = through(HOUSE, [A, B, A, B, END])


def rng(seed=0):
    return np.random.default_rng(seed)


def returns_by_key(episodes, gamma, first_visit):
    """Each episode is its keys and the rewards after them. Returns come from the definition."""
    seen = defaultdict(list)
    for keys, rewards in episodes:
        for t, key in enumerate(keys):
            if not (first_visit and key in keys[:t]):
                seen[key].append(sum(gamma**k * r for k, r in enumerate(rewards[t:])))
    return seen


def returns_by_state(episodes, gamma, first_visit):
    trips = [(s[:-1].tolist(), r[1:]) for s, _, r, _ in episodes.each()]
    return returns_by_key(trips, gamma, first_visit)


@pytest.mark.parametrize(("first_visit", "expected"), [(True, [-4, -3]), (False, [-3, -2])])
def test_first_visit_is_neither_the_last_nor_every_visit(first_visit, expected):
    v = HOUSE.state_table()
    mc_prediction(v, TWICE_AROUND, 1, first_visit)
    assert v[[A, B]].tolist() == expected


def test_a_first_visit_is_first_within_its_own_episode():
    episodes = through(HOUSE, [A, B, END], [B, A, B, END])
    history = mc_prediction(HOUSE.state_table(), episodes, 1)
    assert history[:, [A, B]].tolist() == [[-2, -1], [-2, -2]]


def test_constant_alpha_takes_the_visits_in_order():
    v = HOUSE.state_table()
    constant_alpha_mc(v, TWICE_AROUND, 0.5, 1)
    assert v[[A, B]].tolist() == [-2, -1.25]  # 0 → −2 → −2 and 0 → −1.5 → −1.25


def test_constant_alpha_keeps_estimates_but_not_rewards_between_episodes():
    history = constant_alpha_mc(HOUSE.state_table(), through(HOUSE, [A, B, END], [B, END]), 0.5, 1)
    assert history[:, [A, B]].tolist() == [[-1, -0.5], [-1, -0.75]]


def test_the_eighth_reward_is_discounted_seven_times():
    mdp = corridor(*[0] * 7, 1)
    episodes, q = through(mdp, range(9)), mdp.action_table()
    mc_control(mdp, q, 1, 0.9, 0.1, rng())
    averaged = mc_prediction(mdp.state_table(), episodes, 0.9)
    stepped = constant_alpha_mc(mdp.state_table(), episodes, 1, 0.9)
    assert_allclose([averaged[0, 0], stepped[0, 0], q[0, 0]], 0.4782969)


def test_a_terminal_entry_is_never_borrowed():
    mdp = corridor(1)
    v, q = np.array([2.0, 10.0]), np.array([[2.0], [10.0]])
    constant_alpha_mc(v, through(mdp, [0, 1]), 0.5, 0.9)
    mc_control(mdp, q, 1, 0.9, 0.1, rng())
    assert (v.tolist(), q.tolist()) == ([1.5, 0], [[1], [0]])


def test_an_episode_that_was_cut_off_is_refused():
    cut_off = through(HOUSE, [KITCHEN, HALLWAY])
    with pytest.raises(InputError, match="cut off"):
        mc_prediction(HOUSE.state_table(), cut_off, 1)
    with pytest.raises(InputError, match="cut off"):
        constant_alpha_mc(HOUSE.state_table(), cut_off, 0.5, 1)


@given(worlds(), seeds, gammas, st.booleans())
def test_prediction_is_the_mean_of_the_returns(mdp, seed, gamma, first_visit):
    episodes, v = wander(mdp, seed), random_table(len(mdp.terminal), seed)
    expected = v * ~mdp.terminal
    for s, seen in returns_by_state(episodes, gamma, first_visit).items():
        expected[s] = np.mean(seen)
    mc_prediction(v, episodes, gamma, first_visit)
    assert_allclose(v, expected, atol=1e-12)


@given(worlds(), seeds, alphas, gammas)
def test_constant_alpha_weights_returns_by_their_age(mdp, seed, alpha, gamma):
    episodes, v = wander(mdp, seed), random_table(len(mdp.terminal), seed)
    expected = v * ~mdp.terminal
    for s, seen in returns_by_state(episodes, gamma, first_visit=False).items():
        weights = alpha * (1 - alpha) ** np.arange(len(seen))
        expected[s] = (1 - alpha) ** len(seen) * expected[s] + weights @ seen[::-1]
    constant_alpha_mc(v, episodes, alpha, gamma)
    assert_allclose(v, expected, atol=1e-12)


def test_from_one_episode_only_first_visit_is_unbiased():
    # A coin ends the episode, so E[T] = 2. Every-visit averages 1 … T, and E[(T + 1) / 2] = 1.5.
    mdp = make_mdp([{0: [Outcome(0.5, 0, 1), Outcome(0.5, 1, 1)]}, {}], start=0)
    for first_visit, expected in ((True, 2), (False, 1.5)):
        mean = sum(
            0.5**T * mc_prediction(np.zeros(2), through(mdp, [0] * T + [1]), 1, first_visit)[0, 0]
            for T in range(1, 40)
        )
        assert mean == pytest.approx(expected)


def test_prediction_approaches_the_true_values():
    episodes = sample(HOUSE, random_policy(HOUSE), 2000, rng())
    for first_visit in (True, False):
        final = mc_prediction(HOUSE.state_table(), episodes, 1, first_visit)[-1]
        assert_allclose(final, [-9, -8, -5, 0], atol=0.8)


def test_control_counts_first_visits_to_pairs_and_averages_across_episodes():
    q = HOUSE.action_table()
    script = Script([FORWARD, BACK, FORWARD, FORWARD, FORWARD] + [FORWARD] * 3)
    log = mc_control(HOUSE, q, 2, 1, 0.1, script)
    assert q.tolist() == [[0, (-5 - 3) / 2], [-4, (-2 - 2) / 2], [0, -1], [0, 0]]
    assert (log.rewards.tolist(), log.steps.tolist()) == ([-5, -3], [5, 3])


@given(worlds(), seeds, gammas, st.floats(0, 1))
def test_control_is_the_mean_of_first_visit_returns(mdp, seed, gamma, epsilon):
    q = random_table(mdp.allowed.shape, seed)
    expected = q * ~mdp.terminal[:, np.newaxis]
    with recording() as moments:
        mc_control(mdp, q, 5, gamma, epsilon, rng(seed))
    played = at_line(moments, "episode")
    trips = [(list(zip(at.s[:-1], at.a, strict=True)), at.r[1:]) for at in played]
    for pair, seen in returns_by_key(trips, gamma, first_visit=True).items():
        expected[pair] = np.mean(seen)
    assert_allclose(q, expected, atol=1e-12)
    assert all(np.array_equal(at.q, at.before.q) for at in played), "Q moved in mid-episode"


@pytest.mark.parametrize(
    ("payoffs", "shares"),
    [([0, 0, -1, -1], [0.475, 0.475, 0.025, 0.025]), ([1, 0, 0, 0], [0.925, 0.025, 0.025, 0.025])],
)
def test_control_shares_ties_and_explores_among_all_actions(payoffs, shares):
    mdp = make_mdp([{a: [Outcome(1, 1, r)] for a, r in enumerate(payoffs)}, {}], start=0)
    q = np.array([payoffs, [0] * 4], dtype=float)
    with recording(lambda at: at.variables.get("i") == 9999) as moments:
        mc_control(mdp, q, 10_000, 1, 0.1, rng())
    chances = np.array(shares)
    standard_error = np.sqrt(chances * (1 - chances) / 10_000)
    assert (abs(moments[-1].count[0] / 10_000 - chances) < 4 * standard_error).all()


def test_a_greedy_loop_is_stopped(monkeypatch):
    monkeypatch.setattr(progress, "MAX_EPISODE_STEPS", 50)
    q = HOUSE.action_table()
    q[HALLWAY, BACK] = 1
    with pytest.raises(InputError, match="passed the limit"):
        mc_control(HOUSE, q, 1, 1, 0, rng())


def test_compiled_prediction_equals_plain():
    mdp = cookie_grid().mdp
    episodes = wander(mdp, 0, 20)
    for method, settings in (
        (mc_prediction, (0.9, True)),
        (mc_prediction, (0.9, False)),
        (constant_alpha_mc, (0.1, 0.9)),
    ):
        plain = method(random_table(9, 0), episodes, *settings)
        assert_array_equal(method.compiled(random_table(9, 0), episodes, *settings), plain)


@given(worlds(), seeds, gammas)
def test_compiled_control_equals_plain(mdp, seed, gamma):
    plain, compiled = (random_table(mdp.allowed.shape, seed) for _ in range(2))
    log = mc_control(mdp, plain, 10, gamma, 0.2, rng(seed))
    assert_array_equal(mc_control.compiled(mdp, compiled, 10, gamma, 0.2, rng(seed)), log)
    assert_array_equal(compiled, plain)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mc_prediction(np.zeros(4), TWICE_AROUND, 1.1), "gamma"),
        (lambda: mc_prediction(np.zeros(4, dtype=int), TWICE_AROUND, 1), "floats"),
        (lambda: constant_alpha_mc(np.zeros(4), TWICE_AROUND, 0, 1), "alpha"),
        (lambda: constant_alpha_mc(np.full(4, np.nan), TWICE_AROUND, 0.5, 1), "not finite"),
        (lambda: mc_control(HOUSE, np.zeros(4), 1, 1, 0.1, rng()), "shape"),
        (lambda: mc_control(HOUSE, np.zeros((4, 2)), 0, 1, 0.1, rng()), "episodes"),
        (lambda: mc_control(HOUSE, np.zeros((4, 2)), 1, 1, -0.1, rng()), "epsilon"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
