"""Monte Carlo methods: learn from whole returns."""

import numpy as np

from gen.rl.arrays import Floats
from gen.rl.compiler import algorithm
from gen.rl.episodes import Episodes, finished_episode
from gen.rl.mdp import zero_terminal
from gen.rl.progress import remember
from gen.rl.recording import mark
from gen.rl.returns import returns


@algorithm
def mc_prediction(v: Floats, episodes: Episodes, gamma: float, first_visit: bool = True) -> Floats:
    """V becomes the mean of the returns seen from each state. Returns V after each episode."""
    history = np.empty((episodes.total, len(v)))
    count = np.zeros(len(v))
    last_seen_in = np.full(len(v), -1)
    zero_terminal(v, episodes.terminal)
    mark("init")
    for i in range(episodes.total):
        s, _, r, T = finished_episode(episodes, i)
        g = returns(r, gamma)
        mark("episode")
        for t in range(T):
            if not first_visit or last_seen_in[s[t]] != i:
                last_seen_in[s[t]] = i
                count[s[t]] += 1
                v[s[t]] += (g[t] - v[s[t]]) / count[s[t]]
                mark("update")
        remember(history, i, v)
    return history


@algorithm
def constant_alpha_mc(v: Floats, episodes: Episodes, alpha: float, gamma: float) -> Floats:
    """Every visit moves V toward its return, in order of visit. Returns V after each episode."""
    history = np.empty((episodes.total, len(v)))
    zero_terminal(v, episodes.terminal)
    mark("init")
    for i in range(episodes.total):
        s, _, r, T = finished_episode(episodes, i)
        g = returns(r, gamma)
        mark("episode")
        for t in range(T):
            v[s[t]] += alpha * (g[t] - v[s[t]])
            mark("update")
        remember(history, i, v)
    return history
