"""A handful of wandering trips, averaged both ways to value the drive home."""

import numpy as np

from gen.draw.arithmetic import mean, product, term, total
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes.offpolicy import _robot as robot
from gen.notes.offpolicy._robot import DRIVE, WANDER
from gen.notes.sheet import Sheet
from gen.rl.recording import Moment, at_line, recording
from gen.rl.worlds import KITCHEN
from gen.rl.worlds.house_trips import factors

ROUTES = (robot.BACK_FROM_HALLWAY, robot.DIRECT, "→←→→←→→", robot.BACK_FROM_STUDY, "→←→←→→→")

say = phrases("offpolicy.five")


def run(out: Sheet) -> None:
    with recording() as moments:
        averages = robot.valuing_the_drive(*ROUTES)
    seen = [at for at in at_line(moments, "ratio") if at.s == KITCHEN]
    header = [say("trip"), maths("G_0"), maths(r"\rho_{0:T-1}"), maths(r"\rho_{0:T-1} G_0")]
    out.add("trips", Table(header, map(_row, seen)))

    out.claim("only_direct_counts", [ROUTES[at.i] for at in seen if at.rho] == [robot.DIRECT])
    (direct,) = (at for at in seen if at.rho)
    scaled = [term(at.rho * at.g, folds=False) for at in seen]
    weighted = term(total(scaled).value) / total(term(at.rho) for at in seen)
    out.values(count=len(seen), plain=float(np.mean([at.g for at in seen])))
    out.values(direct_ratio=direct.rho, direct_scaled=direct.rho * direct.g)
    out.values(
        direct_product=product(map(term, factors(DRIVE, WANDER, direct.trip))).equals(direct.rho),
        ordinary=mean(scaled).equals(averages.ordinary[KITCHEN]),
        weighted=weighted.equals(averages.weighted[KITCHEN]),
    )
    out.claim("too_few_direct", len(seen) > direct.rho)
    true = robot.kitchen_value(DRIVE)
    out.claim("weighted_is_exact", np.isclose(averages.weighted[KITCHEN], true))


def _row(at: Moment) -> list[Content]:
    return [robot.spaced(ROUTES[at.i]), at.g, at.rho, at.rho * at.g]
