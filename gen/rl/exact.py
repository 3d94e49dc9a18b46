"""Exact values, from the Bellman equations solved as a linear system."""

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from gen.errors import InputError
from gen.rl.arrays import Floats
from gen.rl.checks import check
from gen.rl.limits import MAX_PASSES, NEVER_SETTLED
from gen.rl.mdp import MDP
from gen.rl.policies import epsilon_greedy_policy, random_policy
from gen.rl.solvable import (
    check_that_a_best_exists,
    check_that_it_ends,
    expected_rewards,
    transitions,
)

# Solvers differ in the last bits from one machine to the next; ties and pages must not.
PLACES = 10


def state_values(mdp: MDP, policy: Floats, gamma: float) -> Floats:
    """v_π: the solution of v = r_π + γ P_π v."""
    check(mdp=mdp, policy=policy, gamma=gamma)
    moves = transitions(mdp, policy)
    if gamma == 1:
        check_that_it_ends(mdp, moves)
    identity = sparse.eye_array(len(mdp.terminal), format="csc")
    v: Floats = linalg.spsolve(identity - gamma * moves, expected_rewards(mdp, policy))
    return v.round(PLACES)


def return_variances(mdp: MDP, policy: Floats, gamma: float) -> Floats:
    """The variance of the return from each state: the value of squared surprises, at γ²."""
    v = state_values(mdp, policy, gamma)
    surprise = mdp.reward + gamma * v[mdp.next_state] - v[:, np.newaxis, np.newaxis]
    squared = mdp._replace(reward=np.square(surprise) + np.square(mdp.noise))
    return state_values(squared, policy, gamma * gamma)


def action_values(mdp: MDP, v: Floats, gamma: float) -> Floats:
    """Look one step ahead: q(s, a) = Σ p(s′, r | s, a) [r + γ v(s′)]."""
    check(mdp=mdp, v=v, gamma=gamma)
    ahead = np.where(mdp.terminal, 0.0, v)[mdp.next_state]
    q: Floats = (mdp.probability * (mdp.reward + gamma * ahead)).sum(axis=2)
    return q.round(PLACES - 2)


def best_epsilon_greedy(mdp: MDP, epsilon: float, gamma: float) -> Floats:
    """The action values of the best ε-greedy policy, by policy iteration. ε = 0 gives q_*."""
    check(epsilon=epsilon, gamma=gamma)
    if gamma == 1 and epsilon == 0:
        check_that_a_best_exists(mdp)
    v = state_values(mdp, random_policy(mdp), gamma)
    for _ in range(MAX_PASSES):
        q = action_values(mdp, v, gamma)
        previous, v = v, state_values(mdp, epsilon_greedy_policy(mdp, q, epsilon), gamma)
        if np.allclose(v, previous, rtol=1e-10, atol=1e-8):
            return action_values(mdp, v, gamma)
    raise InputError(NEVER_SETTLED)


def greedy_route(mdp: MDP, q: Floats) -> list[int]:
    """The states met from the start by greedy moves with their likeliest outcomes.

    Ties go to the first action. A route that comes back to a state stops there.
    """
    route, seen = [mdp.start], set()
    while not mdp.terminal[s := route[-1]] and s not in seen:
        seen.add(s)
        a = np.argmax(np.where(mdp.allowed[s], q[s], -np.inf))
        route.append(int(mdp.next_state[s, a, np.argmax(mdp.probability[s, a])]))
    return route
