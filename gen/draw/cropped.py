"""A chart whose curves may run out of the frame, and are labelled where they leave it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Panel, Series
from gen.draw.text import Content
from gen.rl.machinery.arrays import Floats

# Shares of the way from a curve's start to the edge, taken in turn so that labels do not collide.
_LABEL_SHARES = (0.4, 0.8)


class CroppedPanel(Panel):
    """A curve that ends beyond the side that `y` crops is labelled on its way out.

    There is little room there, so `short_labels` may give each series another label for that.
    """

    def __init__(
        self,
        x: Axis,
        y: Axis,
        series: Sequence[Series],
        short_labels: Sequence[Content] = (),
        **layout: Any,
    ) -> None:
        y = y.covering(each.edges for each in series)
        self._sign, self._edge = (-1, -y.span[0]) if y.crops == "below" else (1, y.span[1])
        leaving = [i for i, each in enumerate(series) if y.crops and self._leaves(each)]
        rest = [replace(s, is_labelled=False) if i in leaving else s for i, s in enumerate(series)]
        super().__init__(x, y, rest, **layout)
        for i, share in zip(leaving, cycle(_LABEL_SHARES)):
            label = short_labels[i] if short_labels else series[i].label
            self._label_exit(series[i], label, share)

    def _outward(self, series: Series) -> Floats:
        """Heights that grow toward the cropped side. A value that overflowed lies beyond it."""
        heights = self._sign * np.asarray(series.y, np.float64)
        return np.where(np.isnan(heights), np.inf, heights)

    def _leaves(self, series: Series) -> bool:
        heights = self._outward(series)
        ends_labelled = series.is_labelled and series.label_x is None
        return ends_labelled and bool(heights.min() <= self._edge < heights[-1])

    def _label_exit(self, series: Series, label: Content, share: float) -> None:
        heights = self._outward(series)
        entry = int(np.argmax(heights <= self._edge))
        level = heights[entry] + share * (self._edge - heights[entry])
        past = entry + int(np.argmax(heights[entry:] > level))
        stretch = slice(past - 1, past + 1)
        x = float(np.interp(level, heights[stretch], np.asarray(series.x)[stretch]))
        colour = series.ink.split()[0]
        self.label(self.point(x, self._sign * level), label, f"small haloed {colour}")
