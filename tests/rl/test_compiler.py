"""Checked arguments, recording, and agreement between the plain and the compiled loop."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_equal

from gen.errors import InputError
from gen.rl import recording as recorder
from gen.rl.batch import batch_mc, batch_td0
from gen.rl.episodes import sample
from gen.rl.n_step import n_step_sarsa, n_step_td
from gen.rl.off_policy import off_policy_n_step_sarsa, off_policy_n_step_td
from gen.rl.policies import epsilon_greedy_policy, random_policy
from gen.rl.sarsa import sarsa
from gen.rl.script import Script
from gen.rl.td import td0
from gen.rl.worlds import house
from tests.rl.strategies import random_table, seeds, wander, worlds

HOUSE = house(-1, -1)
CALLS = {
    sample: "mdp behavior episode_count rng",
    td0: "v episodes alpha gamma",
    batch_td0: "v episodes alpha gamma theta",
    batch_mc: "v episodes alpha gamma theta",
    sarsa: "mdp q episode_count alpha gamma epsilon rng",
    n_step_td: "v episodes n alpha gamma",
    n_step_sarsa: "mdp q episode_count n alpha gamma epsilon rng expected",
    off_policy_n_step_td: "v episodes target behavior n alpha gamma",
    off_policy_n_step_sarsa: "q episodes target behavior n alpha gamma",
}


def arguments(algorithm, mdp, seed, **changes):
    q = random_table(mdp.allowed.shape, seed)
    known = {
        "mdp": mdp,
        "v": random_table(len(mdp.terminal), seed),
        "q": q,
        "episodes": wander(mdp, seed),
        "target": epsilon_greedy_policy(mdp, q, 0.5),
        "behavior": random_policy(mdp),
        "rng": np.random.default_rng(seed),
        "expected": seed % 2 == 0,
    }
    known |= {"episode_count": 5, "n": 3, "alpha": 0.03, "gamma": 0.9, "epsilon": 0.2, "theta": 0.1}
    return [(known | changes)[name] for name in CALLS[algorithm].split()]


@pytest.mark.parametrize("algorithm", CALLS, ids=lambda each: each.__name__)
@given(worlds(), seeds)
def test_compiled_and_plain_runs_agree_to_the_bit(algorithm, mdp, seed):
    results = []
    for run in (algorithm, algorithm.compiled):
        given_to_it = arguments(algorithm, mdp, seed)
        results.append([run(*given_to_it), *(x for x in given_to_it if isinstance(x, np.ndarray))])
    assert_equal(*results)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        *(("alpha", x, r"α \(alpha\) must be in \(0, 1\]") for x in (0, -0.1, 1.1, np.nan)),
        *(("gamma", x, r"γ \(gamma\) must be in \[0, 1\]") for x in (-0.1, 1.01)),
        *(("epsilon", x, r"ε \(epsilon\) must be in \[0, 1\]") for x in (-0.1, 2)),
        *(("n", x, "must be from 1 to") for x in (0, -3, 10**12)),
        ("n", 2.5, "whole number"),
        ("alpha", "0.5", "must be a number"),
        ("v", np.zeros(4, dtype=int), "array of floats"),
        ("q", np.zeros((3, 2)), r"shape \(4, 2\)"),
        ("q", np.full((4, 2), np.inf), "not finite"),
        ("target", np.full((4, 2), 0.4), "do not sum to 1"),
        ("target", np.full((4, 2), 0.5), "an action that it lacks"),
    ],
)
def test_every_algorithm_refuses_a_bad_argument(name, value, message):
    users = [algorithm for algorithm, names in CALLS.items() if name in names.split()]
    assert users
    for algorithm in users:
        for run in (algorithm, algorithm.compiled):
            with pytest.raises(InputError, match=message):
                run(*arguments(algorithm, HOUSE, 0, **{name: value}))


def test_a_script_is_not_silently_ignored_by_a_compiled_run():
    with pytest.raises(InputError, match="Script"):
        sarsa.compiled(*arguments(sarsa, HOUSE, 0, rng=Script([1])))


def test_a_recording_has_a_limit(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_MOMENTS", 10)
    with pytest.raises(InputError, match="limit of 10 moments"), recorder.recording():
        td0(*arguments(td0, HOUSE, 0))
