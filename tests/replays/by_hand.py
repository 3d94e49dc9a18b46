"""The grids and the ε-greedy choice, written a second time, for the replays to build on."""

import numpy as np

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]  # up, right, down, left
CLIFF_START, CLIFF_GOAL = 18, 23
SHOWN_CLIFF_EPISODES = (0, 1, 297, 298, 299)


def setting(run_key):
    return float(run_key.rpartition("-")[2])


def walk(s, a, width, height):
    row, column = s // width + STEPS[a][0], s % width + STEPS[a][1]
    return row * width + column if 0 <= row < height and 0 <= column < width else s


def cliff_step(s, a):
    landing = walk(s, a, 6, 4)
    return (-100, CLIFF_START) if CLIFF_START < landing < CLIFF_GOAL else (-1, landing)


def chances(values, epsilon):
    best = values == values.max()
    return epsilon / len(values) + best * (1 - epsilon) / best.sum()


def choose(values, epsilon, rng):
    """One draw per choice, as in the project, so that a seed gives the same run."""
    return int(np.searchsorted(chances(values, epsilon).cumsum(), rng.random(), side="right"))


def cookie_episodes():
    """The 30 shared episodes, each a list of (state, reward, next state)."""
    rng, episodes = np.random.default_rng(0), []
    for _ in range(30):
        s, moves = 6, []
        while s != 2:
            s_next = walk(s, int(rng.random() * 4), 3, 3)
            moves.append((s, float(s_next == 2), s_next))
            s = s_next
        episodes.append(moves)
    return episodes


def cookie_slots(v, board=""):
    return {f"{board}v{s}": v[s] for s in range(9) if s != 2}


def cliff_slots(q):
    return {f"v{s}-{a}": q[s, a] for s in range(CLIFF_START + 1) for a in range(4)}
