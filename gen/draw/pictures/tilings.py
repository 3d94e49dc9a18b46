"""A row of states under its tilings, with each tile's weight and each state's estimate."""

from collections.abc import Sequence

import numpy as np

from gen.draw.canvas import Canvas, rectangle
from gen.draw.numbers import number
from gen.draw.text import Content, maths
from gen.rl.features import Features
from gen.rl.linear import estimate
from gen.rl.machinery.arrays import Floats


def tilings(
    features: Features, w: Floats, visited: int, heading: Content, names: Sequence[Content]
) -> Canvas:
    """The `visited` state's tiles stand out. `heading` labels the states; `names`, the tilings."""
    states = range(1, len(features.active) - 1)
    estimates = {s: number(estimate(w, features, s)) for s in states}
    cell, left, top, row = max(26, 8 * max(map(len, estimates.values()))), 64, 32, 38
    bottom = top + row * len(names)
    canvas = Canvas(left + cell * len(states) + 4, bottom + 26)

    def edge(s: float) -> float:
        return left + cell * (s - 1)

    canvas.label((left - 6, 12), heading, "small muted right")
    canvas.label((left - 6, bottom + 12), maths(r"\hat v"), "right")
    for s in states:
        ink = "step title" if s == visited else "muted"
        canvas.label((edge(s + 0.5), 12), s, f"small {ink}")
        canvas.label((edge(s + 0.5), bottom + 12), estimates[s], "small")
    for tiling, tile_of in enumerate(features.active[1:-1].T):
        y = top + row * tiling
        canvas.label((left - 6, y + 14), names[tiling], "small muted right")
        for tile in sorted(set(tile_of.tolist())):
            first, last = np.flatnonzero(tile_of == tile)[[0, -1]] + 1
            is_active = first <= visited <= last
            shape = rectangle(edge(first) + 2.5, y, cell * (last - first + 1) - 5, 28)
            canvas.path(shape, "node changed" if is_active else "rule")
            ink = "changed fresh" if is_active else "muted"
            canvas.label((edge((first + last + 1) / 2), y + 14), float(w[tile]), ink)
    canvas.path(rectangle(edge(visited), 0, cell, canvas.height), "band step")
    return canvas
