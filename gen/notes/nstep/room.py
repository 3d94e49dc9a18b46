"""What one episode in the open room teaches one-step and n-step Sarsa."""

import numpy as np

from gen.draw.canvas import Figure
from gen.draw.grid_canvas import GridCanvas
from gen.draw.numbers import signed
from gen.draw.text import phrases
from gen.notes.open_room import ALPHA, FIRST_WALK, GAMMA, ROOM
from gen.notes.sheet import Sheet
from gen.rl.n_step import n_step_sarsa
from gen.rl.script import Script

N = 4

say = phrases("nstep.room")


def run(out: Sheet) -> None:
    panels, tables = [], []
    for n in (1, N):
        q = ROOM.mdp.action_table()
        n_step_sarsa(ROOM.mdp, q, 1, n, ALPHA, GAMMA, 0.0, Script(FIRST_WALK))
        canvas = GridCanvas(ROOM, 52, say("one_step") if n == 1 else say("n_step", n=n)).finish()
        canvas.circle_start()
        s = ROOM.start
        for a in FIRST_WALK:
            canvas.path(canvas.stride(s, a), "changed" if q[s, a] else "step")
            s = ROOM.neighbor(s, a)
        panels.append(canvas)
        tables.append(q)

    one_step, n_step = tables
    out.add("episode", Figure(panels, say("alt")))
    out.values(n=N, alpha=ALPHA, gamma=GAMMA, moves=len(FIRST_WALK))
    out.values(
        reward=signed(ROOM.goal_reward), value=one_step.max(), raised=np.count_nonzero(n_step)
    )
    out.claim(
        "raised_alike", np.count_nonzero(one_step) == 1 and set(n_step.flat) == set(one_step.flat)
    )
