"""Where Sarsa's greedy route ends up on the cliff, over many runs."""

import numpy as np

from gen.notes.cliff import GAMMA, GRID, SEED, SETTINGS
from gen.notes.sheet import Sheet
from gen.rl.exact import best_epsilon_greedy, greedy_route
from gen.rl.experiments import CLEAR, control_runs, lead
from gen.rl.sarsa import sarsa

RUNS = 200


def run(out: Sheet) -> None:
    mdp, settings = GRID.mdp, SETTINGS.named("alpha", "gamma", "epsilon")
    rng = np.random.default_rng(SEED)
    runs = control_runs(sarsa.compiled, mdp, RUNS, rng, episode_count=SETTINGS.episodes, **settings)
    routes = [greedy_route(mdp, q) for q, _ in runs]

    edge = greedy_route(mdp, best_epsilon_greedy(mdp, 0, GAMMA))
    arrives = np.array([mdp.terminal[route[-1]] for route in routes])
    on_edge = np.array([route == edge for route in routes])
    detours = arrives & ~on_edge
    out.values(runs=RUNS, detours=detours.sum(), on_edge=on_edge.sum(), loops=(~arrives).sum())
    out.claim("avoids_edge", lead(detours, on_edge) > CLEAR)
    out.claim("routes_vary", len(set(map(tuple, routes))) > 1)
