"""Where Sarsa's greedy route ends up on the cliff, over many runs."""

import numpy as np

from gen.notes.cliff import ALPHA, EPISODE_COUNT, EPSILON, GAMMA, GRID, SEED
from gen.notes.evidence import CLEAR, lead
from gen.notes.sheet import Sheet
from gen.rl.exact import best_epsilon_greedy, greedy_route
from gen.rl.sarsa import sarsa

RUNS = 200


def run(out: Sheet) -> None:
    mdp, rng, routes = GRID.mdp, np.random.default_rng(SEED), []
    for _ in range(RUNS):
        q = mdp.action_table()
        sarsa.compiled(mdp, q, EPISODE_COUNT, ALPHA, GAMMA, EPSILON, rng)
        routes.append(greedy_route(mdp, q))

    edge = greedy_route(mdp, best_epsilon_greedy(mdp, 0, GAMMA))
    arrives = np.array([mdp.terminal[route[-1]] for route in routes])
    on_edge = np.array([route == edge for route in routes])
    detours = arrives & ~on_edge
    out.values(runs=RUNS, detours=detours.sum(), on_edge=on_edge.sum(), loops=(~arrives).sum())
    out.claim("avoids_edge", lead(detours, on_edge) > CLEAR)
    out.claim("routes_vary", len(set(map(tuple, routes))) > 1)
