"""Prioritized sweeping solves the house after one trip."""

import numpy as np

from gen.draw.box import Box
from gen.draw.table import Table
from gen.draw.text import Content, joined, phrases
from gen.notes.house import DRIVING, LUCKY_TRIPS, passage
from gen.notes.house import DRIVING_GAMMA as GAMMA
from gen.notes.planning._setting import target_of
from gen.notes.sheet import Sheet
from gen.rl.dyna import prioritized_sweeping
from gen.rl.exact import best_epsilon_greedy
from gen.rl.recording import Moment, at_line, recording
from gen.rl.script import Script
from gen.rl.worlds import BACK, HALLWAY

ALPHA, THETA, PLANNING_STEPS = 1.0, 0.01, 10
TRIP = LUCKY_TRIPS.each()[1]

say = phrases("planning.sweep")


def run(out: Sheet) -> None:
    q, script = DRIVING.action_table(), Script(TRIP.a.tolist())
    with recording() as moments:
        prioritized_sweeping(DRIVING, q, 1, PLANNING_STEPS, ALPHA, GAMMA, 0.0, THETA, script)
    updates, joiners = at_line(moments, "update"), at_line(moments, "requeue")
    rows = [_row(at, [j for j in joiners if (j.s, j.a) == (at.s, at.a)]) for at in updates]
    out.add("updates", Table([say("taken"), say("value"), say("joins")], rows))
    out.add("box", Box("planning.sweep.box", prioritized_sweeping))

    (first,) = at_line(moments, "queue")
    out.values(alpha=ALPHA, theta=THETA, planning_steps=PLANNING_STEPS, moves=TRIP.T)
    out.values(first_priority=first.priority, count=len(updates))
    out.claim("knows_every_move", first.model.size[0] == DRIVING.allowed.sum())
    last = updates[-1]
    joined_at = next(j for j in joiners if (j.s_back, j.a_back) == (last.s, last.a))
    out.claim("one_waits", (last.s, last.a) == (HALLWAY, BACK) and joined_at.before == updates[-3])
    is_optimal = np.allclose(q, best_epsilon_greedy(DRIVING, 0, GAMMA))
    out.claim("solved", is_optimal and len(updates) == DRIVING.allowed.sum())


def _row(at: Moment, joiners: list[Moment]) -> list[Content]:
    entries = [say("entry", move=passage(j.s_back, j.s), priority=j.priority) for j in joiners]
    return [
        passage(at.s, at.s_next),
        target_of(at).equals(at.q[at.s, at.a]),
        joined(entries, "; ") if entries else say("nothing"),
    ]
