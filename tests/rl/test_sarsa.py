import numpy as np
import pytest
from numpy.testing import assert_allclose

from gen.errors import InputError
from gen.rl.exact import best_epsilon_greedy, greedy_route, return_variances, state_values
from gen.rl.grid import RIGHT, UP, Grid
from gen.rl.policies import random_policy
from gen.rl.recording import at_line, recording
from gen.rl.sarsa import sarsa
from gen.rl.script import Script
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN, cliff, cookie_grid, house, random_walk
from tests.rl.strategies import corridor

CLIFF = cliff()
A2 = CLIFF.state("A2")


def test_a_terminal_state_lends_nothing():
    q = np.array([[2.0], [10]])
    sarsa(corridor(1), q, 1, 0.5, 0.9, 0.1, np.random.default_rng(0))
    assert q[0, 0] == 1.5


def test_two_episodes_by_hand():
    q = np.zeros((3, 1))
    log = sarsa(corridor(2, 4), q, 2, 0.5, 0.5, 0.1, np.random.default_rng(0))
    assert (q[:, 0].tolist(), log.rewards.tolist(), log.steps.tolist()) == (
        [2, 3, 0],
        [6, 6],
        [2, 2],
    )


@pytest.mark.parametrize(
    ("start", "moves", "value"), [(HALLWAY, [BACK], -0.5), (KITCHEN, [FORWARD, BACK], -0.75)]
)
def test_the_first_turn_back(start, moves, value):
    mdp = house(-1, -1, start)
    with recording() as moments:
        sarsa(mdp, mdp.action_table(), 1, 0.5, 1, 0, Script(moves))
    assert at_line(moments, "update")[len(moves) - 1].q[HALLWAY, BACK] == value


def test_a_goal_out_of_reach_stops_with_an_error():
    mdp = Grid("S.#G", move_reward=-1).mdp
    with pytest.raises(InputError, match="limit of 1,000,000 steps"):
        sarsa.compiled(mdp, mdp.action_table(), 1, 0.5, 1, 0.1, np.random.default_rng(0))


def test_exact_values_of_the_shared_worlds():
    def wandering(mdp, gamma):
        return state_values(mdp, random_policy(mdp), gamma)

    assert_allclose(wandering(house(-1, -1), 1), [-9, -8, -5, 0])
    assert_allclose(wandering(random_walk(5, 0), 1)[1:-1], np.arange(1, 6) / 6)
    cookie = [0.3116, 0.5126, 0, 0.2492, 0.3428, 0.5126, 0.2039, 0.2492, 0.3116]
    assert_allclose(wandering(cookie_grid().mdp, 0.9), cookie, atol=5e-5)


def test_the_variance_of_a_return():
    # A trip is 1 + 2k moves, k geometric with mean 4 and variance 12.
    assert return_variances(house(-1, -1), random_policy(house(-1, -1)), 1)[KITCHEN] == 48
    coin = random_walk(1, -1)
    assert return_variances(coin, random_policy(coin), 0.5)[1] == 1


def test_a_policy_that_never_ends_has_no_value_without_discounting():
    shuttle = np.array([[0, 1], [1, 0], [1, 0], [0, 0]])
    assert_allclose(state_values(house(-1, -1), shuttle, 0.5)[:3], -2)
    with pytest.raises(InputError, match="never ends"):
        state_values(house(-1, -1), shuttle, 1)


def test_the_best_epsilon_greedy_values():
    q = best_epsilon_greedy(CLIFF.mdp, 0.1, 1)
    assert_allclose(q[A2], [-9.386133, -12.010043, -14.363434, -10.606677], atol=1e-6)


@pytest.mark.parametrize(
    ("epsilon", "moves"), [(0, 7), (0.019, 7), (0.02, 9), (0.26, 9), (0.261, 11)]
)
def test_the_best_route_moves_away_from_the_edge(epsilon, moves):
    assert len(greedy_route(CLIFF.mdp, best_epsilon_greedy(CLIFF.mdp, epsilon, 1))) == moves + 1


def test_sampled_sarsa_approaches_the_exact_values():
    q, rng, seen = CLIFF.mdp.action_table(), np.random.default_rng(0), []
    for _ in range(2_000):
        sarsa.compiled(CLIFF.mdp, q, 1_000, 0.002, 1, 0.1, rng)
        seen.append(q[A2].copy())
    mean = np.mean(seen[1_000:], axis=0)
    assert mean[UP] == pytest.approx(-9.386, abs=0.06)
    assert mean[RIGHT] == pytest.approx(-12.01, abs=0.4)
