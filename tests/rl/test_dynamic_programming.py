from itertools import product

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

from gen.errors import InputError
from gen.rl.dynamic_programming import policy_evaluation, policy_iteration, value_iteration
from gen.rl.exact import state_values
from gen.rl.mdp import Outcome, from_gymnasium, make_mdp
from gen.rl.policies import random_policy
from gen.rl.recording import at_line, recording
from gen.rl.worlds import cookie_grid, drive_home, house
from tests.rl.strategies import corridor, gammas, random_table, seeds, worlds

WANDERING, DRIVING, COOKIE = house(-1, -1), house(0, 10), cookie_grid().mdp
ONE_SWEEP = 1e9  # a θ that any sweep meets


def evaluate(mdp, v, gamma, **options):
    return policy_evaluation(mdp, v, random_policy(mdp), gamma, **options)


def iterate(mdp, v, gamma, **options):
    return policy_iteration(mdp, v, random_policy(mdp), gamma, **options)


planners = pytest.mark.parametrize("plan", [iterate, value_iteration])
all_three = pytest.mark.parametrize("run", [evaluate, iterate, value_iteration])


def test_two_sweeps_of_evaluation_by_hand():
    v = np.zeros(4)
    assert evaluate(WANDERING, v, 1, theta=ONE_SWEEP) == 1
    assert v.tolist() == [-1, -1.5, -1.75, 0]
    evaluate(WANDERING, v, 1, theta=ONE_SWEEP)
    assert v.tolist() == [-2.5, -3.125, -2.5625, 0]


def test_value_iteration_by_hand():
    with recording() as moments:
        value_iteration(DRIVING, np.zeros(4), 0.5)
    tables = [at.v.tolist() for at in at_line(moments, "stop")]
    assert tables == [[0, 0, 10, 0], [0, 5, 10, 0], [2.5, 5, 10, 0], [2.5, 5, 10, 0]]


def test_policy_iteration_by_hand():
    runaway = np.array([[0.0, 1], [1, 0], [1, 0], [0, 0]])
    with recording() as moments:
        best = policy_iteration(DRIVING, np.zeros(4), runaway, 0.5)
    hallway = 2.5 / (1 - 0.125)  # h = ½ (½ · ½ h) + ½ (½ · 10)
    expected = [[0, 0, 0, 0], [hallway / 2, hallway, 10, 0], [2.5, 5, 10, 0]]
    assert_allclose([at.v for at in at_line(moments, "evaluate")], expected, atol=1e-8)
    assert_array_equal(best, drive_home(DRIVING))
    assert runaway[1].tolist() == [1, 0]


def test_cookie_grid():
    v = np.zeros(9)
    evaluate(COOKIE, v, 0.9)
    expected = [0.3116, 0.5126, 0, 0.2492, 0.3428, 0.5126, 0.2039, 0.2492, 0.3116]
    assert_allclose(v, expected, atol=5e-5)


@planners
def test_tied_moves_share_their_probability(plan):
    v = np.zeros(9)
    policy = plan(COOKIE, v, 0.9)
    assert_allclose(v, [0.9, 1, 0, 0.81, 0.9, 1, 0.729, 0.81, 0.9])
    assert policy[[3, 4, 6, 7]].tolist() == [[0.5, 0.5, 0, 0]] * 4


@all_three
def test_the_first_reward_is_not_discounted(run):
    v = np.zeros(9)
    run(corridor(0, 0, 0, 0, 0, 0, 0, 1), v, 0.9)
    assert v[0] == pytest.approx(0.4782969)


@all_three
def test_nothing_is_borrowed_from_beyond_the_end(run):
    v = np.full(2, 10.0)
    run(corridor(1), v, 0.9)
    assert v.tolist() == [1, 0]


@planners
def test_an_action_that_a_state_lacks_is_not_worth_zero(plan):
    v = np.zeros(4)
    assert_array_equal(plan(WANDERING, v, 1), drive_home(WANDERING))
    assert_allclose(v, [-3, -2, -1, 0])


@given(worlds(), seeds, gammas)
def test_evaluation_solves_the_linear_system(mdp, seed, gamma):
    v = random_table(len(mdp.terminal), seed)
    evaluate(mdp, v, gamma, theta=1e-9)
    assert_allclose(v, state_values(mdp, random_policy(mdp), gamma), atol=1e-7)


@given(worlds(), seeds, gammas)
def test_a_sweep_shrinks_the_worst_error_by_gamma(mdp, seed, gamma):
    true = state_values(mdp, random_policy(mdp), gamma)
    v = random_table(len(true), seed) * ~mdp.terminal
    before = np.abs(v - true).max()
    evaluate(mdp, v, gamma, theta=ONE_SWEEP)
    assert np.abs(v - true).max() <= gamma * before + 1e-9


@given(worlds(), gammas)
def test_no_round_makes_any_state_worse(mdp, gamma):
    with recording(lambda at: at.line == "evaluate") as rounds:
        iterate(mdp, mdp.state_table(), gamma)
    assert (np.diff([at.v for at in rounds], axis=0) > -1e-6).all()


@pytest.mark.parametrize("options", [{}, {"theta": 1e-9}])
@given(worlds(), seeds, gammas)
def test_the_planners_match_a_search_of_every_policy(options, mdp, seed, gamma):
    size = len(mdp.terminal) - 1
    moves = np.einsum("sak,sakn->san", mdp.probability, np.eye(size + 1)[mdp.next_state])
    rewards, states = (mdp.probability * mdp.reward).sum(axis=2), np.arange(size)
    every_value = [
        np.linalg.solve(np.eye(size) - gamma * moves[states, picks, :size], rewards[states, picks])
        for picks in product(*map(np.flatnonzero, mdp.allowed[:size]))
    ]
    for plan in (iterate, value_iteration):
        v = random_table(size + 1, seed)
        policy = plan(mdp, v, gamma, **options)
        assert_allclose(v[:size], np.max(every_value, axis=0), atol=1e-6)
        assert_allclose(state_values(mdp, policy, gamma), v, atol=1e-5)


@planners
@pytest.mark.parametrize(("gamma", "start_value"), [(0.99, 0.5420), (1, 14 / 17)])
def test_frozen_lake_satisfies_its_bellman_equations(plan, gamma, start_value):
    table = gymnasium.make("FrozenLake-v1", is_slippery=True).unwrapped.P
    mdp = from_gymnasium(table, start=0)
    v = mdp.state_table()
    policy = plan(mdp, v, gamma)
    assert v[0] == pytest.approx(start_value, abs=5e-5)
    for s, actions in table.items():
        q = [
            sum(p * (r + (0 if done else gamma * v[s_next])) for p, s_next, r, done in actions[a])
            for a in range(4)
        ]
        assert v[s] == pytest.approx(max(q), abs=1e-7)
        assert v[s] == pytest.approx(policy[s] @ q, abs=1e-7)
    assert_allclose(state_values(mdp, policy, gamma), v, atol=1e-5)


@pytest.mark.parametrize("algorithm", [policy_evaluation, policy_iteration, value_iteration])
def test_compiled_equals_plain(algorithm):
    mdp = from_gymnasium(gymnasium.make("FrozenLake-v1").unwrapped.P, start=0)
    policy = [] if algorithm is value_iteration else [random_policy(mdp)]
    plain, compiled = random_table(17, 0), random_table(17, 0)
    assert_array_equal(
        algorithm(mdp, plain, *policy, 0.9, 1e-9),
        algorithm.compiled(mdp, compiled, *policy, 0.9, 1e-9),
    )
    assert_array_equal(plain, compiled)


@all_three
@pytest.mark.parametrize(
    ("v", "options", "message"),
    [
        (np.zeros(4), {"gamma": 1.5}, "γ"),
        (np.zeros(4), {"gamma": 1, "theta": 0}, "θ"),
        (np.zeros(3), {"gamma": 1}, "shape"),
        (np.zeros(4, dtype=int), {"gamma": 1}, "floats"),
        (np.full(4, np.nan), {"gamma": 1}, "not finite"),
    ],
)
def test_bad_input(run, v, options, message):
    with pytest.raises(InputError, match=message):
        run(WANDERING, v, **options)


@pytest.mark.parametrize("algorithm", [policy_evaluation, policy_iteration])
def test_a_policy_must_fit_its_world(algorithm):
    with pytest.raises(InputError, match="an action that it lacks"):
        algorithm(WANDERING, np.zeros(4), np.full((4, 2), 0.5), 1)


@all_three
def test_sweeping_toward_a_theta_gives_up_at_the_limit(run):
    slow = make_mdp([{0: [Outcome(0.999, 0, -1), Outcome(0.001, 1, -1)]}, {}], start=0)
    with pytest.raises(InputError, match="did not settle"):
        run(slow, np.zeros(2), 1, theta=1e-9, max_passes=50)
