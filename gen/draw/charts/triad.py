"""One estimate under the deadly triad, and with each ingredient taken away."""

from collections.abc import Sequence

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Panel, Series
from gen.draw.text import Say, common
from gen.rl.machinery.arrays import Floats


def triad_panel(curves: Sequence[Floats], say: Say) -> Panel:
    diverging, table, on_policy, monte_carlo = curves
    x, start = np.arange(len(diverging)), diverging[0]
    # A label stands where its curve has drawn clear of the rest, with room left on its right.
    risen, fallen = (
        min([*x[is_clear], 0.6 * x[-1]])
        for is_clear in (diverging > 3 * start, on_policy < start / 5)
    )
    placed = (
        ("all_three", diverging, "red thick", risen, (48, 14)),
        ("table", table, "green dashed", 0.7 * x[-1], (0, -14)),
        ("on_policy", on_policy, "blue", fallen, (44, -12)),
        ("monte_carlo", monte_carlo, "violet dashed", fallen, (36, 15)),
    )
    series = [
        Series(say(key), x, y, ink, label_x=at, label_offset=offset)
        for key, y, ink, at, offset in placed
    ]
    ticks = [start * k for k in range(5)]
    up = Axis(say("estimate"), ticks, limits=(-0.6 * start, ticks[-1]), crops="above")
    return Panel(Axis(common("axis.episodes"), [0]), up, series)
