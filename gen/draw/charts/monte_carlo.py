"""Monte Carlo over many episodes: one state's estimate, called `name`, and what control earns."""

from collections.abc import Mapping, Sequence

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Panel, Series, family
from gen.draw.text import Content, Say, common, setting
from gen.rl.machinery.arrays import Floats


def funnel_panel(
    ours: Floats, others: Sequence[Floats], true: float, sigma: float, name: Content, say: Say
) -> Panel:
    """Averages inside the band of one standard error about the true value."""
    trips = len(ours)
    # On a logarithmic axis, these points draw the same curve as all of them would.
    n = np.unique(np.geomspace(1, trips, 100).round().astype(np.int64))
    series = [
        Series(say("true"), n, np.full(len(n), true), "green dashed", spread=sigma / np.sqrt(n)),
        *(
            Series(say("other", number=k), n, curve[n - 1], "grey thin", is_labelled=False)
            for k, curve in enumerate(others, 1)
        ),
        Series(say("ours"), n, ours[n - 1], "blue thick", label_x=1, label_offset=(44, -12)),
    ]
    decades = [10**power for power in range(round(np.log10(trips)))]
    across = Axis(say("trips"), [*decades, trips], is_log=True)
    return Panel(across, Axis(name, [-25, -20, -15, -10, -5, 0]), series, right=66)


def change_panel(
    true: Floats, mean: Floats, constant: Floats, alpha: float, name: Content, say: Say
) -> Panel:
    """The average and the estimate with a constant step size, as the true value changes."""
    n = np.arange(1, len(true) + 1)
    series = [
        Series(say("true"), n, true, "green dashed"),
        Series(say("mean"), n, mean, "violet thick"),
        Series(setting("alpha", alpha), n, constant, "blue"),
    ]
    across = Axis(say("trips"), np.linspace(0, len(true), 5).tolist())
    return Panel(across, Axis(name, [-18, -15, -12, -9, -6, -3, 0]), series, right=66)


def ceilings_panel(returns: Mapping[float, Floats], optimal: float, cell: str, say: Say) -> Panel:
    """For each ε, the mean return from `cell` in each episode."""
    x = np.arange(1, max(map(len, returns.values())) + 1)
    line = Series(say("optimal"), x[[0, -1]], [optimal] * 2, "grey thin dashed", label_x=12)
    across = Axis(common("axis.episodes"), np.linspace(0, len(x), 5).tolist())
    up = Axis(say("return", cell=cell), [0, 0.2, 0.4, 0.6, 0.8])
    return Panel(across, up, [*family("epsilon", x, returns), line], right=62)
