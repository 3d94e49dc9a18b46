"""One drive home: the model that it leaves behind, and what planning makes of it."""

from gen.draw.canvas import Figure
from gen.draw.pictures.schemas import dyna_parts
from gen.draw.table import Table
from gen.draw.text import Content, joined, maths, phrases
from gen.errors import InputError
from gen.notes.house import ARRIVAL_REWARD, DRIVING, ROOMS, passage, room
from gen.notes.house import DRIVING_GAMMA as GAMMA
from gen.notes.planning._setting import target_of
from gen.notes.sheet import Sheet
from gen.rl.dyna import dyna_q
from gen.rl.machinery.model import recall
from gen.rl.recording import Moment, recording
from gen.rl.script import Script
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN, STUDY

ALPHA = 0.5
# On this drive the model's entries are numbered as the rooms are.
DRAWS = (KITCHEN, HALLWAY, STUDY, KITCHEN)

say = phrases("planning.drive")


def run(out: Sheet) -> None:
    if not DRAWS or not set(DRAWS) <= set(ROOMS):
        raise InputError(f"DRAWS must name one or more rooms that the robot leaves, not {DRAWS}")
    q, n = DRIVING.action_table(), len(DRAWS)
    script = Script([FORWARD, *[KITCHEN] * n] * 2 + [FORWARD, *DRAWS])
    with recording() as moments:
        dyna_q(DRIVING, q, 1, planning_steps=n, alpha=ALPHA, gamma=GAMMA, epsilon=0, rng=script)
    updates = [at for at in moments if at.line in ("update", "plan")][-1 - n :]
    real, first, last = updates[0], updates[1], updates[-1]
    out.values(alpha=ALPHA, gamma=GAMMA, reward=ARRIVAL_REWARD, planning_steps=n)

    entries = (recall(real.model, k) for k in range(real.model.size[0]))
    rows: list[list[Content]] = [
        [room(s), say("forward"), r, room(s_next)] for s, _, r, s_next in entries
    ]
    out.add("model", Table([maths(symbol) for symbol in ("S", "A", "R", "S'")], rows))
    out.add("updates", Table([say("move"), say("target"), maths("Q")], map(_row, updates)))
    out.claim("only_arrival_pays", not real.model.r[[KITCHEN, HALLWAY]].any())
    out.claim("first_draw_is_wasted", first.s_next == HALLWAY and (first.q == real.q).all())
    out.claim("last_draw_pays_off", last.s == first.s and (last.q > last.before.q).any())
    out.claim("all_rooms_learn", all(q[s, FORWARD] > q[s, BACK] for s in ROOMS))
    out.add("parts", Figure([dyna_parts(say)], say("parts_alt")))


def _row(at: Moment) -> list[Content]:
    move = say(f"by_{at.line}", move=passage(at.s, at.s_next))
    old, new = at.before.q[at.s, at.a], at.q[at.s, at.a]
    change = joined([old, new], "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}")
    return [move, target_of(at).worked_out(), change]
