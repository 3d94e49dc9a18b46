"""On-policy n-step methods."""

import numpy as np
from numpy.random import Generator

from gen.rl.compiler import algorithm
from gen.rl.episodes import Episodes, episode
from gen.rl.machinery.arrays import Floats
from gen.rl.machinery.progress import Log, copy_to_history, new_log, tally
from gen.rl.mdp import MDP, reset, step, zero_terminal
from gen.rl.policies import epsilon_greedy, expected_value
from gen.rl.recording import mark
from gen.rl.returns import n_step_return

NOT_YET = 2**62  # T = ∞, as an integer


@algorithm
def n_step_td(v: Floats, episodes: Episodes, n: int, alpha: float, gamma: float) -> Floats:
    """n-step TD. Updates V in place and returns V after each episode."""
    history = np.empty((episodes.total, len(v)))
    zero_terminal(v, episodes.terminal)
    for i in range(episodes.total):
        s, _, r, T = episode(episodes, i)
        for t in range(T + n - 1):
            tau = t - n + 1
            mark("tau")
            if tau >= 0:
                end = min(tau + n, T)
                g = n_step_return(r, tau, end, v[s[end]], gamma)
                v[s[tau]] += alpha * (g - v[s[tau]])
                mark("update")
        copy_to_history(history, i, v)
    return history


@algorithm
def n_step_sarsa(
    mdp: MDP,
    q: Floats,
    episode_count: int,
    n: int,
    alpha: float,
    gamma: float,
    epsilon: float,
    rng: Generator,
    expected: bool = False,
) -> Log:
    """n-step Sarsa, or n-step Expected Sarsa if `expected`. Updates Q in place."""
    log = new_log(episode_count)
    m = n + 1  # Only the last n + 1 steps are kept: time t lives at t % m.
    s, a, r = np.zeros(m, np.int64), np.zeros(m, np.int64), np.zeros(m)
    zero_terminal(q, mdp.terminal)
    mark("init")
    for i in range(episode_count):
        s[0] = reset(mdp, rng)
        a[0] = epsilon_greedy(mdp, q, s[0], epsilon, rng)
        T, t = NOT_YET, 0
        mark("start")
        while t - n + 1 < T:
            now, new = t % m, (t + 1) % m
            if t < T:
                r[new], s[new] = step(mdp, s[now], a[now], rng)
                tally(log, i, r[new])
                mark("move")
                if mdp.terminal[s[new]]:
                    T = t + 1
                    mark("end")
                else:
                    a[new] = epsilon_greedy(mdp, q, s[new], epsilon, rng)
                    mark("pick")
            tau = t - n + 1
            mark("tau")
            if tau >= 0:
                end = min(tau + n, T)
                old, last = tau % m, end % m
                estimate = q[s[last], a[last]]  # 0 if the episode has ended
                if expected:
                    estimate = expected_value(mdp, q, s[last], epsilon)
                g = n_step_return(r, tau, end, estimate, gamma)
                mark("return")
                q[s[old], a[old]] += alpha * (g - q[s[old], a[old]])
                mark("update")
            t += 1
    return log
