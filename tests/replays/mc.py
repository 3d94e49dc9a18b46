from collections import defaultdict
from statistics import fmean

import numpy as np

from tests.replays.by_hand import (
    Rates,
    Replay,
    begun,
    choose,
    moved,
    picked,
    play,
    random_episodes,
    replay,
    returns,
    route,
    setting,
)
from tests.replays.world import COOKIE


def lived(world, table, i, moves):
    yield "move", table, begun(world, i)
    for move in moves:
        choice = picked(world, table, *move[:2]) if table.ndim == 2 else {}
        yield "move", table, begun(world, i) | moved(world, *move) | choice
    yield "episode", table, {"episode": i + 1, "length": len(moves)}


def visit(i, moves, g, t):
    terms = [moves[t][2], g[t + 1], len(moves) - t - 1, moves[-1][2]]
    return {"episode": i + 1, "t": t, "g": g[t], "terms": terms}


@replay
def prediction(world, rates, seed, method):
    v, seen = np.zeros(world.size), defaultdict(list)
    yield "init", v, {}
    for i, moves in enumerate(random_episodes(world, rates.episodes, seed)):
        yield from lived(world, v, i, moves)
        states, g = [move[0] for move in moves], returns(moves, rates.gamma)
        for t, s in enumerate(states):
            if method == "first" and s in states[:t]:
                continue
            seen[s].append(g[t])
            facts = {"name": world.estimate(s), "old": v[s], "count": len(seen[s])}
            stepped = (1 - rates.alpha) * v[s] + rates.alpha * g[t]
            v[s] = stepped if method == "constant" else fmean(seen[s])
            counts = {f"n{x}": len(seen[x]) for x in world.cells if method != "constant"}
            yield "update", world.slots(v) | counts, visit(i, moves, g, t) | facts | {"new": v[s]}


@replay
def control(world, rates, seed):
    (q, count), rng = np.zeros((2, world.size, 4)), np.random.default_rng(seed)
    yield "init", q, {}
    for i in range(rates.episodes):
        moves = play(world, lambda s: choose(q[s], rates.epsilon, rng))
        yield from lived(world, q, i, moves)
        pairs, g = [move[:2] for move in moves], returns(moves, rates.gamma)
        for pair in dict.fromkeys(pairs):
            t, old = pairs.index(pair), q[pair]
            # Ties depend on the last bit, so the means are built up step by step.
            count[pair] += 1
            q[pair] += (g[t] - old) / count[pair]
            facts = {"name": world.estimate(*pair), "old": old, "count": count[pair]}
            yield "update", q, visit(i, moves, g, t) | facts | {"new": q[pair]}
    yield "", q, route(world, q)


def cookie_prediction(run):
    method = run if run in ("first", "every") else "constant"
    return prediction(COOKIE, Rates(0.9, 30, 0.1), method=method)


def cookie_control(run):
    return control(COOKIE, Rates(0.9, 100, epsilon=setting(run), shown=[*range(10), 97, 98, 99]))


REPLAYS = {
    "mc-cookie-run": Replay(("update",), cookie_prediction, COOKIE),
    "mc-control-run": Replay(("update",), cookie_control, COOKIE),
}
