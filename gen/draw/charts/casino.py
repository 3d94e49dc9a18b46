"""How often Q-learning and Double Q-learning walk into the casino."""

from dataclasses import replace

import numpy as np

from gen.draw.axis import Axis
from gen.draw.bands import banded
from gen.draw.chart import Panel, Series
from gen.draw.text import Content, Say, common
from gen.rl.machinery.arrays import Floats


def casino_panel(
    single: Floats, double: Floats, floor: float, confidence: float, name: Content, say: Say
) -> Panel:
    """`single` and `double` are 1 or 0, by run and episode. `name` is that of the first."""
    episodes = single.shape[1]
    x = np.arange(1.0, episodes + 1)
    fooled = banded(name, "violet", x, 100 * single, confidence)
    wary = banded(say("double"), "amber", x, 100 * double, confidence)
    series = [
        Series(say("floor"), [0, episodes], [100 * floor] * 2, "grey dashed"),
        replace(fooled, label_x=episodes * 4 / 15, label_offset=(46, -6)),
        replace(wary, label_x=episodes / 5, label_offset=(16, -16)),
    ]
    across = Axis(common("axis.episodes"), range(0, episodes + 1, 100))
    return Panel(across, Axis(say("went_left"), range(0, 101, 25)), series, right=54)
