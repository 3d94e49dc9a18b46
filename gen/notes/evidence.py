"""What many runs show, as opposed to one seed's luck. Claims about learning rest on this."""

import math

import numpy as np
from numpy.typing import ArrayLike

from gen.errors import InputError
from gen.rl.progress import standard_error

CLEAR = 3  # Chance gives a lead of this many standard errors about once in 700 tries.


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
