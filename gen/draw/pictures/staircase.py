"""The estimates of a walk whose states share weights: one step for each group."""

import math

import numpy as np

from gen.draw.axis import Axis
from gen.draw.canvas import Scene, arrowhead, disc, polyline, rectangle
from gen.draw.numbers import fixed
from gen.draw.plot_area import PlotArea
from gen.draw.text import Content
from gen.draw.vectors import weight_name
from gen.errors import InputError
from gen.rl.machinery.arrays import Floats

_MOST_WEIGHTS, _MOST_TICKS = 8, 15  # that fit side by side in the figure


def staircase(w: Floats, width: int) -> tuple[Floats, Floats]:
    """The corners of one step per weight, each as wide as its group of states."""
    edges = 0.5 + width * np.arange(len(w) + 1)
    return np.repeat(edges, 2)[1:-1], np.repeat(w, 2)


class Staircase(PlotArea):
    """The estimates as one step per group, each under its weight, with the agent on the axis."""

    def __init__(
        self,
        true_values: Floats,
        width: int,
        rewards: Floats,
        x_label: Content,
        y_label: Content,
        truth_label: Content,
    ) -> None:
        """`true_values` includes both ends. `width` is the number of states in a group."""
        size = len(true_values) - 2
        self.group_width, groups = width, math.ceil(size / width)
        if groups > _MOST_WEIGHTS:
            raise InputError(f"the figure has room for {_MOST_WEIGHTS} groups, not {groups}")
        states, heights = np.arange(1, size + 1), true_values[1:-1]
        ticks = states[:: math.ceil(size / _MOST_TICKS)].tolist()
        across = Axis(x_label, ticks, limits=(-0.5, size + 1.5))
        # Every weight is an average of rewards and zeros.
        low, high = min(-1, math.floor(rewards.min())), max(1, math.ceil(rewards.max()))
        step = 0.5 * math.ceil((high - low) / 3)
        levels = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
        # Room under the values for the jumps, and over them for the weights.
        self.floor, ceiling = low - 0.25 * (high - low), high + 0.275 * (high - low)
        up = Axis(y_label, levels.tolist(), (self.floor, ceiling))
        super().__init__(across, up, right=4, height=300)
        self.path(self.curve(states, heights), "curve grey thin")
        x, y = self.point(0.8 * size, float(np.interp(0.8 * size, states, heights)))
        self.label((x - 42, y - 10), truth_label, "small grey haloed")
        for end in (0, size + 1):
            x, y = self.point(end, self.floor)
            self.path(rectangle(x - 7, y - 7, 14, 14), "node terminal")
        for edge in 0.5 + width * np.arange(groups + 1):
            self.path(self.curve([edge, edge], self.y.span), "rule faint")
        for group in range(groups):
            x, y = self.point(width * group + (width + 1) / 2, ceiling)
            self.label((x, y + 6), weight_name(group), "muted")
            self.label((x, y + 27), "", slot=f"w{group + 1}")
        self.path("", "line bold", slot="estimates")
        self.path("", "outline target", slot="target")
        self.path("", "outline changed", slot="changed")
        self.path("", "line step bold", slot="jump")
        self.path("", "agent", slot="agent")

    def show(
        self,
        w: Floats,
        agent: int | None = None,
        came_from: int | None = None,
        target: int | None = None,
        changed: int | None = None,
    ) -> Scene:
        """`agent` and `came_from` are states; `target` and `changed` are groups."""
        scene = {
            ("estimates", "d"): self.curve(*staircase(w, self.group_width)),
            ("target", "d"): self._outline(w, target),
            ("changed", "d"): self._outline(w, changed),
            ("jump", "d"): ""
            if came_from is None or agent is None
            else self._arc(came_from, agent),
            ("agent", "d"): "" if agent is None else disc(self.point(agent, self.floor), 5.5),
        }
        for group, weight in enumerate(w):
            ink = "changed fresh" if group == changed else "target" if group == target else "plain"
            scene |= {(f"w{group + 1}", "text"): fixed(weight), (f"w{group + 1}", "class"): ink}
        return scene

    def _outline(self, w: Floats, group: int | None) -> str:
        if group is None:
            return ""
        edges = (0.5 + self.group_width * g for g in (group, group + 1))
        (left, y), (right, _) = (self.point(edge, w[group]) for edge in edges)
        return rectangle(left, y - 7, right - left, 14)

    def _arc(self, start: int, end: int) -> str:
        (x0, y), (x1, _) = self.point(start, self.floor), self.point(end, self.floor)
        control, tip = ((x0 + x1) / 2, y - 44), (x1, y - 8)
        curve = polyline([(x0, y)]) + polyline([control, tip]).replace("M", "Q")
        return curve + arrowhead(control, tip)
