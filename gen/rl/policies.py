"""Ways to choose actions. A fixed policy is an array of probabilities, `policy[state, action]`."""

import numpy as np
from numpy.random import Generator

from gen.rl.arrays import Floats
from gen.rl.checks import check
from gen.rl.compiler import decision, helper
from gen.rl.mdp import MDP, draw


def random_policy(mdp: MDP) -> Floats:
    policy: Floats = mdp.allowed / np.maximum(mdp.allowed.sum(axis=1, keepdims=True), 1)
    return policy


def epsilon_greedy_policy(mdp: MDP, q: Floats, epsilon: float) -> Floats:
    """The whole policy at once; ε = 0 gives the greedy one."""
    check(mdp=mdp, q=q, epsilon=epsilon)
    policy = mdp.action_table()
    for s in np.flatnonzero(~mdp.terminal).tolist():
        best, greedy_share, random_share = shares(mdp, q, s, epsilon)
        policy[s] = mdp.allowed[s] * np.where(q[s] == best, greedy_share, random_share)
    return policy


@helper
def best_value(mdp: MDP, q: Floats, s: int) -> float:
    """max_a Q(s, a) over the actions that `s` has; 0 if it is terminal."""
    if mdp.terminal[s]:
        return 0.0
    best = -np.inf
    for a in range(q.shape[1]):
        if mdp.allowed[s, a]:
            best = max(best, q[s, a])
    return best


@helper
def shares(mdp: MDP, q: Floats, s: int, epsilon: float) -> tuple[float, float, float]:
    """The best value in `s`, the ε-greedy probability of each action with it, and of each other."""
    best = best_value(mdp, q, s)
    actions = ties = 0
    for a in range(q.shape[1]):
        if mdp.allowed[s, a]:
            actions += 1
            ties += q[s, a] == best
    return best, epsilon / actions + (1 - epsilon) / ties, epsilon / actions


@decision
def epsilon_greedy(mdp: MDP, q: Floats, s: int, epsilon: float, rng: Generator) -> int:
    """Pick an action ε-greedily. Tied greedy actions share their probability evenly."""
    best, greedy_share, random_share = shares(mdp, q, s, epsilon)
    left = rng.random()
    chosen = 0
    for a in range(q.shape[1]):
        share = greedy_share if q[s, a] == best else random_share
        if mdp.allowed[s, a] and share > 0:
            chosen = a
            left -= share
            if left < 0:
                break
    return chosen


@helper
def expected_value(mdp: MDP, q: Floats, s: int, epsilon: float) -> float:
    """Σ_a π(a|s) Q(s, a) for the ε-greedy π; 0 if `s` is terminal."""
    if mdp.terminal[s]:
        return 0.0
    best, greedy_share, random_share = shares(mdp, q, s, epsilon)
    total = 0.0
    for a in range(q.shape[1]):
        if mdp.allowed[s, a]:
            total += (greedy_share if q[s, a] == best else random_share) * q[s, a]
    return total


@helper
def policy_value(policy: Floats, q: Floats, s: int) -> float:
    """Σ_a π(a|s) Q(s, a) for a fixed π."""
    total = 0.0
    for a in range(q.shape[1]):
        total += policy[s, a] * q[s, a]
    return total


@decision
def follow(policy: Floats, s: int, rng: Generator) -> int:
    return draw(policy[s], rng)
