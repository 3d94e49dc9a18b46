"""The hallway's returns from the lucky trips, one at a time: by running mean and by constant α."""

import math

from gen.draw.arithmetic import averaged_in, moved_toward, term
from gen.draw.numbers import number
from gen.draw.table import Table
from gen.draw.text import Content, Listed, maths, phrases
from gen.notes.house import LUCKY_TRIPS, WANDERING
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.sheet import Sheet
from gen.rl.monte_carlo import constant_alpha_mc, mc_prediction
from gen.rl.recording import at_line, recording
from gen.rl.worlds import HALLWAY

ALPHA = 0.5

say = phrases("mc.means")


def run(out: Sheet) -> None:
    mean, constant = WANDERING.state_table(), WANDERING.state_table()
    with recording() as averaged:
        mc_prediction(mean, LUCKY_TRIPS, GAMMA, first_visit=False)
    with recording() as stepped:
        constant_alpha_mc(constant, LUCKY_TRIPS, ALPHA, GAMMA)
    out.claim("answers_differ", number(mean[HALLWAY]) != number(constant[HALLWAY]))

    for name, moments in (("running", averaged), ("constant", stepped)):
        updates = [at for at in at_line(moments, "update") if at.s[at.t] == HALLWAY]
        rows: list[list[Content]] = []
        for n, at in enumerate(updates, 1):
            old, g = at.before.v[HALLWAY], term(at.g[at.t]).ink("target")
            worked = averaged_in(old, g, n) if name == "running" else moved_toward(old, ALPHA, g)
            rows.append([n, worked.equals(at.v[HALLWAY])])
        out.add(name, Table([maths("n"), say(name)], rows))

    seen = [at.g[at.t] for at in updates]
    weights = [ALPHA * (1 - ALPHA) ** age for age in range(len(seen))]
    weighted = sum(weight * g for weight, g in zip(weights, reversed(seen), strict=True))
    out.values(alpha=ALPHA, weights=Listed(weights), leftover=1 - sum(weights))
    out.claim("weights_give_the_estimate", math.isclose(weighted, constant[HALLWAY]))
