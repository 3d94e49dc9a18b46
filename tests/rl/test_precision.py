"""Planning depends neither on the units of the reward nor on the length of the route."""

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from gen.errors import InputError
from gen.rl.batch import batch_mc, batch_td0
from gen.rl.dynamic_programming import policy_evaluation, policy_iteration, value_iteration
from gen.rl.episodes import through
from gen.rl.exact import (
    action_values,
    best_epsilon_greedy,
    greedy_route,
    return_variances,
    state_values,
)
from gen.rl.features import from_rows
from gen.rl.grid import RIGHT, UP, Grid
from gen.rl.linear_exact import Prediction
from gen.rl.mdp import Outcome, from_gymnasium, make_mdp
from gen.rl.policies import epsilon_greedy_policy, random_policy
from gen.rl.worlds import cliff, house
from tests.rl import strategies
from tests.rl.fraction_solver import action_values_of, judge, values_of
from tests.rl.strategies import random_table, seeds, worlds

GOAL_PAYS, MOVES_COST = {"goal_reward": 1}, {"move_reward": -1}
units = st.integers(-12, 12).map(lambda power: 10.0**power)
# Short in binary, or the exact values of a long route would run to thousands of digits.
short_gammas = st.integers(8, 16).map(lambda sixteenths: sixteenths / 16)
gammas = st.floats(0.5, 1) | st.just(1.0)


def by_values(mdp, gamma):
    v = mdp.state_table()
    return value_iteration.compiled(mdp, v, gamma), v


def by_policies(mdp, gamma):
    v = mdp.state_table()
    return policy_iteration.compiled(mdp, v, random_policy(mdp), gamma), v


def exactly(mdp, gamma):
    q = best_epsilon_greedy(mdp, 0, gamma)
    policy = epsilon_greedy_policy(mdp, q, 0)
    return policy, (policy * q).sum(axis=1)


PLANNERS = [by_values, by_policies, exactly]
planners = pytest.mark.parametrize("plan", PLANNERS)


def corridor(length, **rewards):
    return Grid("S" + "." * length + "G", **(rewards or GOAL_PAYS)).mdp


def winding_maze(width, lanes):
    """One route, along every lane in turn."""
    walls = ["#" * (width - 1) + ".", "." + "#" * (width - 1)]
    rows = [walls[i // 2 % 2] if i % 2 else "." * width for i in range(2 * lanes - 1)]
    rows[0] = "S" + rows[0][1:]
    rows[-1] = rows[-1][:-1] + "G" if lanes % 2 else "G" + rows[-1][1:]
    return "\n".join(rows)


def chain(costs):
    """Action 0 goes back and action 1 on, and both cost what the state that they leave costs."""
    states = [
        {0: [Outcome(1, max(s - 1, 0), -cost)], 1: [Outcome(1, s + 1, -cost)]}
        for s, cost in enumerate(costs)
    ]
    return make_mdp([*states, {}], start=0)


def scaled(mdp, unit):
    return mdp._replace(reward=mdp.reward * unit)


def assert_optimal_with_every_tie(mdp, gamma):
    (policy, _), *_ = answers = [plan(mdp, gamma) for plan in PLANNERS]
    true, best = judge(mdp, policy, gamma)
    for policy, v in answers:
        assert_array_equal(policy > 0, best)
        assert_allclose(v, true, rtol=1e-9)


@given(worlds(), units, gammas)
def test_random_worlds_in_any_units(mdp, unit, gamma):
    for plan in PLANNERS:
        policy, v = plan(scaled(mdp, unit), gamma)
        # Judged in whole rewards, whose ties are exact.
        true, best = judge(mdp, policy, gamma)
        assert best[policy > 0].all()
        assert_allclose(v / unit, true, atol=1e-7)  # Rewards cancel, so digits count from 100.


@settings(max_examples=15)
@given(st.integers(2, 80), st.integers(1, 3), st.sampled_from([0, -1]), units, short_gammas)
def test_long_corridors_and_winding_mazes_in_any_units(width, lanes, move, unit, gamma):
    grid = Grid(winding_maze(width, lanes), move * unit, goal_reward=(move or 1) * unit)
    assert_optimal_with_every_tie(grid.mdp, gamma)


@settings(max_examples=15)
@given(seeds, st.sampled_from([0, -1]), units, short_gammas)
def test_open_grids_with_cliffs_keep_their_ties(seed, move, unit, gamma):
    cells = np.random.default_rng(seed).choice([".", "C"], (5, 5), p=[0.8, 0.2])
    cells[0], cells[:, -1] = ".", "."
    cells[0, 0], cells[-1, -1] = "S", "G"
    assert_optimal_with_every_tie(Grid(cells, move * unit, unit, -8 * unit).mdp, gamma)


@given(worlds(), units, gammas)
def test_the_values_of_a_policy_in_any_units(mdp, unit, gamma):
    mdp = mdp._replace(reward=np.abs(mdp.reward) * unit)
    policy, v = random_policy(mdp), mdp.state_table(5)
    true = values_of(mdp, policy, gamma)
    policy_evaluation(mdp, v, policy, gamma)
    assert_allclose([v, state_values(mdp, policy, gamma)], [list(map(float, true))] * 2, rtol=1e-11)
    q = action_values(mdp, v, gamma)
    for a, expected in action_values_of(mdp, true, 0, gamma).items():
        assert_allclose(q[0, a], float(expected), rtol=1e-9)


def test_a_value_is_as_accurate_far_from_the_goal_as_near_it():
    mdp = corridor(150)
    v, policy = mdp.state_table(), random_policy(mdp)
    policy_evaluation.compiled(mdp, v, policy, 0.5)
    assert 0 < v[0] < 1e-100
    assert_allclose(v, list(map(float, values_of(mdp, policy, 0.5))), rtol=1e-11)


@planners
@pytest.mark.parametrize("rewards", [GOAL_PAYS, MOVES_COST], ids=["goal pays", "moves cost"])
@pytest.mark.parametrize(
    ("length", "gamma"), [(30, 0.5), (149, 0.9), (69, 0.8), (160, 0.9), (600, 0.9), (1200, 0.5)]
)
def test_a_corridor_is_always_walked_to_the_right(plan, rewards, length, gamma):
    policy, v = plan(corridor(length, **rewards), gamma)
    assert policy[:-1, RIGHT].tolist() == [1] * (length + 1)
    moves = np.arange(length + 1, 0, -1)
    true = gamma ** (moves - 1) if rewards is GOAL_PAYS else (gamma**moves - 1) / (1 - gamma)
    assert_allclose(v[:-1], true, rtol=1e-9, atol=1e-308)


@pytest.mark.parametrize("rewards", [GOAL_PAYS, MOVES_COST])
@pytest.mark.parametrize("epsilon", [0, 0.1])
@pytest.mark.parametrize("length", [30, 400])
def test_the_greedy_route_runs_the_length_of_a_corridor(rewards, epsilon, length):
    mdp = corridor(length, **rewards)
    assert greedy_route(mdp, best_epsilon_greedy(mdp, epsilon, 0.5)) == list(range(length + 2))


@planners
@pytest.mark.parametrize("rewards", [GOAL_PAYS, MOVES_COST])
def test_a_winding_maze_has_one_route(plan, rewards):
    mdp = Grid(winding_maze(19, 10), **rewards).mdp
    policy, _ = plan(mdp, 0.9)
    assert (policy.max(axis=1) == ~mdp.terminal).all()
    assert len(greedy_route(mdp, policy)) == 10 * 19 + 9


@planners
def test_two_long_stretches_with_different_costs(plan):
    policy, _ = plan(chain([2] * 150 + [1] * 150), 0.5)
    assert policy[:-1, 1].all() and not policy[:, 0].any()


@planners
def test_a_reward_in_common_does_not_hide_what_follows(plan):
    fork = {0: [Outcome(1, 1, 1)], 1: [Outcome(1, 2, 1)]}
    ends = [{0: [Outcome(1, 3, reward)]} for reward in (1e-30, 2e-30)]
    policy, _ = plan(make_mdp([fork, *ends, {}], start=0), 1)
    assert policy[0].tolist() == [0, 1]


@planners
@pytest.mark.parametrize(
    "build", [lambda: corridor(2500), lambda: chain([1, 1.5] * 100)], ids=["underflow", "rounding"]
)
def test_actions_that_doubles_cannot_tell_apart_are_refused(plan, build):
    with pytest.raises(InputError, match="cannot tell which action is best"):
        plan(build(), 0.5)


@given(
    st.lists(st.sampled_from([0, 1, 1.5, 2]), min_size=1, max_size=4),
    st.integers(1, 3),
    st.integers(1, 25),
    st.sampled_from([0.125, 0.5, 0.75]),
)
def test_whatever_the_costs_on_the_way_an_answer_is_right_or_refused(costs, run, repeats, gamma):
    mdp = chain(np.tile(np.repeat(costs, run), repeats))
    try:
        policy, _ = exactly(mdp, gamma)
    except InputError as refusal:
        assert "cannot tell" in str(refusal) and gamma ** len(mdp.terminal) < 1e-10
    else:
        assert_array_equal(policy > 0, judge(mdp, policy, gamma)[1])


@pytest.mark.parametrize("gamma", [0.5, 0.99, 1])
@pytest.mark.parametrize("plan", PLANNERS)
def test_a_symmetric_slippery_grid_keeps_its_ties(plan, gamma):
    side = 12
    rows = ["S" + "F" * (side - 1), *["F" * side] * (side - 2), "F" * (side - 1) + "G"]
    lake = gymnasium.make("FrozenLake-v1", desc=rows, reward_schedule=(-1, -1, -1))
    policy, _ = plan(from_gymnasium(lake), gamma)
    by_cell = policy[:-1].reshape(side, side, 4)  # left, down, right, up
    assert_array_equal(by_cell, by_cell.transpose(1, 0, 2)[:, :, ::-1])


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_a_theta_keeps_the_ties_of_a_symmetric_grid(unit):
    mdp = Grid("..G\n...\nS..", goal_reward=unit).mdp
    v = unit * random_table(9, 0)
    policy = policy_iteration(mdp, v, random_policy(mdp), 0.9, theta=1e-9 * unit)
    assert policy[[3, 4, 6, 7]].tolist() == [[0.5, 0.5, 0, 0]] * 4


def test_the_books_cliff_from_the_random_policy():
    mdp = cliff(12).mdp
    v, policy = mdp.state_table(), random_policy(mdp)
    policy_evaluation(mdp, v, policy, 1)
    assert_allclose(v, list(map(float, values_of(mdp, policy, 1))), rtol=1e-11)
    assert_array_equal(v, state_values(mdp, policy, 1))
    best = policy_iteration(mdp, v, policy, 1)
    assert (v[mdp.start], best[mdp.start, UP]) == (-13, 1)


@planners
def test_a_lock_that_a_random_walk_would_never_open(plan):
    lock = [{0: [Outcome(1, 0, -1)], 1: [Outcome(1, s + 1, -1)]} for s in range(200)]
    mdp = make_mdp([*lock, {}], start=0)
    assert plan(mdp, 1)[1][0] == -200
    with pytest.raises(InputError, match="cannot be computed"):
        state_values(mdp, random_policy(mdp), 1)


def test_among_tied_moves_the_greedy_route_is_one_that_ends():
    mdp = corridor(1)
    assert greedy_route(mdp, best_epsilon_greedy(mdp, 0, 1)) == [0, 1, 2]


def test_a_greedy_route_with_no_end_stops_where_it_comes_back():
    mdp = corridor(1)
    assert greedy_route(mdp, [[0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]]) == [0, 1, 0]


@pytest.mark.parametrize("method", [batch_td0, batch_mc])
@pytest.mark.parametrize("unit", [1e-12, 1, 1e40])
def test_a_batch_in_any_units(method, unit):
    mdp = strategies.corridor(*[0] * 40, unit)
    v = mdp.state_table(unit)
    method(v, through(mdp, range(42)), 0.5, 0.5)
    assert_allclose(v[:-1], unit * 0.5 ** np.arange(40, -1, -1), rtol=1e-11)


def test_a_batch_that_was_cut_off_borrows_the_estimate_where_it_stops():
    v = np.array([0.0, 8, 0])
    batch_td0(v, through(strategies.corridor(1, 0), [0, 1]), 0.5, 0.5)
    assert v.tolist() == [5, 8, 0]


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_variances_and_linear_weights_in_any_units(unit):
    mdp = house(-unit, -unit)
    # From the study, the number of moves has mean 5 and, by first steps, mean square 65.
    assert_allclose(return_variances(mdp, random_policy(mdp), 1)[2], 40 * unit**2)
    task, groups = (
        Prediction(mdp, random_policy(mdp), 1),
        from_rows([[1, 0], [1, 0], [0, 1], [0, 0]]),
    )
    assert_allclose(task.best_weights(groups), np.array([-59 / 7, -5]) * unit)
    assert_allclose(task.td_fixed_point(groups), np.array([-9, -5.5]) * unit)


def test_a_state_that_is_rarely_visited_still_gets_its_weight():
    mdp = make_mdp([{0: [Outcome(1e-20, 1, 0), Outcome(1, 2, 1)]}, {0: [Outcome(1, 2, 3)]}, {}], 0)
    task = Prediction(mdp, random_policy(mdp), 1)
    assert_allclose(task.mu, [1, 1e-20, 0])
    assert_allclose(task.best_weights(from_rows(np.eye(3))), [1, 3, 0])
