"""What one episode in the open room teaches one-step and n-step Sarsa."""

from itertools import accumulate

import numpy as np

from gen.draw.canvas import Figure
from gen.draw.grid_canvas import GridCanvas
from gen.draw.numbers import signed
from gen.draw.text import Listed, phrases
from gen.notes.open_room import ALPHA, FIRST_WALK, GAMMA, ROOM
from gen.notes.sheet import Sheet
from gen.rl.exact import greedy_route
from gen.rl.n_step import n_step_sarsa
from gen.rl.script import Script

N = 4

say = phrases("nstep.room")


def run(out: Sheet) -> None:
    out.claim("only_charger_pays", ROOM.move_reward == 0 < ROOM.goal_reward)
    *cells, end = accumulate(FIRST_WALK, ROOM.neighbor, initial=ROOM.start)
    out.claim("walk_ends_at_charger", ROOM.mdp.terminal[end] and not ROOM.mdp.terminal[cells].any())
    panels, tables = [], []
    for n in (1, N):
        q = ROOM.mdp.action_table()
        n_step_sarsa(ROOM.mdp, q, 1, n, ALPHA, GAMMA, 0.0, Script(FIRST_WALK))
        canvas = GridCanvas(ROOM, 52, say("one_step") if n == 1 else say("n_step", n=n)).finish()
        canvas.circle_start()
        for s, a in zip(cells, FIRST_WALK, strict=True):
            canvas.path(canvas.stride(s, a), "changed" if q[s, a] else "step")
        panels.append(canvas)
        tables.append(q)

    one_step, n_step = tables
    raised = n_step[n_step > 0]
    out.add("episode", Figure(panels, say("alt")))
    out.values(n=N, alpha=ALPHA, gamma=GAMMA, moves=len(FIRST_WALK))
    out.values(reward=signed(ROOM.goal_reward), value=one_step.max())
    out.values(raised=len(raised), raised_to=Listed(np.unique(raised.round(9))))
    out.claim("raises_more", np.count_nonzero(one_step) == 1 < len(raised))
    trail = np.flatnonzero(n_step.any(axis=1)).tolist()
    ends = [greedy_route(ROOM.mdp._replace(start=s), n_step)[-1] for s in trail]
    out.claim("trail_leads_home", ROOM.mdp.terminal[ends].all())
