"""What each parameter may be. A name means the same thing in every algorithm."""

from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from gen.errors import InputError
from gen.rl.arrays import Bools, Floats
from gen.rl.features import Features
from gen.rl.limits import MAX_EPISODE_STEPS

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
}
# name: whether it has an entry per action as well as per state
TABLES = {"v": False, "q": True, "q1": True, "q2": True}
POLICIES = ("policy", "target", "behavior")


def checked(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Return the arguments of an algorithm, with each number in its one type, or refuse them."""
    world: Any = arguments.get("mdp", arguments.get("episodes"))
    result = dict(arguments)
    for name, value in arguments.items():
        if name in RANGES:
            result[name] = _number(name, value)
        elif name in TABLES:
            _check_table(name, value, world.allowed.shape[: 1 + TABLES[name]])
        elif name in POLICIES:
            result[name] = _policy(name, value, world.allowed, world.terminal)
    if "behavior" in result:
        _check_coverage(result["target"], result["behavior"], world.terminal)
    if "features" in result:
        _check_features(result["features"], len(world.terminal))
        if "w" in result:
            _check_table("w", result["w"], (result["features"].d,))
    return result


def check(**arguments: Any) -> None:
    checked(arguments)


def _number(name: str, value: Any) -> Any:
    symbol, kind, holds, words = RANGES[name]
    if not isinstance(value, (int, Integral) if kind is int else (float, Real)):
        wanted = "a whole number" if kind is int else "a number"
        raise InputError(f"{symbol} ({name}) must be {wanted}, not {value!r}")
    if not holds(value):
        raise InputError(f"{symbol} ({name}) must be {words}, not {value}")
    return kind(value)


def _check_table(name: str, table: Any, shape: tuple[int, ...]) -> None:
    # Tables are updated in place, so a list or an integer array would lose the updates.
    if not isinstance(table, np.ndarray) or table.dtype != np.float64 or table.shape != shape:
        raise InputError(f"{name} must be a NumPy array of floats with shape {shape}")
    if not np.isfinite(table).all():
        raise InputError(f"{name} holds a value that is not finite")


def _policy(name: str, given: Any, allowed: Bools, terminal: Bools) -> Floats:
    policy = np.asarray(given, dtype=np.float64)
    if policy.shape != allowed.shape:
        raise InputError(f"{name} must have shape {allowed.shape}, not {policy.shape}")
    is_sound = np.abs(policy.sum(axis=1) - 1) <= 1e-9
    is_sound &= (policy == np.abs(policy) * allowed).all(axis=1)
    for s in np.flatnonzero(~(is_sound | terminal)):
        faults = {
            "include a negative one": (policy[s] < 0).any(),
            "do not sum to 1": not abs(policy[s].sum() - 1) <= 1e-9,
        }
        fault = next(filter(faults.get, faults), "include an action that it lacks")
        raise InputError(f"the {name} probabilities in state {s} {fault}: {policy[s].tolist()}")
    return policy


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
