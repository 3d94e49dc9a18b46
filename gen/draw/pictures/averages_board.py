"""The latest trip through the house, over a chart of the ordinary and the weighted estimate."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from gen.draw.axis import Axis
from gen.draw.canvas import Canvas, Point, Scene, coordinate, disc, polyline
from gen.draw.numbers import fixed
from gen.draw.plot_area import WIDTH, PlotArea
from gen.draw.text import Content, common
from gen.rl.episodes import Episode, Episodes
from gen.rl.worlds import BACK

# Where the curves coincide, the thin one is drawn over the thick one.
_INKS = {"weighted": "amber", "ordinary": "violet"}
_STROKES = {"ordinary": "", "weighted": "thick"}
_LINE_HEIGHT, _FLOOR_LEFT = 14, 66


class AveragesBoard:
    def __init__(
        self,
        episodes: Episodes,
        values: Iterable[ArrayLike],
        room: Callable[[int], Content],
        say: Callable[[str], Content],
    ) -> None:
        """The chart holds all of `values`: every estimate and true value that will be shown."""
        self.stride = (WIDTH - _FLOOR_LEFT - 6) / max(trip.T for trip in episodes.each())
        self.chart = self._new_chart(episodes.total, values, say)
        self.panels = [
            self._new_floor([room(s) for s in range(len(episodes.terminal))]),
            self.chart,
        ]

    def _place(self, t: int, s: int) -> Point:
        return _FLOOR_LEFT + self.stride * t, 64 - 18 * s

    def _new_floor(self, rooms: Sequence[Content]) -> Canvas:
        floor = Canvas(WIDTH, 74, "chart")
        for s, name in enumerate(rooms):
            left, y = self._place(0, s)
            floor.path(polyline([(left, y), (WIDTH, y)]), "rule faint")
            floor.label((left - 7, y), name, "tick right")
        floor.path("", "line step", slot="trip")
        floor.path("", "dot step", slot="turns")
        return floor

    def _new_chart(
        self, count: int, values: Iterable[ArrayLike], say: Callable[[str], Content]
    ) -> PlotArea:
        across = Axis(common("axis.episodes"), range(0, count + 1, max(1, count // 4)))
        up = Axis(say("estimate"), range(-12, 1, 3))
        chart = PlotArea(across.covering([count]), up.covering(values), right=74, height=240)
        chart.path("", "grey dashed", slot="truth")
        chart.path(polyline([(WIDTH - 24, 13), (WIDTH, 13)]), "grey dashed")
        chart.label((WIDTH - 72, 13), say("true"), "small muted right")
        chart.label((WIDTH - 48, 13), "", "small muted", slot="true")
        for name, ink in _INKS.items():
            chart.path("", f"curve {ink} {_STROKES[name]}", slot=f"{name}-curve")
            chart.label((0, 0), say(f"{name}_label"), f"small left haloed {ink}", f"{name}-name")
            chart.label((0, 0), "", slot=name)
        return chart

    def show(
        self, curves: Mapping[str, Sequence[float]], true: float, trip: Episode | None, changed: str
    ) -> Scene:
        """Each curve holds an estimate's values so far. `changed` may name one, to embolden it."""
        path = [self._place(t, s) for t, s in enumerate(trip.s)] if trip else []
        turns = np.flatnonzero(trip.a == BACK).tolist() if trip else []
        scene = {
            ("trip", "d"): polyline(path),
            ("turns", "d"): "".join(disc(path[t], 2.5) for t in turns),
            ("truth", "d"): self.chart.curve(self.chart.x.span, [true, true]),
            ("true", "text"): fixed(true),
        }
        for name, (x, y) in self._label_places(curves).items():
            values, weight = curves[name], " fresh" if name == changed else ""
            scene[f"{name}-curve", "d"] = self.chart.curve(np.arange(len(values)), values)
            scene[name, "text"] = fixed(values[-1])
            scene[name, "class"] = f"small left haloed {_INKS[name]}{weight}"
            for slot, side in ((f"{name}-name", -1), (name, 1)):
                scene[slot, "x"] = coordinate(x)
                scene[slot, "y"] = coordinate(y + side * _LINE_HEIGHT / 2)
        return scene

    def _label_places(self, curves: Mapping[str, Sequence[float]]) -> dict[str, Point]:
        """Just ahead of the two curves' tips, pushed apart and kept within the frame."""
        low, high = self.chart.y.span
        reached = max(map(len, curves.values())) - 1
        upper, lower = sorted(curves, key=lambda name: -round(curves[name][-1], 6))
        x, top = self.chart.point(reached, high)
        _, bottom = self.chart.point(reached, low)
        above, below = (self.chart.point(reached, curves[name][-1])[1] for name in (upper, lower))
        room_needed = 2 * _LINE_HEIGHT + 2
        above = min(above, (above + below - room_needed) / 2)
        above = min(max(above, top + _LINE_HEIGHT / 2), bottom - _LINE_HEIGHT - room_needed)
        below = min(max(below, above + room_needed), bottom - _LINE_HEIGHT)
        return {upper: (x + 7, above), lower: (x + 7, below)}
