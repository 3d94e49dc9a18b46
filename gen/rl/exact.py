"""Exact values, from the Bellman equations solved as a linear system."""

import numpy as np

from gen.errors import InputError
from gen.rl.machinery.arrays import Bools, Floats
from gen.rl.machinery.checks import checking
from gen.rl.mdp import MDP, SEVERAL, is_index
from gen.rl.policies import greedy_actions
from gen.rl.solving.bellman import Equations, Lookahead
from gen.rl.solving.chain import transitions
from gen.rl.solving.optimum import best_actions, check_that_a_best_exists
from gen.rl.solving.precision import DIGITS, rounded
from gen.rl.solving.solvable import check_that_it_ends

# One step ahead of values that were rounded, the last digits are not to be trusted.
_ACTION_DIGITS, _ACTION_TIE = DIGITS - 2, 10.0 ** (1 - DIGITS)


@checking
def state_values(mdp: MDP, policy: Floats, gamma: float) -> Floats:
    """v_π: the solution of v = r_π + γ P_π v."""
    if gamma == 1:
        check_that_it_ends(mdp, transitions(mdp, policy))
    return rounded(*Equations(mdp, policy, gamma).values(mdp.reward))


@checking
def return_variances(mdp: MDP, policy: Floats, gamma: float) -> Floats:
    """The variance of the return from each state: the value of squared surprises, at γ²."""
    v = state_values(mdp, policy, gamma)
    ahead, here = mdp.reward + gamma * v[mdp.next_state], v[:, np.newaxis, np.newaxis]
    surprise = rounded(ahead - here, np.abs(ahead) + np.abs(here), _ACTION_DIGITS)
    squared = mdp._replace(reward=np.square(surprise) + np.square(mdp.noise))
    return state_values(squared, policy, gamma * gamma)


@checking
def action_values(mdp: MDP, v: Floats, gamma: float) -> Floats:
    """Look one step ahead: q(s, a) = Σ p(s′, r | s, a) [r + γ v(s′)]."""
    ahead = Lookahead.of(mdp, v, gamma)
    gap, size = ahead.gaps(mdp.allowed)
    return _table(mdp, ahead, gap <= _ACTION_TIE * size)


@checking
def best_epsilon_greedy(mdp: MDP, epsilon: float, gamma: float) -> Floats:
    """The action values of the best ε-greedy policy, by policy iteration. ε = 0 gives q_*."""
    if gamma == 1 and epsilon == 0:
        check_that_a_best_exists(mdp)
    best = best_actions(mdp, gamma, epsilon)
    return _table(mdp, Lookahead.of(mdp, best.v, gamma, best.sizes), best.actions)


def _table(mdp: MDP, ahead: Lookahead, is_best: Bools) -> Floats:
    """Rounded values in which the best actions are equal, and the rest lower, if only by a bit."""
    q = rounded(ahead.reward + ahead.future, ahead.reward_size + ahead.future_size, _ACTION_DIGITS)
    best = np.where(is_best, q, -np.inf).max(axis=1, keepdims=True)
    ranked = np.where(is_best, best, np.minimum(q, np.nextafter(best, -np.inf)))
    return np.where(mdp.allowed, ranked, 0.0)


@checking
def greedy_route(mdp: MDP, q: Floats, start: int | None = None) -> list[int]:
    """The states met from the start by greedy moves with their likeliest outcomes.

    Ties go to the first action that leads on to an end. If no greedy route ends, they go to the
    first action, and the route stops where it comes back to a state.
    """
    if start is None and mdp.start == SEVERAL:
        raise InputError("this world has several starts; pass `start` to say which")
    start = mdp.start if start is None else start
    if not is_index(start, len(mdp.terminal)):
        raise InputError(f"there is no state {start!r} to start from")
    likeliest = mdp.probability.argmax(axis=2, keepdims=True)
    landings = np.take_along_axis(mdp.next_state, likeliest, axis=2)[:, :, 0]
    is_greedy = greedy_actions(mdp, q)

    route, seen = [int(start)], {int(start)}
    first_loop: list[int] = []
    while route and not mdp.terminal[s := route[-1]]:
        options = landings[s, is_greedy[s]].tolist()
        if not first_loop and options[0] in seen:
            first_loop = [*route, options[0]]
        if fresh := [s_next for s_next in options if s_next not in seen]:
            route.append(fresh[0])
            seen.add(fresh[0])
        else:
            route.pop()
    return route or first_loop
