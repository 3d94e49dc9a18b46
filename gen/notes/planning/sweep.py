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
from gen.rl.worlds import BACK, CHARGER, FORWARD, HALLWAY, KITCHEN

ALPHA, THETA, PLANNING_STEPS = 1.0, 0.01, 10
TRIP = max(LUCKY_TRIPS.each(), key=lambda trip: trip.T)

say = phrases("planning.sweep")


def run(out: Sheet) -> None:
    pair_count = DRIVING.allowed.sum()
    out.claim("whole_trip", (TRIP.s[0], TRIP.s[-1]) == (KITCHEN, CHARGER))
    out.claim("tries_every_move", len(set(zip(TRIP.s[:-1], TRIP.a, strict=True))) == pair_count)
    out.claim("value_is_target", ALPHA == 1)
    q, script = DRIVING.action_table(), Script(TRIP.a.tolist())
    with recording() as moments:
        prioritized_sweeping(
            DRIVING, q, 1, PLANNING_STEPS, ALPHA, GAMMA, epsilon=0, theta=THETA, rng=script
        )
    queued, updates, joiners = (at_line(moments, line) for line in ("queue", "update", "requeue"))
    out.claim("empty_until_charger", [at.s_next for at in queued] == [CHARGER])
    out.claim("one_update_each", len(updates) == pair_count)
    out.claim("solved", np.allclose(q, best_epsilon_greedy(DRIVING, 0, GAMMA)))

    # The move back joins when the kitchen's move is updated. A pair's value was its priority.
    order = [(at.s, at.a) for at in updates]
    served_first = order[order.index((KITCHEN, FORWARD)) + 1]
    out.claim("one_waits", q[served_first] > q[HALLWAY, BACK])

    rows = [_row(at, [j for j in joiners if (j.s, j.a) == (at.s, at.a)]) for at in updates]
    out.add("updates", Table([say("taken"), say("value"), say("joins")], rows))
    out.add("box", Box("planning.sweep.box", prioritized_sweeping))
    out.values(alpha=ALPHA, theta=THETA, planning_steps=PLANNING_STEPS, moves=TRIP.T)
    out.values(first_priority=queued[0].priority, count=len(updates))


def _row(at: Moment, joiners: list[Moment]) -> list[Content]:
    entries = [say("entry", move=passage(j.s_back, j.s), priority=j.priority) for j in joiners]
    return [
        passage(at.s, at.s_next),
        target_of(at).equals(at.q[at.s, at.a]),
        joined(entries, "; ") if entries else say("nothing"),
    ]
