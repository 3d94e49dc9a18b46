"""Line charts with direct labels. Matplotlib plots the data; the site's stylesheet colours it."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, ClassVar
from xml.etree.ElementTree import Element, SubElement, fromstring

import numpy as np
from matplotlib import rc_context, rcdefaults
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Plot
from numpy.typing import ArrayLike

from gen.draw.axis import Axis
from gen.draw.canvas import Figure, Point, coordinate
from gen.draw.markup import to_plain
from gen.draw.plot_area import BOTTOM, PlotArea
from gen.draw.text import Content, common, resolve, setting
from gen.draw.words import Words
from gen.rl.machinery.arrays import Floats

_LABEL_GAP = 14
# For a family of curves. Neighbors differ in their dashes as well as their colour.
LINE_STYLES = (
    "blue",
    "violet dashed",
    "green",
    "amber dashed",
    "red",
    "grey dashed",
    "blue dotted",
    "green dash-dotted",
)


@dataclass(frozen=True)
class Series:
    """`ink` is blue, red, green, amber, violet or grey.

    It may add `dashed`, `dotted` or `dash-dotted`, and `thin` or `thick`.
    The label stands at the curve's right end, or `label_offset` away from it at `label_x`.
    `spread` is the half-width of a band around the curve.
    """

    label: Content
    x: ArrayLike
    y: ArrayLike
    ink: str = "blue"
    spread: "ArrayLike | None" = None
    label_x: float | None = None
    label_offset: Point = (0, -11)
    is_labelled: bool = True

    @property
    def edges(self) -> Floats:
        """The lowest and the highest that is drawn at each x."""
        spread = np.nan_to_num(0.0 if self.spread is None else np.asarray(self.spread, np.float64))
        y = np.asarray(self.y, np.float64)
        return np.array([y - spread, y + spread])


def family(name: str, x: ArrayLike, curves: Mapping[Any, ArrayLike]) -> list[Series]:
    """One curve for each value of a parameter, labelled with it."""
    styled = zip(curves.items(), cycle(LINE_STYLES))
    return [Series(setting(name, value), x, y, style) for (value, y), style in styled]


class Panel(PlotArea):
    """Curves on one pair of axes, which grow to hold them. `right` is the margin for labels."""

    def __init__(
        self,
        x: Axis,
        y: Axis,
        series: Sequence[Series],
        right: float = 16,
        height: float = 270,
        title: Content = "",
    ) -> None:
        x, y = x.covering(each.x for each in series), y.covering(each.edges for each in series)
        super().__init__(x, y, right, height, title)
        self.series = series
        with rc_context():
            rcdefaults()  # The user's matplotlibrc must not reach a page.
            self._axes = self._new_axes()
            self._draw_curves()
        self._label_curves()

    def _new_axes(self) -> Axes:
        left, _, width, height = self._frame
        plot = Plot(figsize=(self.width / 72, self.height / 72), dpi=72, frameon=False)
        share = (left / self.width, BOTTOM / self.height, width / self.width, height / self.height)
        axes = plot.add_axes(share, xlim=self.x.span, ylim=self.y.span)
        axes.set(
            xscale="log" if self.x.is_log else "linear", yscale="log" if self.y.is_log else "linear"
        )
        axes.set_axis_off()
        return axes

    def _heights(self, y: ArrayLike) -> Floats:
        """Values that overflowed are drawn far outside the frame."""
        low, high = self.y.span
        far, overflow = 50 * (high - low), -np.inf if self.y.crops == "below" else np.inf
        return np.clip(
            np.nan_to_num(np.asarray(y, np.float64), nan=overflow), low - far, high + far
        )

    def _draw_curves(self) -> None:
        classes: dict[str, str] = {}
        for i, series in enumerate(self.series):
            x, y = np.asarray(series.x), self._heights(series.y)
            if series.spread is not None:
                low, high = self._heights(series.edges)
                self._axes.fill_between(x, low, high, gid=f"band{i}")
            self._axes.plot(x, y, gid=f"curve{i}")
            classes |= {f"band{i}": f"band {series.ink}", f"curve{i}": f"curve {series.ink}"}
        plotted = io.StringIO()
        self._axes.figure.figure.savefig(plotted, format="svg")

        # A nested viewport clips without a clip path, whose id would clash with other charts'.
        left, top, width, height = self._frame
        box = [coordinate(side) for side in (left - 2, top - 2, width + 4, height + 4)]
        frame = dict(zip(("x", "y", "width", "height"), box, strict=True))
        viewport = SubElement(self.shapes, "svg", frame, viewBox=" ".join(box))
        for group in fromstring(plotted.getvalue()).iterfind(".//{*}g"):
            if css := classes.get(group.get("id", "")):
                viewport.extend(_plain_paths(group, css))

    def _label_curves(self) -> None:
        left, top, width, height = self._frame
        at_ends = []
        for series in (each for each in self.series if each.is_labelled):
            x, y = np.asarray(series.x, np.float64), np.clip(self._heights(series.y), *self.y.span)
            css = f"small {series.ink.split()[0]}"
            if series.label_x is None:
                at_ends.append((self.point(x[-1], y[-1])[1], series.label, css))
            else:
                on_curve = float(np.clip(series.label_x, x.min(), x.max()))
                px, py = self.point(on_curve, float(np.interp(on_curve, x, y)))
                dx, dy = series.label_offset
                self.label((px + dx, py + dy), series.label, f"{css} haloed")
        at_ends.sort(key=lambda entry: entry[0])
        heights = _spread_out([y for y, _, _ in at_ends], top, top + height)
        for level, (_, label, css) in zip(heights, at_ends, strict=True):
            self.label((left + width + 6, level), label, f"{css} left")


def _plain_paths(group: Element, css: str) -> list[Element]:
    """Matplotlib's paths without its styles. A lone band is a definition, placed by a `use`."""
    use = group.find(".//{*}use")
    shift = {} if use is None else {"transform": f"translate({use.get('x')} {use.get('y')})"}
    paths = []
    for path in group.iterfind(".//{*}path"):
        data = re.sub(r"-?[\d.]+", lambda x: coordinate(float(x[0])), path.get("d", ""))
        paths.append(
            Element("path", {"class": css, **shift}, d=" ".join(data.replace("L", "").split()))
        )
    return paths


def _spread_out(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Push sorted label heights apart until none overlap."""
    heights = np.array(wanted)
    for _ in range(100):
        push = np.maximum(0, _LABEL_GAP - np.diff(heights)) / 2
        heights[:-1] -= push
        heights[1:] += push
        heights = heights.clip(top, bottom)
    return [float(height) for height in heights]


@dataclass(frozen=True)
class Chart:
    """A figure of panels, with their data as CSV. A value that diverged gets a note there."""

    panels: Sequence[Panel]
    alt: Content
    kind: ClassVar[str] = "figure"

    def files(self, name: str, words: Words) -> dict[str, str]:
        return Figure(self.panels, self.alt).files(name, words) | {".csv": self._csv(words)}

    def _csv(self, words: Words) -> str:
        def text(content: Content) -> str:
            plain = to_plain(resolve(content, words))
            # A spreadsheet would run such a label as a formula.
            return f"'{plain}" if plain.lstrip().startswith(("=", "+", "-", "@")) else plain

        def cell(value: Any) -> str:
            return f"{value + 0.0:.6g}" if np.isfinite(value) else ""

        output = io.StringIO()
        writer = csv.writer(output, lineterminator="\n")
        columns = ["panel", "series", "x", "y", "spread"]
        curves = (series.y for panel in self.panels for series in panel.series)
        if not all(np.isfinite(np.asarray(y, np.float64)).all() for y in curves):
            columns.append("note")
        writer.writerow(text(common(f"csv.{column}")) for column in columns)
        for panel in self.panels:
            axes = common("csv.axes", x=panel.x.label, y=panel.y.label)
            heading = text(
                common("csv.titled", title=panel.title, axes=axes) if panel.title else axes
            )
            for series in panel.series:
                label, spread = (
                    text(series.label),
                    np.nan if series.spread is None else series.spread,
                )
                for point in np.broadcast(series.x, series.y, spread):
                    x, y, half_width = map(cell, point)
                    note = "" if y else text(common("csv.diverged"))
                    writer.writerow([heading, label, x, y, half_width, note][: len(columns)])
        # Without a byte-order mark, Excel misreads accents and Greek letters.
        return "\N{BYTE ORDER MARK}" + output.getvalue()
