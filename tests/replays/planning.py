import numpy as np

from tests.replays.by_hand import choose, setting, walk

START, GOAL, BELOW_GOAL = 18, 8, 17
WALLS = {11, 20, 29, 7, 16, 25, 41}
OPENING_MOVES = {0: 2, 1: 36, 2: 6, 29: 20}


def maze_step(s, a):
    landing = walk(s, a, 9, 6)
    return float(landing == GOAL), s if landing in WALLS else landing


def slots(q, t):
    """A cell worth 0 is blank."""
    return {"count": t} | {f"v{s}": value for s, value in enumerate(q.max(axis=1)) if value}


def dyna_q(run):
    q, model, t, rng = np.zeros((54, 4)), {}, 0, np.random.default_rng(0)

    def learn(s, a, r, s_next):
        q[s, a] += 0.5 * (r + 0.95 * q[s_next].max() - q[s, a])

    for episode in range(30):
        s, moves = START, 0
        while s != GOAL:
            a = choose(q[s], 0.1, rng)
            r, s_next = model[s, a] = maze_step(s, a)
            learn(s, a, r, s_next)
            moves, t = moves + 1, t + 1
            if episode in OPENING_MOVES and (
                moves <= OPENING_MOVES[episode] or s_next in (BELOW_GOAL, GOAL)
            ):
                yield slots(q, t)
            pairs = list(model)
            for _ in range(int(setting(run))):
                pair = pairs[int(rng.random() * len(pairs))]
                learn(*pair, *model[pair])
            s = s_next
    yield slots(q, t)


REPLAYS = {"planning-maze-run": (("update", ""), dyna_q)}
