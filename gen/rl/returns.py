"""Discounted sums of rewards."""

import numpy as np

from gen.rl.compiler import helper
from gen.rl.machinery.arrays import Floats, Ints


@helper
def returns(r: Floats, gamma: float) -> Floats:
    """G_t for every t up to T, where `r[t]` is R_t."""
    g = np.zeros(len(r))
    for t in range(len(r) - 2, -1, -1):
        g[t] = r[t + 1] + gamma * g[t + 1]
    return g


@helper
def n_step_return(r: Floats, t: int, end: int, estimate: float, gamma: float) -> float:
    """R_{t+1} to R_end and then the estimate, discounted. `r` may be a ring that wraps around."""
    g = estimate
    for k in range(end, t, -1):
        g = r[k if k < len(r) else k % len(r)] + gamma * g
    return g


@helper
def lambda_returns(v: Floats, s: Ints, r: Floats, lam: float, gamma: float) -> Floats:
    """The λ-return for every t up to T. Past the last state, V stands in for the rest."""
    T = len(r) - 1
    g = np.zeros(T + 1)
    g[T] = v[s[T]]
    for t in range(T - 1, -1, -1):
        g[t] = r[t + 1] + gamma * ((1 - lam) * v[s[t + 1]] + lam * g[t + 1])
    return g
