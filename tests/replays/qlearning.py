import numpy as np

from tests.replays.by_hand import (
    CLIFF_GOAL,
    CLIFF_START,
    SHOWN_CLIFF_EPISODES,
    choose,
    cliff_slots,
    cliff_step,
    setting,
)


def q_learning(run):
    q, rng = np.zeros((24, 4)), np.random.default_rng(0)
    for episode in range(300):
        s = CLIFF_START
        while s != CLIFF_GOAL:
            a = choose(q[s], setting(run), rng)
            r, s_next = cliff_step(s, a)
            q[s, a] += 0.5 * (r + q[s_next].max() - q[s, a])
            if episode in SHOWN_CLIFF_EPISODES:
                yield cliff_slots(q)
            s = s_next


REPLAYS = {"qlearning-cliff-run": ("update", q_learning)}
