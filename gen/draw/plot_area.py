"""A pair of axes on a canvas. It needs no Matplotlib, so a story can draw on it."""

import numpy as np
from numpy.typing import ArrayLike

from gen.draw.axis import Axis
from gen.draw.canvas import Canvas, Point, polyline
from gen.draw.text import Content
from gen.errors import InputError

WIDTH, LEFT, TOP, BOTTOM = 380, 44, 32, 44


class PlotArea(Canvas):
    def __init__(self, x: Axis, y: Axis, right: float, height: float, title: Content = "") -> None:
        super().__init__(WIDTH, height, "chart")
        self.x, self.y, self.title = x, y, title
        top = TOP + (22 if title else 0)
        self._frame = (LEFT, top, WIDTH - LEFT - right, height - top - BOTTOM)
        self._draw_axes()

    def point(self, x: float, y: float) -> Point:
        """Where a pair of values falls on the canvas."""
        left, top, width, height = self._frame
        return left + width * self.x.share(x), top + height * (1 - self.y.share(y))

    def curve(self, x: ArrayLike, y: ArrayLike) -> str:
        """Path data for a curve that a stepper draws."""
        if not (self.x.holds(x) and self.y.holds(y)):
            raise InputError("a curve leaves its chart; give the panel axes `covering` every frame")
        return polyline(map(self.point, np.asarray(x).tolist(), np.asarray(y).tolist()))

    def _draw_axes(self) -> None:
        left, top, width, height = self._frame
        for tick in self.y.ticks:
            _, y = self.point(self.x.span[0], tick)
            self.path(polyline([(left, y), (left + width, y)]), "rule faint")
            self.label((left - 6, y), tick, "tick right")
        self.path(polyline([(left, top + height), (left + width, top + height)]), "rule")
        for tick in self.x.ticks:
            x, _ = self.point(tick, self.y.span[0])
            self.path(polyline([(x, top + height), (x, top + height + 4)]), "rule")
            self.label((x, top + height + 14), tick, "tick")
        self.label((left + width / 2, self.height - 10), self.x.label, "small muted")
        self.label((2, top - 19), self.y.label, "small muted left")
        if self.title:
            self.label((2, 11), self.title, "title left")
