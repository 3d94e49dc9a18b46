"""Estimates that run away are an error, whichever algorithm made them."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from gen.errors import InputError
from gen.rl.machinery.checks import TABLES
from gen.rl.solving.precision import largest

R = TypeVar("R")

# No run has the time to add up this many rewards, so only an unstable step size gets so far.
MAX_GROWTH = 1e12
_ESTIMATES = (*TABLES, "w", "averages")


class Diverged(InputError):
    """The tables hold what the run left in them. `result` is what it returned, if it finished."""

    def __init__(self, message: str, result: Any = None) -> None:
        super().__init__(message)
        self.result = result


def run_unless_it_diverges(loop: Callable[..., R], arguments: Mapping[str, Any]) -> R:
    tables = [arguments[name] for name in _ESTIMATES if name in arguments]
    if not tables:
        return loop(*arguments.values())
    before, result = max(map(largest, tables)), None
    try:
        result = loop(*arguments.values())
    except InputError:
        # A loop may trip over its own estimates first, as when no action is best among NaNs.
        if not _ran_away(tables, before, arguments):
            raise
    else:
        if not _ran_away(tables, before, arguments):
            return result
    raise Diverged(f"the estimates diverged; {_remedy(arguments)}", result)


def _ran_away(tables: list[Any], before: float, arguments: Mapping[str, Any]) -> bool:
    after = sum(map(largest, tables))
    if not math.isfinite(after):
        return True
    # Without a step size an estimate is a mean, and large importance ratios can make it any size.
    has_grown = "alpha" in arguments and after > MAX_GROWTH * before
    return has_grown and after > MAX_GROWTH * _largest_reward(arguments)


def _largest_reward(arguments: Mapping[str, Any]) -> float:
    if "episodes" in arguments:
        return largest(arguments["episodes"].rewards)
    if "mdp" not in arguments:
        return math.inf
    change = arguments.get("change")
    worlds = [arguments["mdp"], change.later] if change else [arguments["mdp"]]
    paid = max(largest(mdp.reward) + largest(mdp.noise) for mdp in worlds)
    return paid + float(arguments.get("kappa", 0))


def _remedy(arguments: Mapping[str, Any]) -> str:
    if "alpha" not in arguments:
        return "the returns are too large for floating-point numbers"
    if "replacing" in arguments and not arguments["replacing"]:
        return "lower α or λ, or use replacing traces"
    if "behavior" in arguments:
        return "lower α, or bring the behavior policy closer to the target"
    if "max_passes" in arguments:
        return "batch updating diverges unless α is below 1 / (visits to the most visited state)"
    return "lower α"
