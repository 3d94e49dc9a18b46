"""The returns of control methods on the cliff, by episode and by step size."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Panel, Series
from gen.draw.text import Content, Say, common

# By panel and method: the α at which its label stands, and how far from the curve.
_LABELS = (
    ((0.8, (0, -11)), (0.7, (0, 15)), (0.6, (0, -16))),
    ((0.9, (-26, 22)), (0.3, (0, 14)), (0.6, (0, -13))),
)


def sweep_panels(
    curves: Sequence[Sequence[Series]], y_label: Content, titles: Sequence[Content]
) -> list[Panel]:
    """`curves` are by panel and method. The first method may fall out of the second panel."""
    early, late = (
        [
            replace(curve, label_x=x, label_offset=offset)
            for curve, (x, offset) in zip(each, places, strict=True)
        ]
        for each, places in zip(curves, _LABELS, strict=True)
    )
    across = Axis(common("axis.alpha"), [0.1, 0.4, 0.7, 1])
    up = Axis(y_label, range(-160, 1, 40)).covering(curve.edges for curve in [*early, *late[1:]])
    return [
        Panel(across, replace(up, crops="below"), each, height=310, title=title)
        for each, title in zip((early, late), titles, strict=True)
    ]


def online_panel(curves: Sequence[Series], along_edge: float, say: Say) -> Panel:
    """The better curve comes first. Both may start below the frame."""
    x = np.asarray(curves[0].x)
    placed = [
        replace(curve, label_x=0.6 * x[-1], label_offset=(0, lift))
        for curve, lift in zip(curves, (-24, 32), strict=True)
    ]
    across = Axis(common("axis.episodes"), range(0, int(x[-1]) + 1, 100))
    settled = (curve.edges[:, len(x) // 4 :] for curve in curves)
    up = replace(Axis(say("return"), range(-100, 1, 25)).covering(settled), crops="below")
    edge = Series(say("edge"), [0, x[-1]], [along_edge] * 2, "grey thin")
    return Panel(across, up, [edge, *placed], right=48)
