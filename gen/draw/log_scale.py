"""Counts from 1 upward on a logarithmic axis."""

import math

import numpy as np

from gen.draw.axis import Axis
from gen.draw.text import Content
from gen.rl.machinery.arrays import Ints

_POINTS_PER_DECADE = 12


def log_spaced(last: int) -> Ints:
    """Enough counts for a smooth curve."""
    points = np.geomspace(1, last, 1 + round(_POINTS_PER_DECADE * np.log10(last)))
    return np.unique(points.round().astype(np.int64))


def log_axis(label: Content, last: int, stride: int) -> Axis:
    """Ticks at the powers of `stride`, as far as they leave room for one at the end."""
    powers = range(max(1, round(math.log(last, stride))))
    return Axis(label, [*(stride**k for k in powers), last], is_log=True)
