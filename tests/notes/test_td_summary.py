"""Note 3's NumPy snippets do what the algorithms do."""

import numpy as np
from hypothesis import given
from numpy.testing import assert_allclose

from gen.notes.td import summary
from gen.rl.batch import batch_td0
from gen.rl.monte_carlo import constant_alpha_mc
from gen.rl.recording import at_line, recording
from gen.rl.sarsa import sarsa
from gen.rl.td import td0
from tests.rl.strategies import alphas, gammas, random_table, seeds, wander, worlds


def updates(algorithm, *arguments):
    with recording() as moments:
        algorithm(*arguments)
    return at_line(moments, "update")


@given(worlds(), seeds, alphas, gammas)
def test_td_update_and_error(mdp, seed, alpha, gamma):
    for at in updates(td0, random_table(len(mdp.terminal), seed), wander(mdp, seed), alpha, gamma):
        v, move = at.before.v.copy(), (at.s[at.t], at.r[at.t + 1], at.s[at.t + 1])
        assert_allclose(summary.td_error(v, *move, gamma), at.delta)
        summary.td_update(v, *move, alpha, gamma)
        assert_allclose(v, at.v, atol=1e-12)


@given(worlds(), seeds, alphas, gammas)
def test_monte_carlo_update_and_error(mdp, seed, alpha, gamma):
    start = random_table(len(mdp.terminal), seed)
    for at in updates(constant_alpha_mc, start, wander(mdp, seed), alpha, gamma):
        v, s, r = at.before.v.copy(), at.s[at.t :], at.r[at.t + 1 :]
        error = summary.error_sum(v, s[:-1], r, s[1:], gamma)
        assert_allclose(error, at.g[at.t] - v[s[0]], atol=1e-12)
        summary.mc_update(v, s[0], r, alpha, gamma)
        assert_allclose(v, at.v, atol=1e-12)


@given(worlds(), seeds, gammas)
def test_batch_pass(mdp, seed, gamma):
    episodes, v = wander(mdp, seed), random_table(len(mdp.terminal), seed) * ~mdp.terminal
    after_one_pass = v.copy()
    batch_td0(after_one_pass, episodes, 0.1, gamma, theta=1e20)
    moves = [(trip.s[:-1], trip.r[1:], trip.s[1:]) for trip in episodes.each()]
    summary.batch_pass(v, *map(np.concatenate, zip(*moves, strict=True)), 0.1, gamma)
    assert_allclose(v, after_one_pass, atol=1e-12)


@given(worlds(), seeds, alphas, gammas)
def test_sarsa_updates(mdp, seed, alpha, gamma):
    start, rng = random_table(mdp.allowed.shape, seed), np.random.default_rng(seed)
    for at in updates(sarsa, mdp, start, 3, alpha, gamma, 0.3, rng):
        q = at.before.q.copy()
        if mdp.terminal[at.s_next]:
            summary.last_update(q, at.s, at.a, at.r, alpha)
        else:
            summary.sarsa_update(q, at.s, at.a, at.r, at.s_next, at.a_next, alpha, gamma)
        assert_allclose(q, at.q, atol=1e-12)
