"""Small MDPs solved in exact arithmetic, with none of the library's solvers."""

from fractions import Fraction

import numpy as np


def _outcomes(mdp, s, a):
    chances = [Fraction(p) for p in mdp.probability[s, a]]
    listed = zip(chances, mdp.next_state[s, a].tolist(), mdp.reward[s, a], strict=True)
    return [(p / sum(chances), s_next, Fraction(r)) for p, s_next, r in listed if p]


def values_of(mdp, policy, gamma):
    """Eliminate the states one by one from v(s) = constant + Σ weight · v(s′)."""
    size = len(mdp.terminal)
    constants, rows = [Fraction(0)] * size, [{} for _ in range(size)]
    for s, a in np.argwhere(policy > 0).tolist():
        share = Fraction(policy[s, a]) / sum(map(Fraction, policy[s]))
        for p, s_next, r in _outcomes(mdp, s, a):
            constants[s] += share * p * r
            rows[s][s_next] = rows[s].get(s_next, 0) + share * p * Fraction(gamma)
    for s in range(size):
        while earlier := [other for other in rows[s] if other < s]:
            weight = rows[s].pop(first := min(earlier))
            constants[s] += weight * constants[first]
            for other, further in rows[first].items():
                rows[s][other] = rows[s].get(other, 0) + weight * further
        leaving = 1 - rows[s].pop(s, 0)
        constants[s] /= leaving
        rows[s] = {other: weight / leaving for other, weight in rows[s].items()}
    for s in reversed(range(size)):
        constants[s] += sum(weight * constants[other] for other, weight in rows[s].items())
    return constants


def action_values_of(mdp, v, s, gamma):
    return {
        a: sum(p * (r + Fraction(gamma) * v[s_next]) for p, s_next, r in _outcomes(mdp, s, a))
        for a in np.flatnonzero(mdp.allowed[s]).tolist()
    }


def judge(mdp, policy, gamma):
    """A policy's own values, and the actions that are best by them.

    The policy is optimal exactly when it takes no other action.
    """
    v, best = values_of(mdp, policy, gamma), np.zeros_like(mdp.allowed)
    for s in np.flatnonzero(~mdp.terminal):
        q = action_values_of(mdp, v, s, gamma)
        best[s, [a for a in q if q[a] == max(q.values())]] = True
    return np.array(v, dtype=np.float64), best
