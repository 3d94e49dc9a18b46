"""Batch updating: pass over the same episodes until the estimates settle."""

from collections import Counter, defaultdict

import numpy as np

from gen.errors import InputError
from gen.rl.compiler import helper
from gen.rl.episodes import Episodes, episode, finished_episode
from gen.rl.exact import state_values
from gen.rl.machinery.arrays import Floats
from gen.rl.machinery.checks import checking
from gen.rl.machinery.limits import MAX_PASSES, NEVER_SETTLED
from gen.rl.mdp import MDP, Outcome, make_mdp, zero_terminal
from gen.rl.policies import random_policy
from gen.rl.recording import mark
from gen.rl.returns import returns
from gen.rl.solving.chain import transitions
from gen.rl.solving.settling import EXACT, NotSettled, then_solved
from gen.rl.solving.solvable import endless_states
from gen.rl.td import td_error


def _td_limit(v: Floats, episodes: Episodes, gamma: float) -> None:
    """Batch TD(0) ends at the values of the fitted model, where a state never left keeps its V."""
    model = fitted_model(episodes)
    policy = random_policy(model)
    if gamma == 1 and endless_states(model, transitions(model, policy)):
        return  # Episodes that were cut off in a loop leave the limit to the first estimates.
    kept = np.where(model.terminal, v, 0.0)
    model = model._replace(reward=model.reward + gamma * kept[model.next_state])
    v[:] = kept + state_values(model, policy, gamma)


def _mc_limit(v: Floats, episodes: Episodes, gamma: float) -> None:
    """Batch Monte Carlo ends at the mean return of every visit."""
    totals, visits = np.zeros(len(v)), np.zeros(len(v))
    for s, _, r, T in episodes.each():
        np.add.at(totals, s[:T], returns(r, gamma)[:T])
        np.add.at(visits, s[:T], 1)
    np.divide(totals, visits, out=v, where=visits > 0)


_td_batch, _mc_batch = then_solved(_td_limit), then_solved(_mc_limit)


@_td_batch
def batch_td0(
    v: Floats,
    episodes: Episodes,
    alpha: float,
    gamma: float,
    theta: float = EXACT,
    max_passes: int = MAX_PASSES,
) -> int:
    """Batch TD(0). Updates V in place and returns the number of passes."""
    zero_terminal(v, episodes.terminal)
    mark("init")
    for passes in range(1, max_passes + 1):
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
    raise NotSettled(NEVER_SETTLED)


@_mc_batch
def batch_mc(
    v: Floats,
    episodes: Episodes,
    alpha: float,
    gamma: float,
    theta: float = EXACT,
    max_passes: int = MAX_PASSES,
) -> int:
    """Batch Monte Carlo. Updates V in place and returns the number of passes."""
    zero_terminal(v, episodes.terminal)
    mark("init")
    for passes in range(1, max_passes + 1):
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
    raise NotSettled(NEVER_SETTLED)


@helper
def apply_totals(v: Floats, total: Floats, alpha: float) -> float:
    """Move each estimate by α times its total error; return the largest of those totals."""
    largest = 0.0
    for s in range(len(v)):
        v[s] += alpha * total[s]
        largest = max(largest, abs(total[s]))
    return largest


@checking
def fitted_model(episodes: Episodes) -> MDP:
    """The maximum-likelihood model: one action per state, whose outcomes are as often as seen.

    A state that was never left is terminal in the model.
    """
    if not episodes.total:
        raise InputError("a model cannot be fitted to no episodes")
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
