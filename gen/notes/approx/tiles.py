"""One update under tile coding, and how far it spreads."""

import numpy as np

from gen.draw.arithmetic import term
from gen.draw.canvas import Canvas, Figure, rectangle
from gen.draw.numbers import number
from gen.draw.table import Table
from gen.draw.text import Content, joined, maths, phrases
from gen.notes.approx._jumping_walk import GAMMA, jumping_walk
from gen.notes.approx._worked import stepped
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.episodes import through
from gen.rl.features import tile_coding
from gen.rl.linear import estimate, gradient_mc

SIZE, WIDTH, TILINGS = 12, 6, 3
VISITED, ALPHA = 7, 0.2
STATES = range(1, SIZE + 1)
FEATURES = tile_coding(SIZE, WIDTH, TILINGS)

say = phrases("approx.tiles")


def run(out: Sheet) -> None:
    exit_right = through(jumping_walk(SIZE, WIDTH), [VISITED, SIZE + 1])
    w, g = np.zeros(FEATURES.d), exit_right.rewards[1]
    gradient_mc(w, FEATURES, exit_right, ALPHA, GAMMA)

    weight = w[FEATURES.active[VISITED, 0]]
    shared = np.count_nonzero(FEATURES.active[1:-1] == FEATURES.active[VISITED], axis=1)
    rows: list[list[Content]] = []
    for count in range(TILINGS, -1, -1):
        states = np.flatnonzero(shared == count) + 1
        worked = (term(count) * weight).equals(estimate(w, FEATURES, states[0]))
        rows.append([joined(states), worked])
    out.add("spread", Table([say("states"), say("estimate")], rows))
    out.add("tilings", Figure([_drawn(w)], say("alt")))

    out.values(size=SIZE, width=WIDTH, tilings=TILINGS, shift=WIDTH / TILINGS, visited=VISITED)
    out.values(alpha=ALPHA, g=g, weight=stepped(0, ALPHA, g).equals(weight))
    out.values(moved=estimate(w, FEATURES, VISITED) / g)


def _drawn(w: Floats) -> Canvas:
    cell, left, top, row = 26, 64, 32, 38
    bottom = top + row * TILINGS
    canvas = Canvas(380, bottom + 26)

    def edge(s: float) -> float:
        return left + cell * (s - 1)

    canvas.label((left - 6, 12), say("state"), "small muted right")
    canvas.label((left - 6, bottom + 12), maths(r"\hat v"), "right")
    for s in STATES:
        ink = "step title" if s == VISITED else "muted"
        canvas.label((edge(s + 0.5), 12), s, f"small {ink}")
        canvas.label((edge(s + 0.5), bottom + 12), number(estimate(w, FEATURES, s)), "small")
    for tiling, tile_of in enumerate(FEATURES.active[1:-1].T):
        y = top + row * tiling
        canvas.label((left - 6, y + 14), say("tiling", number=tiling + 1), "small muted right")
        for tile in sorted(set(tile_of.tolist())):
            first, last = np.flatnonzero(tile_of == tile)[[0, -1]] + 1
            is_active = first <= VISITED <= last
            shape = rectangle(edge(first) + 2.5, y, cell * (last - first + 1) - 5, 28)
            canvas.path(shape, "node changed" if is_active else "rule")
            ink = "changed fresh" if is_active else "muted"
            canvas.label((edge((first + last + 1) / 2), y + 14), float(w[tile]), ink)
    canvas.path(rectangle(edge(VISITED), 0, cell, canvas.height), "band step")
    return canvas
