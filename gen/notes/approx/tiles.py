"""One update under tile coding, and how far it spreads."""

import numpy as np

from gen.draw.arithmetic import term
from gen.draw.canvas import Canvas, Figure, rectangle
from gen.draw.numbers import number
from gen.draw.table import Table
from gen.draw.text import Content, joined, maths, phrases
from gen.errors import InputError
from gen.notes.approx._jumping_walk import GAMMA, RIGHT, jumping_walk
from gen.notes.approx._worked import stepped
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.episodes import recorded
from gen.rl.features import tile_coding
from gen.rl.linear import estimate, gradient_mc

SIZE, WIDTH, TILINGS = 12, 6, 3
VISITED, RETURN, ALPHA = 7, 1.0, 0.2
_STATES = range(1, SIZE + 1)
FEATURES = tile_coding(SIZE, WIDTH, TILINGS)

say = phrases("approx.tiles")


def run(out: Sheet) -> None:
    if VISITED not in _STATES:
        raise InputError(f"the visited state must be from 1 to {SIZE}, not {VISITED}")
    out.claim("several_tilings", TILINGS > 1)
    out.claim("even_shift", WIDTH % TILINGS == 0)
    out.claim("something_to_learn", RETURN != 0)
    exit_right = recorded(jumping_walk(SIZE, SIZE), [([VISITED, SIZE + 1], [RIGHT], [RETURN])])
    w = np.zeros(FEATURES.d)
    gradient_mc(w, FEATURES, exit_right, ALPHA, GAMMA)

    weight = w[FEATURES.active[VISITED, 0]]
    shared = np.count_nonzero(FEATURES.active[1:-1] == FEATURES.active[VISITED], axis=1)
    rows: list[list[Content]] = []
    for count in np.unique(shared)[::-1]:
        states = np.flatnonzero(shared == count) + 1
        worked = (term(count) * weight).equals(estimate(w, FEATURES, states[0]))
        rows.append([joined(states), worked])
    out.add("spread", Table([say("states"), say("estimate")], rows))
    out.add("tilings", Figure([_drawn(w)], say("alt", count=TILINGS)))

    out.values(size=SIZE, width=WIDTH, tilings=TILINGS, shift=WIDTH / TILINGS, visited=VISITED)
    out.values(alpha=ALPHA, g=RETURN, weight=stepped(0, ALPHA, RETURN).equals(weight))
    out.values(moved=estimate(w, FEATURES, VISITED) / RETURN)


def _drawn(w: Floats) -> Canvas:
    estimates = {s: number(estimate(w, FEATURES, s)) for s in _STATES}
    cell, left, top, row = max(26, 8 * max(map(len, estimates.values()))), 64, 32, 38
    bottom = top + row * TILINGS
    canvas = Canvas(left + cell * SIZE + 4, bottom + 26)

    def edge(s: float) -> float:
        return left + cell * (s - 1)

    canvas.label((left - 6, 12), say("state"), "small muted right")
    canvas.label((left - 6, bottom + 12), maths(r"\hat v"), "right")
    for s in _STATES:
        ink = "step title" if s == VISITED else "muted"
        canvas.label((edge(s + 0.5), 12), s, f"small {ink}")
        canvas.label((edge(s + 0.5), bottom + 12), estimates[s], "small")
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
