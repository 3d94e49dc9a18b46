import numpy as np

from tests.replays.by_hand import CLIFF_GOAL, CLIFF_START, choose, cliff_slots, cliff_step, setting


def n_step_sarsa(run):
    """With whole lists in place of the ring of n + 1 steps."""
    n, q, rng = int(setting(run)), np.zeros((24, 4)), np.random.default_rng(0)
    for episode in range(300):
        pairs, rewards, tables = [(CLIFF_START, choose(q[CLIFF_START], 0.1, rng))], [], []
        while len(tables) < len(pairs) - (pairs[-1][0] == CLIFF_GOAL):
            if pairs[-1][0] != CLIFF_GOAL:
                r, s = cliff_step(*pairs[-1])
                rewards.append(r)
                pairs.append((s, 0 if s == CLIFF_GOAL else choose(q[s], 0.1, rng)))
            tau = len(tables)
            if len(rewards) >= tau + n or pairs[-1][0] == CLIFF_GOAL:
                g = q[pairs[-1]]
                for r in reversed(rewards[tau:]):
                    g += r
                q[pairs[tau]] += 0.5 * (g - q[pairs[tau]])
                tables.append(q.copy())
        if episode in (0, 297, 298, 299):
            for t, table in enumerate(tables, n - 1):
                if len(rewards) <= 300 or not 150 <= t < len(rewards) - 30:
                    yield cliff_slots(table)


REPLAYS = {"nstep-cliff-run": ("update", n_step_sarsa)}
