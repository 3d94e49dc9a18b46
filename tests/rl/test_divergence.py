"""Estimates that run away are an error in every algorithm, plain and compiled."""

import numpy as np
import pytest

from gen.errors import InputError
from gen.rl.divergence import Diverged
from gen.rl.episodes import recorded, through
from gen.rl.features import from_rows
from gen.rl.importance_sampling import per_decision_sampling
from gen.rl.linear import semi_gradient_td
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.monte_carlo import mc_prediction
from gen.rl.off_policy import off_policy_n_step_td
from gen.rl.policies import epsilon_greedy_policy, random_policy
from gen.rl.q_learning import q_learning
from gen.rl.td import td0
from gen.rl.traces import sarsa_lambda, td_lambda
from gen.rl.worlds import cliff
from tests.rl.strategies import corridor, wander

CLIFF = cliff(12).mdp
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
both_ways = pytest.mark.parametrize(
    "way", [lambda loop: loop, lambda loop: loop.compiled], ids=["plain", "compiled"]
)


def test_traces_and_ratios_diverge_on_the_cliff():
    episodes, behavior = wander(CLIFF, 0, 20), random_policy(CLIFF)
    with pytest.raises(Diverged, match="diverged; lower α or λ"):
        td_lambda.compiled(CLIFF.state_table(), episodes, 0.9, 0.5, 1)
    always_up = epsilon_greedy_policy(CLIFF, np.tile([1.0, 0, 0, 0], (48, 1)), 0)
    with pytest.raises(Diverged, match="diverged"):
        off_policy_n_step_td.compiled(CLIFF.state_table(), episodes, always_up, behavior, 4, 0.5, 1)


@both_ways
@pytest.mark.parametrize("unit", [1e-100, 1, 1e100])
def test_growth_is_an_error_in_any_units_and_before_overflow(way, unit):
    # Each update is w ← w + (r − 2w) · 2 = 2r − 3w, so w − r/2 triples and changes sign.
    mdp, w = corridor(unit), np.zeros(1)
    with pytest.raises(Diverged):
        way(semi_gradient_td)(w, from_rows([[2], [0]]), through(mdp, *[[0, 1]] * 40), 1, 1)
    assert w[0] == pytest.approx(-(3**40) / 2 * unit)


@both_ways
def test_control_stops_when_no_action_can_be_picked(way):
    mdp = cliff().mdp
    with pytest.raises(Diverged):
        way(sarsa_lambda)(mdp, mdp.action_table(), 100, 1, 1, 1, 0.5, rng=0)


@both_ways
def test_overflow_is_an_error_too(way):
    mdp = corridor(1e308, 1e308)
    with pytest.raises(Diverged):
        way(q_learning)(mdp, mdp.action_table(), 5, 1, 1, 0, rng=0)
    with pytest.raises(Diverged, match="too large"):
        way(mc_prediction)(mdp.state_table(), through(mdp, [0, 1, 2]), 1)


def test_the_error_is_bad_input_and_carries_what_the_run_returned():
    loop = make_mdp([{0: [Outcome(0.5, 0, 1), Outcome(0.5, 1, 1)]}, {}], start=0)
    with pytest.raises(InputError) as caught:
        td_lambda(loop.state_table(), through(loop, *[[0] * 10 + [1]] * 30), 1, 1, 1)
    assert caught.value.result.shape == (30, 2)


def test_large_rewards_and_large_ratios_are_not_divergence():
    mdp = corridor(1e200)
    assert td0(mdp.state_table(), through(mdp, [0, 1]), 1, 1).tolist() == [[1e200, 0]]
    stay = make_mdp([{0: [Outcome(0.5, 0, 0), Outcome(0.5, 1, 1)], 1: [Outcome(1, 1, 0)]}, {}], 0)
    episode = recorded(stay, [([0] * 60 + [1], [0] * 60, [0] * 59 + [1])])
    v = stay.state_table()
    per_decision_sampling(v, episode, [[1, 0], [0, 0]], random_policy(stay), 1)
    assert v[0] == 2**60
