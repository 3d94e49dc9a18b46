"""At γ = 1, a problem without an answer is refused, and one with an answer is not."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gen.errors import InputError
from gen.rl.dynamic_programming import policy_evaluation, policy_iteration, value_iteration
from gen.rl.exact import best_epsilon_greedy, state_values
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.policies import random_policy
from gen.rl.recording import recording
from gen.rl.worlds import cookie_grid, house

RUNAWAY = np.array([[0.0, 1], [1, 0], [0, 1], [0, 0]])


def by_policies(mdp, gamma=1):
    v = mdp.state_table()
    policy_iteration(mdp, v, random_policy(mdp), gamma)
    return v


def by_values(mdp, gamma=1):
    v = mdp.state_table()
    value_iteration(mdp, v, gamma)
    return v


def exactly(mdp, gamma=1):
    return best_epsilon_greedy(mdp, 0, gamma).max(axis=1)


solvers = pytest.mark.parametrize("solve", [by_policies, by_values, exactly])


def ring(*rewards):
    """From each state, go on around the ring for its reward, or leave for nothing."""
    size = len(rewards)
    states = [
        {0: [Outcome(1, (s + 1) % size, r)], 1: [Outcome(1, size, 0)]}
        for s, r in enumerate(rewards)
    ]
    return make_mdp([*states, {}], start=0)


@pytest.mark.parametrize("algorithm", [policy_evaluation, policy_iteration])
def test_an_endless_policy_is_refused_before_any_sweep(algorithm):
    with recording() as moments, pytest.raises(InputError, match=r"never ends .* from state 0"):
        algorithm(house(-1, -1), np.zeros(4), RUNAWAY, 1)
    assert moments == []


def test_compiled_runs_and_exact_values_refuse_it_too():
    with pytest.raises(InputError, match="never ends"):
        policy_evaluation.compiled(house(-1, -1), np.zeros(4), RUNAWAY, 1)
    with pytest.raises(InputError, match="never ends"):
        state_values(house(-1, -1), RUNAWAY, 1)


def test_a_discount_gives_an_endless_policy_a_value():
    v = np.zeros(4)
    policy_evaluation(house(-1, -1), v, RUNAWAY, 0.5)
    assert_allclose(v, [-2, -2, -1, 0])


@solvers
@pytest.mark.parametrize("rewards", [(1,), (-1, -1, 2.001), (1e-12, 0)])
def test_a_loop_that_pays_is_refused_before_any_sweep(solve, rewards):
    with recording() as moments, pytest.raises(InputError, match="grow without bound"):
        solve(ring(*rewards))
    assert moments == []


@solvers
def test_a_loop_that_pays_only_on_average_is_refused(solve):
    gamble = [Outcome(0.75, 0, 1), Outcome(0.25, 1, 0)]
    mdp = make_mdp([{0: gamble, 1: [Outcome(1, 2, 0)]}, {0: [Outcome(1, 0, -2)]}, {}], start=0)
    with pytest.raises(InputError, match="loop through state 0"):
        solve(mdp)


@solvers
def test_a_loop_that_loses_is_solved_though_part_of_it_pays(solve):
    assert_allclose(solve(ring(2, -3)), [2, 0, 0], atol=1e-7)


@solvers
def test_a_discount_bounds_a_loop_that_pays(solve):
    assert_allclose(solve(ring(1), gamma=0.5), [2, 0], atol=1e-7)


@pytest.mark.parametrize("solve", [by_values, exactly])
@pytest.mark.parametrize("elsewhere", [{}, {0: [Outcome(1, 1, 0)]}])
def test_a_state_with_no_way_out_is_refused(solve, elsewhere):
    with pytest.raises(InputError, match="no policy ends an episode from state 0"):
        solve(make_mdp([{0: [Outcome(1, 0, -1)]}, elsewhere], start=0))


@pytest.mark.parametrize("options", [{}, {"theta": 1e-6}])
def test_a_free_loop_cannot_keep_a_wrong_start_alive(options):
    mdp = cookie_grid().mdp
    v = mdp.state_table(5)
    value_iteration(mdp, v, 1, **options)
    assert_allclose(v, ~mdp.terminal)


@solvers
def test_the_way_out_of_a_free_loop_is_taken_though_it_costs(solve):
    mdp = make_mdp([{0: [Outcome(1, 0, 0)], 1: [Outcome(1, 1, -1)]}, {}], start=0)
    assert solve(mdp).tolist() == [-1, 0]


@solvers
def test_a_loop_whose_rewards_cancel_is_solved(solve):
    assert_allclose(solve(ring(0.1, 0.2, -0.3)), [0.3, 0.2, 0, 0], atol=1e-15)


@solvers
def test_a_loop_that_pays_little_is_refused_beside_one_that_loses_much(solve):
    loops = [
        {0: [Outcome(1, 0, 1e-12)], 1: [Outcome(1, 3, 0)]},
        {0: [Outcome(1, 2, 1)], 1: [Outcome(1, 3, 0)]},
        {0: [Outcome(1, 1, -2)]},
    ]
    with pytest.raises(InputError, match="loop through state 0"):
        solve(make_mdp([*loops, {}], start=0))


@solvers
def test_a_corner_that_loops_on_itself_is_told_to_have_no_actions(solve):
    corner = make_mdp([{0: [Outcome(1, 1, -1)]}, {0: [Outcome(1, 1, 0)]}], start=0)
    with pytest.raises(InputError, match=r"state 1, .* a terminal state has no actions"):
        solve(corner)
