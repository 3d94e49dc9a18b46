"""Note 7's NumPy snippets do what the algorithms do."""

from copy import deepcopy

import numpy as np
from hypothesis import given
from numpy.testing import assert_allclose

from gen.notes.planning import summary
from gen.rl.dyna import dyna_q, prioritized_sweeping
from gen.rl.exact import action_values
from gen.rl.recording import at_line, recording
from gen.rl.worlds import cookie_grid
from tests.rl.strategies import alphas, gammas, random_table, seeds, worlds

COOKIE = cookie_grid().mdp  # The snippets suppose that every state has every action.


def start(seed):
    return random_table(COOKIE.allowed.shape, seed), np.random.default_rng(seed)


@given(seeds, alphas, gammas)
def test_store_and_plan(seed, alpha, gamma):
    (q, rng), model, expected = start(seed), {}, []

    def plan_alongside(at):
        if at.line == "move" and expected:
            assert_allclose(at.q, expected[-1], atol=1e-12)
        if at.line == "store":
            summary.store(model, at.s, at.a, at.r, at.s_next)
            expected.append(at.q.copy())
            summary.plan(expected[-1], model, 3, alpha, gamma, deepcopy(rng))

    with recording(plan_alongside):
        dyna_q(COOKIE, q, 1, 3, alpha, gamma, 1.0, rng)
    assert_allclose(q, expected[-1], atol=1e-12)


@given(seeds, gammas)
def test_bonus_target(seed, gamma):
    (q, rng), tried_at = start(seed), np.zeros(COOKIE.allowed.shape, int)
    with recording() as moments:
        dyna_q(COOKIE, q, 1, 2, 1.0, gamma, 1.0, rng, kappa=0.1)
    for at in moments:
        if at.line == "move":
            tried_at[at.s, at.a] = at.t
        elif at.line == "plan":
            move = (at.s, at.a, float(COOKIE.terminal[at.s_next]), at.s_next)
            target = summary.bonus_target(at.before.q, *move, at.t, tried_at, 0.1, gamma)
            assert_allclose(target, at.q[at.s, at.a], atol=1e-12)


@given(seeds, gammas)
def test_priority(seed, gamma):
    q, rng = start(seed)
    with recording() as moments:
        prioritized_sweeping(COOKIE, q, 1, 1, 0.5, gamma, 1.0, 1e-9, rng)
    for at in at_line(moments, "queue"):
        assert_allclose(summary.priority(at.q, at.s, at.a, at.r, at.s_next, gamma), at.priority)


@given(worlds(), seeds, gammas)
def test_expected_update(mdp, seed, gamma):
    q = random_table(mdp.allowed.shape, seed) * ~mdp.terminal[:, np.newaxis]
    exact = action_values(mdp, q.max(axis=1), gamma)
    for s, a in np.argwhere(mdp.allowed):
        updated, outcomes = q.copy(), (mdp.probability, mdp.reward, mdp.next_state)
        summary.expected_update(updated, s, a, *(each[s, a] for each in outcomes), gamma)
        assert_allclose(updated[s, a], exact[s, a], atol=1e-7)
