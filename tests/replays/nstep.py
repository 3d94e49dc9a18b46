import numpy as np

from tests.replays.by_hand import (
    Replay,
    begun,
    choose,
    cliff_rates,
    moved,
    picked,
    replay,
    route,
    setting,
)
from tests.replays.world import CLIFF


def episode(world, rates, q, rng, pairs):
    """With whole lists in place of the ring of n + 1 steps."""
    n, rewards, t = rates.n, [], 0
    while not world.ends(pairs[-1][0]) or t - n + 1 < len(rewards):
        tau, is_late = t - n + 1, world.ends(pairs[-1][0])
        if not is_late:
            r, s = world.step(*pairs[-1])
            rewards.append(r)
            yield t, "move", moved(world, *pairs[-1], r, s)
            pairs.append((s, 0 if world.ends(s) else choose(q[s], rates.epsilon, rng)))
            if world.ends(s):
                yield t, "end", {"length": len(rewards)}
            else:
                yield t, "pick", picked(world, q, *pairs[-1])
        if tau < 0 or is_late:
            yield t, "tau", {"tau": tau, "have": len(rewards)}
        if tau >= 0:
            own, window = pairs[tau], rewards[tau:]
            g = borrowed = q[pairs[-1]]
            for r in reversed(window):
                g = r + rates.gamma * g
            facts = {"name": world.estimate(*own), "lender": world.estimate(*pairs[-1])}
            facts |= {"old": q[own], "rewards": window, "borrowed": borrowed, "g": g}
            yield t, "return", facts | {"terms": [rates.gamma**k for k in range(n + 1)]}
            q[own] += rates.alpha * (g - q[own])
            yield t, "update", facts | {"new": q[own]}
        t += 1


@replay
def n_step_sarsa(world, rates, seed, longest=300):
    q, rng = np.zeros((world.size, 4)), np.random.default_rng(seed)
    yield "init", q, {}
    for i in range(rates.episodes):
        pairs = [(world.start, choose(q[world.start], rates.epsilon, rng))]
        yield "start", q, begun(world, i) | picked(world, q, *pairs[0])
        steps = [(*step, q.copy()) for step in episode(world, rates, q, rng, pairs)]
        moves = len(pairs) - 1
        cut = range(longest // 2, moves - longest // 10) if moves > longest else ()
        for t, line, facts, table in steps:
            if t not in cut:
                yield line, table, facts | {"episode": i + 1, "skipped_moves": len(cut)}
    yield "", q, route(world, q)


def on_the_cliff(run):
    return n_step_sarsa(CLIFF, cliff_rates(0.1, (0, 297, 298, 299), n=int(setting(run))))


REPLAYS = {"nstep-cliff-run": Replay(("update",), on_the_cliff, CLIFF)}
