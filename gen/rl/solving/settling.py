"""What stands around the loops that repeat until values settle.

With a θ, a loop stops where its box says. But a small last change does not mean a small error, and
no θ suits both the values near a goal and those far from it. So without one, the loop gets close
and the equations are solved from there.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, ParamSpec, Protocol, TypeVar

import numpy as np

from gen.errors import InputError
from gen.rl.compiler import Algorithm
from gen.rl.episodes import Episodes
from gen.rl.exact import state_values
from gen.rl.machinery.arrays import Floats
from gen.rl.machinery.limits import PASSES_BEFORE_SOLVING
from gen.rl.mdp import MDP
from gen.rl.policies import evenly
from gen.rl.solving.bellman import Lookahead
from gen.rl.solving.chain import transitions
from gen.rl.solving.optimum import best_actions, check_that_a_best_exists
from gen.rl.solving.precision import ROUNDING, SMALLEST, largest, rounded
from gen.rl.solving.solvable import check_that_it_ends, endless_states

P = ParamSpec("P")
R = TypeVar("R")

EXACT = 0.0  # stands for a θ that was left out
_CLOSE = 1e-9  # the θ that is then used, as a share of the largest reward
_NEAR_TIE = 1e-7  # as a share of the actions' size


class NotSettled(InputError):
    """A loop used up its passes."""


def greedy_policy(mdp: MDP, v: Floats, gamma: float, theta: float) -> Floats:
    """Sweeps stop short of the truth, so actions that are nearly equal and within θ are tied."""
    gap, size = Lookahead.of(mdp, v, gamma).gaps(mdp.allowed)
    return evenly(gap <= np.clip(theta, ROUNDING * size, _NEAR_TIE * size))


def _close(*amounts: Floats) -> float:
    return max(_CLOSE * max(map(largest, amounts)), SMALLEST)


def _get_close(given: Mapping[str, Any], run: Callable[..., Any]) -> Any:
    """What the loop returns, or the number of its passes if it ran out of them."""
    passes = min(given["max_passes"], PASSES_BEFORE_SOLVING)
    with suppress(NotSettled):
        return run(theta=_close(given["mdp"].reward), max_passes=passes)
    return passes


def _check_the_policy(given: Mapping[str, Any]) -> None:
    if given["gamma"] == 1 and "policy" in given:
        check_that_it_ends(given["mdp"], transitions(given["mdp"], given["policy"]))


def _evaluating(given: Mapping[str, Any], run: Callable[..., Any]) -> Any:
    _check_the_policy(given)
    if given["theta"] != EXACT:
        return run()
    sweeps = _get_close(given, run)
    given["v"][:] = state_values(given["mdp"], given["policy"], given["gamma"])
    return sweeps


def _planning(given: Mapping[str, Any], run: Callable[..., Any]) -> Floats:
    mdp, v, gamma, theta = (given[name] for name in ("mdp", "v", "gamma", "theta"))
    if gamma == 1:
        check_that_a_best_exists(mdp)
    _check_the_policy(given)
    if theta == EXACT:
        _get_close(given, run)
    else:
        run()
    policy = greedy_policy(mdp, v, gamma, theta)
    # At γ = 1, a loop that costs nothing keeps any value that it is given, however wrong.
    if theta == EXACT or (gamma == 1 and endless_states(mdp, transitions(mdp, policy))):
        best = best_actions(mdp, gamma, hunch=policy > 0)
        v[:], policy = rounded(best.v, best.sizes), evenly(best.actions)
    return policy


def evaluator(loop: Callable[P, R]) -> Algorithm[P, R]:
    """An `@algorithm` that finds the values of its `policy`."""
    return Algorithm(loop, _evaluating)


def planner(loop: Callable[P, Floats]) -> Algorithm[P, Floats]:
    """An `@algorithm` that returns an optimal policy. At γ = 1, the best of those that end."""
    return Algorithm(loop, _planning)


class _Decorator(Protocol):
    def __call__(self, loop: Callable[P, R]) -> Algorithm[P, R]: ...


def then_solved(limit: Callable[[Floats, Episodes, float], None]) -> _Decorator:
    """An `@algorithm` that passes over a batch. `limit` sets V to where the passes lead."""

    def guard(given: Mapping[str, Any], run: Callable[..., Any]) -> Any:
        v, episodes = given["v"], given["episodes"]
        if given["theta"] != EXACT or not episodes.total:
            return run(theta=max(given["theta"], SMALLEST))
        passes = run(theta=_close(episodes.rewards, v[~episodes.terminal]))
        limit(v, episodes, given["gamma"])
        return passes

    def decorate(loop: Callable[P, R]) -> Algorithm[P, R]:
        return Algorithm(loop, guard)

    return decorate
