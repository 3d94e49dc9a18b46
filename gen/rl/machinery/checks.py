"""What each parameter may be. A name means the same thing in every algorithm."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

import numpy as np

from gen.errors import InputError
from gen.rl.features import Features
from gen.rl.machinery.arrays import Bools, Floats
from gen.rl.machinery.limits import MAX_EPISODE_STEPS
from gen.rl.solving.precision import ROUNDING, TYPED_PROBABILITY, largest, summing_to_one

P = ParamSpec("P")
R = TypeVar("R")

# name: (symbol, type, test, the test in words)
RANGES: dict[str, tuple[str, type, Callable[[Any], bool], str]] = {
    "alpha": ("α", float, lambda x: 0 < x <= 1, "in (0, 1]"),
    "gamma": ("γ", float, lambda x: 0 <= x <= 1, "in [0, 1]"),
    "epsilon": ("ε", float, lambda x: 0 <= x <= 1, "in [0, 1]"),
    "lam": ("λ", float, lambda x: 0 <= x <= 1, "in [0, 1]"),
    "kappa": ("κ", float, lambda x: 0 <= x < np.inf, "0 or more"),
    "theta": ("θ", float, lambda x: 0 < x < np.inf, "above 0"),
    "n": (
        "the number of steps",
        int,
        lambda x: 1 <= x <= MAX_EPISODE_STEPS,
        f"from 1 to {MAX_EPISODE_STEPS:,}",
    ),
    "episode_count": ("the number of episodes", int, lambda x: x >= 1, "1 or more"),
    "planning_steps": ("the number of planning steps", int, lambda x: x >= 0, "0 or more"),
    "max_passes": ("the number of passes", int, lambda x: x >= 1, "1 or more"),
}
# name: whether it has an entry per action as well as per state
TABLES = {"v": False, "q": True, "q1": True, "q2": True}
POLICIES = ("policy", "target", "behavior")
SWITCHES = ("expected", "first_visit", "replacing")
# name: (a field that tells the type, where to get one). Their modules import this one.
RECORDS = {
    "mdp": ("next_state", "`make_mdp`, `from_gymnasium` or a `Grid`"),
    "later": ("next_state", "`make_mdp`, `from_gymnasium` or a `Grid`"),
    "episodes": ("bounds", "`sample`, `through` or `recorded`"),
    "averages": ("ordinary", "`new_averages`"),
    "change": ("later", "`make_change`"),
}


def checked(arguments: Mapping[str, Any], updates_tables: bool = False) -> dict[str, Any]:
    """Return the arguments of a function, each in its one type, or refuse them."""
    result = dict(arguments)
    for name in RECORDS.keys() & arguments.keys():
        result[name] = _record(name, arguments[name])
    world: Any = result.get("mdp", result.get("episodes"))
    for name, value in arguments.items():
        if name in RANGES:
            result[name] = _number(name, value)
        elif name in TABLES:
            shape = world.allowed.shape[: 1 + TABLES[name]] if world else np.shape(value)
            result[name] = _table(name, value, shape, updates_tables)
        elif name in POLICIES and world:
            result[name] = _policy(name, value, world.allowed, world.terminal)
        elif name in SWITCHES:
            result[name] = _switch(name, value)
        elif name == "rng":
            result[name] = _generator(value)
    if "behavior" in result and "target" in result:
        _check_coverage(result["target"], result["behavior"], world.terminal)
    if "features" in result:
        _check_features(result["features"], len(world.terminal))
        if "w" in result:
            result["w"] = _table("w", result["w"], (result["features"].d,), updates_tables)
    return result


def check(**arguments: Any) -> None:
    checked(arguments)


def checking(function: Callable[P, R]) -> Callable[P, R]:
    """Give a function that changes no table the same checks as an algorithm."""
    signature = inspect.signature(function)

    @wraps(function)
    def with_checks(*args: P.args, **kwargs: P.kwargs) -> R:
        call = signature.bind(*args, **kwargs)
        call.arguments.update(checked(call.arguments))
        return function(*call.args, **call.kwargs)

    return with_checks


def _record(name: str, given: Any) -> Any:
    field, source = RECORDS[name]
    value = getattr(given, "mdp", given)  # A grid stands for its world.
    if not hasattr(value, field) and not (name == "change" and value is None):
        raise InputError(f"{name} must come from {source}; it is of type {type(given).__name__}")
    return value


def _switch(name: str, value: Any) -> bool:
    if not isinstance(value, (int, np.bool_, Integral)) or value not in (0, 1):
        raise InputError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def _generator(given: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(given)
    except (TypeError, ValueError):
        raise InputError(
            f"rng must be a NumPy generator or a seed of 0 or more, not {given!r}"
        ) from None


def _number(name: str, value: Any) -> Any:
    symbol, kind, holds, words = RANGES[name]
    if not isinstance(value, (int, Integral) if kind is int else (float, Real)):
        wanted = "a whole number" if kind is int else "a number"
        raise InputError(f"{symbol} ({name}) must be {wanted}, not {value!r}")
    if not holds(value):
        raise InputError(f"{symbol} ({name}) must be {words}, not {value}")
    return kind(value)


def _floats(name: str, given: Any) -> Floats:
    try:
        return np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be an array of numbers") from None


def _table(name: str, given: Any, shape: tuple[int, ...], is_updated: bool) -> Floats:
    # A list or an integer array would lose the updates.
    table = given if is_updated else _floats(name, given)
    if not isinstance(table, np.ndarray) or table.dtype != np.float64 or table.shape != shape:
        raise InputError(f"{name} must be a NumPy array of floats with shape {shape}")
    if is_updated and not table.flags.writeable:
        raise InputError(f"{name} is updated in place, but it is read-only; pass a copy")
    if not largest(table) < np.inf:
        raise InputError(f"{name} holds a value that is not finite")
    return table


def _policy(name: str, given: Any, allowed: Bools, terminal: Bools) -> Floats:
    policy = _floats(name, given)
    if policy.shape != allowed.shape:
        raise InputError(f"{name} must have shape {allowed.shape}, not {policy.shape}")
    policy = np.where(terminal[:, np.newaxis], 0.0, policy)
    missing = np.abs(policy.sum(axis=1) - ~terminal)
    is_possible = policy == np.abs(policy) * allowed
    if is_possible.all() and missing.max() <= ROUNDING:
        return policy
    for s in np.flatnonzero(~(is_possible.all(axis=1) & (missing <= TYPED_PROBABILITY))):
        faults = {
            "include a negative one": (policy[s] < 0).any(),
            f"do not sum to 1 but to {policy[s].sum():.10g}": not missing[s] <= TYPED_PROBABILITY,
        }
        fault = next(filter(faults.get, faults), "include an action that it lacks")
        raise InputError(f"the {name} probabilities in state {s} {fault}: {policy[s].tolist()}")
    return summing_to_one(policy)


def _check_coverage(target: Floats, behavior: Floats, terminal: Bools) -> None:
    for s, a in np.argwhere((target > 0) & (behavior == 0) & ~terminal[:, np.newaxis]):
        raise InputError(
            f"the behavior policy never takes action {a} in state {s}, which the target policy does"
        )


def _check_features(features: Any, state_count: int) -> None:
    if not isinstance(features, Features):
        raise InputError("features must come from `from_rows`, `aggregation` or `tile_coding`")
    if len(features.active) != state_count:
        raise InputError(
            f"the features describe {len(features.active)} states, but the world has {state_count}"
        )
