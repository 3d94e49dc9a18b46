"""Importance sampling over many episodes, on a logarithmic axis."""

from functools import partial

from gen.draw.axis import Axis
from gen.draw.chart import Panel, Series
from gen.draw.log_scale import log_axis, log_spaced
from gen.draw.text import Say
from gen.rl.machinery.arrays import Floats, Ints


def errors_panel(ordinary: Floats, weighted: Floats, say: Say) -> Panel:
    """Each estimator's squared error after every episode."""
    x = log_spaced(len(ordinary))
    curve = partial(Series, x=x, label_x=x[-1] / 5)
    series = [
        curve(say("ordinary"), y=ordinary[x - 1], ink="violet", label_offset=(28, -12)),
        curve(say("weighted"), y=weighted[x - 1], ink="amber thick", label_offset=(-34, 14)),
    ]
    up = Axis(say("squared_error"), [0.01, 0.1, 1, 10, 100], is_log=True)
    return Panel(log_axis(say("episodes"), len(ordinary), stride=10), up, series)


def runs_panel(x: Ints, estimates: Floats, true: float, say: Say) -> Panel:
    """Each run's ordinary estimate after `x` episodes."""
    series = [
        Series(say("run", number=k), x, curve, "violet thin", is_labelled=False)
        for k, curve in enumerate(estimates, 1)
    ]
    series.append(Series(say("true"), x[[0, -1]], [true] * 2, "grey dashed"))
    across = log_axis(say("episodes"), int(x[-1]), stride=100)
    up = Axis(say("estimate"), [k * true for k in range(4)], crops="above")
    return Panel(across, up, series, right=68, title=say("ordinary_title"))
