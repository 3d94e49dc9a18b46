from itertools import product

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

from gen.errors import InputError
from gen.rl.episodes import recorded, through
from gen.rl.exact import state_values
from gen.rl.importance_sampling import importance_sampling, new_averages, per_decision_sampling
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.monte_carlo import mc_prediction
from gen.rl.policies import random_policy
from gen.rl.worlds import drive_home, house
from tests.rl.off_policy_cases import HOUSE, MOSTLY_FORWARD, WANDER, any_policy
from tests.rl.strategies import corridor, gammas, seeds, wander, worlds


def estimates(mdp, episodes, target, behavior, gamma):
    """The ordinary, weighted and per-decision tables after each episode."""
    both = importance_sampling(new_averages(mdp), episodes, target, behavior, gamma)
    return *both, per_decision_sampling(mdp.state_table(), episodes, target, behavior, gamma)


def test_three_moves_by_hand():
    trip = through(HOUSE, [0, 1, 2, 3])
    ordinary, weighted, per_decision = estimates(HOUSE, trip, MOSTLY_FORWARD, WANDER, 0.5)
    assert_allclose(weighted, [[-1.75, -1.5, -1, 0]])
    assert_allclose(ordinary, [[2.25 * -1.75, 2.25 * -1.5, 1.5 * -1, 0]])
    assert_allclose(per_decision, [[-1 - 0.5 * 1.5 - 0.25 * 2.25, -1.5 - 0.5 * 2.25, -1.5, 0]])


def test_ratios_and_first_visits_stop_at_the_end_of_an_episode():
    # From the study: a ratio of 0.5 · 1.5 · 1.5 and a return of −3, and then 1.5 and −1.
    trips = through(HOUSE, [2, 1, 2, 3], [2, 3])
    ordinary, weighted, per_decision = estimates(HOUSE, trips, MOSTLY_FORWARD, WANDER, 1)
    assert_allclose(ordinary[:, 2], [-3.375, (-3.375 - 1.5) / 2])
    assert_allclose(weighted[:, 2], [-3, (-3.375 - 1.5) / (1.125 + 1.5)])
    assert_allclose(per_decision[:, 2], [-0.5 - 0.75 - 1.125, (-2.375 - 1.5) / 2])
    assert_allclose(ordinary[:, 1], [-4.5, -4.5])


def test_a_ratio_of_zero_counts_in_the_ordinary_mean_only():
    trips = through(HOUSE, [0, 1, 0, 1, 2, 3], [0, 1, 2, 3], [0, 1, 2, 1, 2, 3])
    ordinary, weighted, _ = estimates(HOUSE, trips, drive_home(HOUSE), WANDER, 1)
    assert_allclose(ordinary[:, 0], [0, -6, -4])
    assert_allclose(weighted[:, 0], [0, -3, -3])


def test_a_first_visit_is_not_the_last_or_every_visit():
    for history in estimates(HOUSE, through(HOUSE, [1, 2, 1, 2, 3]), WANDER, WANDER, 1):
        assert_allclose(history[-1, 1:3], [-4, -3])


def test_the_discount_exponent():
    mdp = corridor(*[0] * 7, 1)
    policy = random_policy(mdp)
    for history in estimates(mdp, through(mdp, range(9)), policy, policy, 0.9):
        assert history[-1, 0] == pytest.approx(0.4782969)


def test_terminal_entries_are_not_trusted():
    trip, averages, v = through(HOUSE, [2, 3]), new_averages(HOUSE), HOUSE.state_table(10)
    averages.ordinary[:] = averages.weighted[:] = 10
    importance_sampling(averages, trip, WANDER, WANDER, 1)
    per_decision_sampling(v, trip, WANDER, WANDER, 1)
    for table in (averages.ordinary, averages.weighted, v):
        assert_allclose(table, [10, 10, -1, 0])


@given(worlds(), seeds, gammas)
def test_on_policy_they_are_monte_carlo(mdp, seed, gamma):
    episodes, policy = wander(mdp, seed), random_policy(mdp)
    expected = mc_prediction(mdp.state_table(), episodes, gamma)
    for history in estimates(mdp, episodes, policy, policy, gamma):
        assert_allclose(history, expected, atol=1e-12)


@given(seeds, gammas)
def test_ordinary_and_per_decision_are_exactly_unbiased(seed, gamma):
    rewards = np.random.default_rng(seed).normal(size=(3, 2))
    states = [{a: [Outcome(1, s + 1, rewards[s, a])] for a in (0, 1)} for s in range(3)]
    mdp = make_mdp([*states, {}], start=0)
    target, behavior = any_policy(mdp, seed), any_policy(mdp, seed + 1)
    means = np.zeros(3)
    for actions in product((0, 1), repeat=3):
        trip = recorded(mdp, [(range(4), actions, rewards[range(3), actions])])
        found = np.array(estimates(mdp, trip, target, behavior, gamma))[:, 0, 0]
        means += behavior[range(3), actions].prod() * found
    assert_allclose(means[[0, 2]], state_values(mdp, np.nan_to_num(target), gamma)[0], atol=1e-9)


@given(worlds(), seeds, gammas)
def test_the_weighted_estimate_stays_among_the_returns(mdp, seed, gamma):
    episodes = wander(mdp, seed)
    returns = [np.polyval(trip.r[:0:-1], gamma) for trip in episodes.each()]
    _, weighted, _ = estimates(mdp, episodes, any_policy(mdp, seed), random_policy(mdp), gamma)
    assert min(returns) - 1e-9 <= weighted[-1, 0] <= max(returns) + 1e-9


def test_per_decision_changes_nothing_if_only_the_last_move_pays():
    mdp = house(0, 10)
    ordinary, _, per_decision = estimates(mdp, wander(mdp, 0, 20), MOSTLY_FORWARD, WANDER, 0.9)
    assert_allclose(per_decision, ordinary)


def test_averages_carry_over_from_one_call_to_the_next():
    routes = [[0, 1, 2, 1, 2, 3], [0, 1, 2, 3], [1, 0, 1, 2, 3]]
    at_once, in_parts = new_averages(HOUSE), new_averages(HOUSE)
    importance_sampling(at_once, through(HOUSE, *routes), MOSTLY_FORWARD, WANDER, 0.9)
    for route in routes:
        importance_sampling(in_parts, through(HOUSE, route), MOSTLY_FORWARD, WANDER, 0.9)
    assert_array_equal(in_parts, at_once)


METHODS = pytest.mark.parametrize(
    ("method", "new_table"),
    [(importance_sampling, new_averages), (per_decision_sampling, lambda mdp: mdp.state_table())],
    ids=["whole", "per-decision"],
)


@METHODS
def test_compiled_equals_plain(method, new_table):
    arguments = (wander(HOUSE, 0, 30), any_policy(HOUSE, 0), WANDER, 0.9)
    compiled = method.compiled(new_table(HOUSE), *arguments)
    assert_array_equal(compiled, method(new_table(HOUSE), *arguments))


@METHODS
@pytest.mark.parametrize(
    ("route", "target", "behavior", "gamma", "message"),
    [
        ([0, 1, 2], WANDER, WANDER, 1, "cut off"),
        ([0, 1, 2, 3], WANDER, drive_home(HOUSE), 1, "never takes action 0 in state 1"),
        ([1, 0, 1, 2, 3], drive_home(HOUSE), drive_home(HOUSE), 1, "an episode takes an action"),
        ([0, 1, 2, 3], WANDER / 2, WANDER, 1, "do not sum to 1"),
        ([0, 1, 2, 3], WANDER, WANDER, 1.5, "gamma"),
    ],
)
def test_bad_input(method, new_table, route, target, behavior, gamma, message):
    with pytest.raises(InputError, match=message):
        method(new_table(HOUSE), through(HOUSE, route), target, behavior, gamma)


@METHODS
def test_tables_from_another_world_are_refused(method, new_table):
    with pytest.raises(InputError, match="must"):
        method(new_table(corridor(1)), through(HOUSE, [2, 3]), WANDER, WANDER, 1)
