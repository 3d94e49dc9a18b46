from collections import defaultdict
from statistics import fmean

import numpy as np

from tests.replays.by_hand import choose, cookie_episodes, cookie_slots, setting, walk

START, COOKIE = 6, 2


def prediction(run):
    v, seen = np.zeros(9), defaultdict(list)
    for moves in cookie_episodes():
        states = [s for s, _, _ in moves]
        for t, s in enumerate(states):
            if run == "first" and s in states[:t]:
                continue
            g = 0.9 ** (len(states) - t - 1)
            seen[s].append(g)
            v[s] = fmean(seen[s]) if run in ("first", "every") else 0.9 * v[s] + 0.1 * g
            yield cookie_slots(v)


def control(run):
    q, count, rng = np.zeros((9, 4)), np.zeros((9, 4)), np.random.default_rng(0)
    for episode in range(100):
        s, pairs = START, []
        while s != COOKIE:
            a = choose(q[s], setting(run), rng)
            pairs.append((s, a))
            s = walk(s, a, 3, 3)
        # Ties depend on the last bit, so the discounts and the means are built up step by step.
        discounts = np.cumprod([1.0] + [0.9] * (len(pairs) - 1))[::-1]
        for pair in dict.fromkeys(pairs):
            count[pair] += 1
            q[pair] += (discounts[pairs.index(pair)] - q[pair]) / count[pair]
            if not 10 <= episode < 97:
                yield {f"v{s}-{a}": q[s, a] for s, a in np.ndindex(9, 4) if s != COOKIE}


REPLAYS = {"mc-cookie-run": ("update", prediction), "mc-control-run": ("update", control)}
