"""One-step temporal-difference prediction."""

import numpy as np

from gen.rl.compiler import algorithm, helper
from gen.rl.episodes import Episodes, episode
from gen.rl.machinery.arrays import Floats
from gen.rl.machinery.progress import copy_to_history
from gen.rl.mdp import zero_terminal
from gen.rl.recording import mark


@helper
def td_error(v: Floats, s: int, r: float, s_next: int, gamma: float) -> float:
    delta: float = r + gamma * v[s_next] - v[s]
    return delta


@algorithm
def td0(v: Floats, episodes: Episodes, alpha: float, gamma: float) -> Floats:
    """Tabular TD(0). Updates V in place and returns V after each episode."""
    history = np.empty((episodes.total, len(v)))
    zero_terminal(v, episodes.terminal)
    mark("init")
    for i in range(episodes.total):
        s, _, r, T = episode(episodes, i)
        mark("start")
        for t in range(T):
            mark("move")
            delta = td_error(v, s[t], r[t + 1], s[t + 1], gamma)
            mark("error")
            v[s[t]] += alpha * delta
            mark("update")
        copy_to_history(history, i, v)
    return history
