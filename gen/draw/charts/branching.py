"""Sample updates against one expected update, for the same work."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import LINE_STYLES, Panel, Series
from gen.draw.text import Say, setting
from gen.rl.machinery.arrays import Floats


def branching_panel(errors: Mapping[int, Floats], say: Say) -> Panel:
    """For each branching factor, the error after each sample."""
    series = []
    for (b, error), ink in zip(errors.items(), cycle(LINE_STYLES)):
        # Fifty points a unit, and every early update, since that is where the curve bends.
        stride = max(1, b // 50)
        t = np.union1d(np.arange(min(b, 20)), np.arange(0, 2 * b + 1, stride))
        series.append(Series(setting("b", b), t / b, error[t], ink))
    drop = Series(say("expected"), [0, 1, 1, 2], [1, 1, 0, 0], "grey thick", None, 0.999, (44, 12))
    # The error after one sample is about 1, and may measure a hair more.
    highest = max(error.max() for error in errors.values())
    across = Axis(say("work"), [0, 0.5, 1, 1.5, 2])
    up = Axis(say("error"), [0, 0.25, 0.5, 0.75, 1], limits=(0, highest))
    return Panel(across, up, [drop, *series], right=66)
