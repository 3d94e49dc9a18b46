"""The error on the five-state walk, before any episode and after each."""

from collections.abc import Mapping

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Panel, Series, family
from gen.draw.text import Content, Say, common
from gen.rl.machinery.arrays import Floats, Ints


def online_panel(errors: Mapping[float, Floats], title: Content) -> Panel:
    """One method, at each of its step sizes."""
    x = np.arange(max(map(len, errors.values())))
    up = Axis(common("axis.rms"), [0, 0.05, 0.1, 0.15, 0.2, 0.25])
    return Panel(_episodes(x), up, family("alpha", x, errors), right=62, title=title)


def batch_panel(td: Floats, mc: Floats, say: Say) -> Panel:
    x = np.arange(len(td))
    series = [
        Series(say("batch_td"), x, td, label_x=0.3 * x[-1], label_offset=(-14, 16)),
        Series(
            say("batch_mc"), x, mc, "violet dashed", label_x=0.4 * x[-1], label_offset=(50, -14)
        ),
    ]
    return Panel(
        _episodes(x), Axis(common("axis.rms"), [0, 0.1, 0.2, 0.3, 0.4]), series, height=240
    )


def _episodes(x: Ints) -> Axis:
    return Axis(common("axis.episodes"), [x[-1] * k // 4 for k in range(5)])
