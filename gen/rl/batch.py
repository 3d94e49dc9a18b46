"""Batch updating: pass over the same episodes until the estimates settle."""

from collections import Counter, defaultdict

import numpy as np

from gen.errors import InputError
from gen.rl.arrays import Floats
from gen.rl.compiler import algorithm, helper
from gen.rl.episodes import Episodes, episode, finished_episode
from gen.rl.limits import MAX_PASSES, NEVER_SETTLED
from gen.rl.mdp import MDP, Outcome, make_mdp, zero_terminal
from gen.rl.recording import mark
from gen.rl.returns import returns
from gen.rl.td import td_error

DIVERGED = 1e30


@algorithm
def batch_td0(
    v: Floats, episodes: Episodes, alpha: float, gamma: float, theta: float = 1e-9
) -> int:
    """Batch TD(0). Updates V in place and returns the number of passes."""
    zero_terminal(v, episodes.terminal)
    mark("init")
    for passes in range(1, MAX_PASSES + 1):
        total = np.zeros(len(v))
        mark("clear")
        for i in range(episodes.total):
            s, _, r, T = episode(episodes, i)
            for t in range(T):
                total[s[t]] += td_error(v, s[t], r[t + 1], s[t + 1], gamma)
                mark("add")
        largest = apply_totals(v, total, alpha)
        mark("apply")
        if largest < theta:
            mark("stop")
            return passes
    raise InputError(NEVER_SETTLED)


@algorithm
def batch_mc(v: Floats, episodes: Episodes, alpha: float, gamma: float, theta: float = 1e-9) -> int:
    """Batch Monte Carlo. Updates V in place and returns the number of passes."""
    zero_terminal(v, episodes.terminal)
    mark("init")
    for passes in range(1, MAX_PASSES + 1):
        total = np.zeros(len(v))
        mark("clear")
        for i in range(episodes.total):
            s, _, r, T = finished_episode(episodes, i)
            g = returns(r, gamma)
            for t in range(T):
                total[s[t]] += g[t] - v[s[t]]
                mark("add")
        largest = apply_totals(v, total, alpha)
        mark("apply")
        if largest < theta:
            mark("stop")
            return passes
    raise InputError(NEVER_SETTLED)


@helper
def apply_totals(v: Floats, total: Floats, alpha: float) -> float:
    """Move each estimate by α times its total error; return the largest of those totals."""
    largest = 0.0
    for s in range(len(v)):
        v[s] += alpha * total[s]
        largest = max(largest, abs(total[s]))
    if largest > DIVERGED:
        raise InputError(
            "batch updating diverges with this α; "
            "make it smaller than 1 / (visits to the most visited state)"
        )
    return largest


def fitted_model(episodes: Episodes) -> MDP:
    """The maximum-likelihood model: one action per state, whose outcomes are as often as seen.

    A state that was never left is terminal in the model.
    """
    seen: defaultdict[int, Counter[tuple[int, float]]] = defaultdict(Counter)
    for s, _, r, T in episodes.each():
        for t in range(T):
            seen[int(s[t])][int(s[t + 1]), float(r[t + 1])] += 1
    states = [
        {0: [Outcome(count / seen[s].total(), *result) for result, count in seen[s].items()]}
        if s in seen
        else {}
        for s in range(len(episodes.terminal))
    ]
    return make_mdp(states, start=int(episodes.states[0]))
