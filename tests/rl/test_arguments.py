"""An argument works where its meaning is plain, and is otherwise refused with the reason."""

import math

import gymnasium
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gen.errors import InputError
from gen.rl.dynamic_programming import policy_evaluation, policy_iteration
from gen.rl.episodes import recorded, sample, through
from gen.rl.exact import best_epsilon_greedy, greedy_route, state_values
from gen.rl.grid import Grid
from gen.rl.linear_exact import Prediction
from gen.rl.mdp import Outcome, from_gymnasium, make_mdp, reset
from gen.rl.monte_carlo import mc_prediction
from gen.rl.policies import random_policy
from gen.rl.sarsa import sarsa
from gen.rl.td import td0
from gen.rl.worlds import house

ROW = Grid("S..G", move_reward=-1)
both_ways = pytest.mark.parametrize("run", [sarsa, sarsa.compiled], ids=["plain", "compiled"])


def learned(run, world=ROW.mdp, rng=0):
    q = ROW.mdp.action_table()
    run(world, q, 5, 0.5, 1, 0.1, rng)
    return q


def lottery(chances):
    return make_mdp([{0: [Outcome(p, 1, 1) for p in chances]}, {}], start=0)


@both_ways
def test_rng_may_be_a_seed_or_none_or_a_random_state(run):
    assert_array_equal(learned(run, rng=7), learned(run, rng=np.random.default_rng(7)))
    assert_array_equal(*(learned(run, rng=np.random.RandomState(7)) for _ in range(2)))
    assert learned(run, rng=None).any()


@both_ways
def test_a_grid_stands_for_its_world(run):
    assert_array_equal(learned(run, ROW), learned(run))
    assert greedy_route(ROW, best_epsilon_greedy(ROW, 0, 1)) == [0, 1, 2, 3]
    assert_array_equal(state_values(ROW, random_policy(ROW), 0), [-1, -1, -1, 0])


@both_ways
def test_a_read_only_table_is_refused_only_where_it_would_be_updated(run):
    q = ROW.mdp.action_table()
    q.flags.writeable = False
    with pytest.raises(InputError, match="read-only"):
        run(ROW.mdp, q, 5, 0.5, 1, 0.1, 0)
    assert greedy_route(ROW.mdp, q)[-1] == 3


def test_episodes_may_be_arrays():
    assert through(ROW.mdp, [0, 1], np.array([1, 2])).states.tolist() == [0, 1, 1, 2]
    trips = [([0, 1], [1], [-1]), (np.array([1, 2]), np.array([1]), np.array([-1.0]))]
    assert recorded(ROW.mdp, trips).states.tolist() == [0, 1, 1, 2]


def test_the_terminal_rows_of_a_policy_do_not_matter():
    mdp = house(-1, -1)
    with np.errstate(invalid="ignore"):
        policy = mdp.allowed / mdp.allowed.sum(1, keepdims=True)
    swept = mdp.state_table()
    policy_evaluation(mdp, swept, policy, 1)
    for v in (swept, state_values(mdp, policy, 1), Prediction(mdp, policy, 1).true_values):
        assert v.tolist() == [-9, -8, -5, 0]
    assert policy_iteration(mdp, swept, policy, 1)[-1].tolist() == [0, 0]


@pytest.mark.parametrize("picture", [["..G", "S#."], [list("..G"), list("S#.")], ". . G\nS # ."])
def test_a_picture_may_be_a_list_of_rows_or_evenly_spaced(picture):
    assert (Grid(picture).width, Grid(picture).kinds) == (3, "..GS#.")


@pytest.mark.parametrize(
    "chances",
    [
        [0.3333333] * 3,
        [math.exp(-4) * 4**k / math.factorial(k) for k in range(20)],
        np.full(10, 0.1, dtype=np.float32),
    ],
)
def test_probabilities_may_be_off_by_rounding(chances):
    assert state_values(lottery(chances), [[1], [0]], 1).tolist() == [1, 0]
    choice = make_mdp([{a: [Outcome(1, 1, 1)] for a in range(len(chances))}, {}], start=0)
    assert state_values(choice, [chances, chances], 1).tolist() == [1, 0]


def test_an_environment_loads_as_its_table_does():
    env = gymnasium.make("CliffWalking-v1")
    table = from_gymnasium(env.unwrapped.P, 36)
    for mdp in (from_gymnasium(env), from_gymnasium(env.unwrapped.P, env.reset())):
        for ours, theirs in zip(mdp, table, strict=True):
            assert_array_equal(ours, theirs)


def taxi(**options):
    (name,) = (name for name in gymnasium.registry if name.startswith("Taxi"))
    return gymnasium.make(name, **options)


def test_taxi_starts_in_any_of_300_states():
    mdp = from_gymnasium(taxi())
    assert_allclose(np.sort(mdp.start_distribution())[-301:], [0] + [1 / 300] * 300)
    q = best_epsilon_greedy(mdp, 0, 1)
    assert q.max(axis=1) @ mdp.start_distribution() == pytest.approx(7.93)  # the known optimum
    with pytest.raises(InputError, match="several starts"):
        greedy_route(mdp, q)
    assert greedy_route(mdp, q, start=1)[-1] == 500
    assert from_gymnasium(taxi(), start=1).start == 1


def test_starts_are_drawn_as_often_as_stated():
    mdp = make_mdp([{0: [Outcome(1, 2, r)]} for r in (0, 1)] + [{}], start={0: 0.2, 1: 0.8})
    plain, compiled = (
        run(mdp, mdp.action_table(), 4000, 1, 1, 0, 0).rewards for run in (sarsa, sarsa.compiled)
    )
    assert_array_equal(plain, compiled)
    sampled = sample(mdp, random_policy(mdp), 4000, 0).states[::2]
    assert_allclose([plain.mean(), sampled.mean()], 0.8, atol=0.026)  # four standard errors
    assert_allclose(Prediction(mdp, random_policy(mdp), 1).mu, [0.2, 0.8, 0])


def test_a_single_start_uses_no_random_number():
    assert reset(house(0, 0, start=1), rng=None) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: learned(sarsa, rng="seven"), "rng must be"),
        (lambda: learned(sarsa, rng=-1), "rng must be"),
        (lambda: learned(sarsa.compiled, world="S..G"), "mdp must come from"),
        (lambda: td0(np.zeros(4), [[0, 1]], 0.5, 1), "episodes must come from"),
        (lambda: mc_prediction(np.zeros(4), through(ROW, range(4)), 1, "no"), "True or False"),
        (lambda: state_values(ROW, "random", 1), "array of numbers"),
        (lambda: through(ROW.mdp, [9, 3]), "a state that the world lacks: 9"),
        (lambda: through(ROW.mdp, [-2, 3]), "a state that the world lacks: -2"),
        (lambda: through(ROW.mdp, 0, 1), "must be a list of states"),
        (lambda: recorded(ROW.mdp, [[0, 1]]), "three lists"),
        (lambda: Grid("#S  #\n#  G#"), "row 1 of the grid has blanks"),
        (lambda: Grid("S.G\n# #"), "row 2 of the grid has blanks"),
        (lambda: Grid(7), "must be text"),
        (lambda: Grid("SG", move_reward="-1"), "needs numbers"),
        (lambda: make_mdp([[Outcome(1, 1, 0)], {}], 0), "a dictionary for each state"),
        (lambda: make_mdp([{"left": [Outcome(1, 1, 0)]}, {}], 0), "numbered from 0"),
        (lambda: make_mdp([{0: [Outcome(1, 1, 0)]}, {}], {0: 0.5}), "sum to 0.5"),
        (lambda: lottery([0.33333] * 3), "sum to 0.99999, not 1"),
        (lambda: state_values(lottery([1]), [[0.99999], [0]], 1), "but to 0.99999"),
        (lambda: from_gymnasium(taxi(fickle_passenger=True)), "fickle passenger"),
        (lambda: from_gymnasium(taxi().unwrapped.P), "pass a start"),
        (lambda: from_gymnasium(gymnasium.make("Blackjack-v1")), "no table of transitions"),
        (lambda: from_gymnasium(gymnasium.wrappers.ClipReward(taxi(), 0, 1)), "ClipReward"),
        (lambda: from_gymnasium("FrozenLake-v1"), "needs an environment"),
    ],
)
def test_a_bad_argument_is_refused_with_the_reason(call, message):
    with pytest.raises(InputError, match=message):
        call()
