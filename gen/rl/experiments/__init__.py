"""What many runs show, as opposed to one seed's luck. Claims about learning rest on this."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gen.errors import InputError
from gen.rl.machinery.arrays import Floats, Ints
from gen.rl.machinery.progress import Log
from gen.rl.mdp import MDP

CLEAR = 3  # Chance gives a lead of this many standard errors about once in 700 tries.


def control_runs(
    learn: Callable[..., Log], mdp: MDP, runs: int, rng: np.random.Generator, **settings: Any
) -> Iterator[tuple[Floats, Log]]:
    """Each run's final table and its log. All start from 0, and draw from `rng` in turn."""
    for _ in range(runs):
        q = mdp.action_table()
        yield q, learn(mdp, q, rng=rng, **settings)


def rms_error(estimates: Floats, true_values: Floats) -> Floats:
    """The root-mean-square error over the last axis."""
    error: Floats = np.sqrt(np.mean(np.square(estimates - true_values), axis=-1))
    return error


def standard_error(by_run: Floats | Ints) -> Floats:
    """Of the mean over the runs, which are the rows."""
    error: Floats = by_run.std(axis=0, ddof=1) / np.sqrt(len(by_run))
    return error


def lead(higher: ArrayLike, lower: ArrayLike) -> float:
    """By how many standard errors one mean is above another.

    Each is one result per run, or a fixed number. For a share of the runs, pass booleans.
    """
    gaps = np.asarray(higher, np.float64) - np.asarray(lower, np.float64)
    if gaps.ndim != 1 or len(gaps) < 2:
        raise InputError("a comparison needs one result from each of at least two runs")
    mean, error = float(gaps.mean()), float(standard_error(gaps))
    if error == 0:
        return math.copysign(math.inf, mean) if mean else 0.0
    return mean / error
