"""Estimates, visits and errors on a walk with too many states to draw one by one."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Panel, Series
from gen.draw.pictures.staircase import staircase
from gen.draw.text import Say, common, maths
from gen.rl.linear_exact import Prediction
from gen.rl.machinery.arrays import Floats, Ints


def values_panel(task: Prediction, method: str, w: Floats, width: int, say: Say) -> Panel:
    """The true values, and the staircase that `mc` or `td` learned with groups of `width`."""
    x, offset = _plotted(task), {"mc": (-88, -12), "td": (20, 50)}[method]
    true, size = task.true_values[x], x[-1]
    series = [
        Series(say("true"), x, true, "grey dashed", label_x=size / 5, label_offset=(58, 14)),
        Series(say(method), *staircase(w, width), label_x=0.75 * size, label_offset=offset),
    ]
    return Panel(_states(size, say), Axis(say("value"), [-1, -0.5, 0, 0.5, 1]), series)


def visits_panel(task: Prediction, say: Say) -> Panel:
    x = _plotted(task)
    shares = Series(maths(r"\mu"), x, 100 * task.mu[x], "violet", is_labelled=False)
    return Panel(_states(x[-1], say), Axis(say("share"), [0, 0.5, 1, 1.5]), [shares])


def tilings_panel(x: Sequence[int], one: Floats, many: Floats, tilings: int, say: Say) -> Panel:
    """The errors are by run, after each of `x` episodes."""
    curve = partial(Series, x=x, label_x=0.8 * x[-1])
    series = [
        curve(say("one_tiling"), y=one.mean(axis=0), ink="violet dashed", label_offset=(0, -13)),
        curve(say("tilings", count=tilings), y=many.mean(axis=0), label_offset=(0, 14)),
    ]
    up = Axis(say("error"), [0, 0.1, 0.2, 0.3, 0.4], (0, 0.42))
    return Panel(Axis(common("axis.episodes"), [0]), up, series)


def _plotted(task: Prediction) -> Ints:
    """A hundred states draw the curves well enough, if the spike at the start is kept whole."""
    size, spike = len(task.mu) - 2, task.mdp.start + np.arange(-1, 2)
    return np.union1d(np.arange(size, 0, -max(1, size // 100)), [1, *spike])


def _states(size: int, say: Say) -> Axis:
    return Axis(say("state"), [1, *(size * k // 4 for k in range(1, 5))], (0.5, size + 0.5))
