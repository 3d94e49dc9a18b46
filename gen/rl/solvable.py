"""Without discounting, values may not exist. These checks say so before any sweep is spent."""

from collections.abc import Callable, Mapping
from typing import Any, ParamSpec, TypeVar

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gen.errors import InputError
from gen.rl.arrays import Floats
from gen.rl.compiler import Algorithm
from gen.rl.mdp import MDP
from gen.rl.policies import random_policy

P = ParamSpec("P")
R = TypeVar("R")

_NO_GAIN = 1e-9  # a loop's reward per step, as a share of the largest reward


def transitions(mdp: MDP, policy: Floats) -> sparse.csc_array:
    """P_π: the probability of going from each state to each other in one step."""
    weight = np.asarray(policy)[:, :, np.newaxis] * mdp.probability
    possible, size = np.nonzero(weight), len(mdp.terminal)
    return sparse.csc_array(
        (weight[possible], (possible[0], mdp.next_state[possible])), shape=(size, size)
    )


def expected_rewards(mdp: MDP, policy: Floats) -> Floats:
    """r_π: the reward to expect from one step out of each state."""
    weight = np.asarray(policy)[:, :, np.newaxis] * mdp.probability
    rewards: Floats = (weight * mdp.reward).sum(axis=(1, 2))
    return rewards


def endless_states(mdp: MDP, moves: sparse.csc_array) -> list[int]:
    """The states from which these transitions have no chance of ending an episode."""
    ends = np.flatnonzero(mdp.terminal)
    distance = csgraph.dijkstra(moves.T, indices=ends, unweighted=True, min_only=True)
    return [int(s) for s in np.flatnonzero(np.isinf(distance))]


def check_that_it_ends(mdp: MDP, moves: sparse.csc_array) -> None:
    for s in endless_states(mdp, moves):
        raise InputError(
            f"the policy never ends an episode from state {s}, so it has no value at γ = 1; "
            "change the policy or use γ < 1"
        )


def check_that_a_best_exists(mdp: MDP) -> None:
    for s in endless_states(mdp, transitions(mdp, random_policy(mdp))):
        raise InputError(
            f"no policy ends an episode from state {s}, so it has no value at γ = 1; "
            "give it a way out or use γ < 1"
        )
    for s in _paying_loop(mdp):
        raise InputError(
            f"a loop through state {s} earns reward forever, so values grow without bound "
            "at γ = 1; change the rewards or use γ < 1"
        )


def _paying_loop(mdp: MDP) -> list[int]:
    """The states of the endless loop that pays most per step, if any loop pays."""
    may_end = ((mdp.probability > 0) & mdp.terminal[mdp.next_state]).any(axis=2)
    s, a = np.nonzero(mdp.allowed & ~may_end)
    reward = (mdp.probability * mdp.reward).sum(axis=2)[s, a]
    if not (reward > 0).any():
        return []
    from scipy.optimize import linprog  # Slow to import, and few worlds get this far.

    # Share out time among the pairs (s, a), so that each state is entered as often as it is left.
    size, pairs = len(mdp.terminal), np.arange(len(s))
    landings = (mdp.next_state[s, a].ravel(), pairs.repeat(mdp.probability.shape[2]))
    entered = sparse.csr_array((mdp.probability[s, a].ravel(), landings), shape=(size, len(s)))
    left = sparse.csr_array((np.ones(len(s)), (s, pairs)), shape=(size, len(s)))
    best = linprog(
        -reward / reward.max(),
        A_ub=np.ones((1, len(s))),
        b_ub=[1],
        A_eq=entered - left,
        b_eq=np.zeros(size),
    )
    return [int(state) for state in s[best.x > 0]] if best.success and -best.fun > _NO_GAIN else []


def _evaluating(given: Mapping[str, Any], run: Callable[[], Any]) -> Any:
    if given["gamma"] == 1 and "policy" in given:
        check_that_it_ends(given["mdp"], transitions(given["mdp"], given["policy"]))
    return run()


def _planning(given: Mapping[str, Any], run: Callable[[], Any]) -> Any:
    if given["gamma"] < 1:
        return run()
    check_that_a_best_exists(given["mdp"])
    policy = _evaluating(given, run)
    _check_the_answer(given["mdp"], policy)
    return policy


def _check_the_answer(mdp: MDP, policy: Floats) -> None:
    """A loop that costs nothing satisfies the Bellman equations with any value, however wrong."""
    for s in endless_states(mdp, transitions(mdp, policy)):
        raise InputError(
            f"the values settled on a policy that never ends an episode from state {s}; "
            "start V lower, make θ smaller or use γ < 1"
        )


def evaluator(loop: Callable[P, R]) -> Algorithm[P, R]:
    """An `@algorithm` that finds the values of its `policy`."""
    return Algorithm(loop, _evaluating)


def planner(loop: Callable[P, Floats]) -> Algorithm[P, Floats]:
    """An `@algorithm` that returns an optimal policy. At γ = 1, the best of those that end."""
    return Algorithm(loop, _planning)
