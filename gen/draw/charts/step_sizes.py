"""The error on the random walk against the step size, for families of methods."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Panel, family
from gen.draw.cropped import CroppedPanel
from gen.draw.text import Say, common
from gen.rl.machinery.arrays import Floats

_ALL_ALPHAS = Axis(common("axis.alpha"), [0, 0.2, 0.4, 0.6, 0.8, 1])


def n_step_panels(
    alphas: Sequence[float], short: Mapping[int, Floats], long: Mapping[int, Floats], say: Say
) -> list[Panel]:
    """The short returns at every step size, and the long ones at the small sizes that suit them."""
    errors = {**short, **long}
    best = {n: alphas[int(curve.argmin())] for n, curve in errors.items()}
    # A label sits under its valley, unless another curve passes there.
    places = {n: (best[n], (0, 11)) for n in short} | {1: (0.95, (0, 26)), 16: (0.1, (-4, 18))}
    wide = [
        replace(series, label_x=places[n][0], label_offset=places[n][1])
        for n, series in zip(short, family("n", alphas, short), strict=True)
    ]
    near_zero = np.array(alphas) <= max(0.1, *(best[n] for n in long))
    narrow = family("n", np.array(alphas)[near_zero], {n: long[n][near_zero] for n in long})
    small_alphas = replace(_ALL_ALPHAS, ticks=[0, 0.025, 0.05, 0.075, 0.1])
    up = Axis(common("axis.rms"), [0.2, 0.3, 0.4, 0.5, 0.6], crops="above")
    # One scale for both, on which the start of every curve shows.
    up = up.covering([*errors.values(), *(curve[0] for curve in errors.values())])
    return [
        Panel(_ALL_ALPHAS, up, wide, height=340, title=say("short")),
        Panel(small_alphas, up, narrow, right=58, height=340, title=say("long")),
    ]


def trace_panels(
    alphas: Sequence[float],
    lams: Sequence[float],
    errors: Mapping[str, Floats],
    first_error: float,
    say: Say,
) -> dict[str, CroppedPanel]:
    """A panel for each method, whose errors are by λ and α."""
    up = Axis(common("axis.rms"), [0.25, 0.35, 0.45, 0.55, 0.65], crops="above")
    # One scale for all the charts, with room for labels above the point where the curves start.
    up = up.covering([*np.concatenate(list(errors.values())), [1.15 * first_error]])
    panel = partial(CroppedPanel, _ALL_ALPHAS, up, short_labels=lams, right=64, height=320)
    return {
        name: panel(family("lam", alphas, dict(zip(lams, table, strict=True))), title=say(name))
        for name, table in errors.items()
    }
