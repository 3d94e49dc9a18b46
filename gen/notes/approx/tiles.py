"""One update under tile coding, and how far it spreads."""

import numpy as np

from gen.draw.arithmetic import term
from gen.draw.canvas import Figure
from gen.draw.pictures.tilings import tilings
from gen.draw.table import Table
from gen.draw.text import Content, joined, phrases
from gen.draw.vectors import stepped
from gen.errors import InputError
from gen.notes.approx._jumping_walk import GAMMA
from gen.notes.sheet import Sheet
from gen.rl.episodes import recorded
from gen.rl.features import tile_coding
from gen.rl.linear import estimate, gradient_mc
from gen.rl.worlds.jumping_walk import RIGHT, jumping_walk

SIZE, WIDTH, TILINGS = 12, 6, 3
VISITED, RETURN, ALPHA = 7, 1.0, 0.2

say = phrases("approx.tiles")


def run(out: Sheet) -> None:
    features = tile_coding(SIZE, WIDTH, TILINGS)
    if VISITED not in range(1, SIZE + 1):
        raise InputError(f"the visited state must be from 1 to {SIZE}, not {VISITED}")
    out.claim("several_tilings", TILINGS > 1)
    out.claim("even_shift", WIDTH % TILINGS == 0)
    out.claim("something_to_learn", RETURN != 0)
    exit_right = recorded(jumping_walk(SIZE, SIZE), [([VISITED, SIZE + 1], [RIGHT], [RETURN])])
    w = np.zeros(features.d)
    gradient_mc(w, features, exit_right, ALPHA, GAMMA)

    weight = w[features.active[VISITED, 0]]
    shared = np.count_nonzero(features.active[1:-1] == features.active[VISITED], axis=1)
    rows: list[list[Content]] = []
    for count in np.unique(shared)[::-1]:
        states = np.flatnonzero(shared == count) + 1
        worked = (term(count) * weight).equals(estimate(w, features, states[0]))
        rows.append([joined(states), worked])
    out.add("spread", Table([say("states"), say("estimate")], rows))
    names = [say("tiling", number=k + 1) for k in range(TILINGS)]
    picture = tilings(features, w, VISITED, say("state"), names)
    out.add("tilings", Figure([picture], say("alt", count=TILINGS)))

    out.values(size=SIZE, width=WIDTH, tilings=TILINGS, shift=WIDTH / TILINGS, visited=VISITED)
    out.values(alpha=ALPHA, g=RETURN, weight=stepped(0, ALPHA, RETURN).equals(weight))
    out.values(moved=estimate(w, features, VISITED) / RETURN)
