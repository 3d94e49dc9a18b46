import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from gen.errors import InputError
from gen.rl.batch import batch_mc, batch_td0, fitted_model
from gen.rl.episodes import through
from gen.rl.exact import state_values
from gen.rl.policies import random_policy
from gen.rl.returns import returns
from gen.rl.td import td0, td_error
from tests.rl.strategies import corridor, gammas, random_table, seeds, wander, worlds


def test_the_eighth_reward_is_discounted_seven_times():
    assert returns(np.array([0.0, *[0] * 7, 1]), 0.9)[0] == pytest.approx(0.4782969)


def test_a_cut_off_episode_bootstraps():
    v = np.array([2.0, 10, 0])
    td0(v, through(corridor(1, 0), [0, 1]), 0.5, 0.9)
    assert v[0] == 6


def test_a_terminal_state_does_not():
    v = np.array([2.0, 10])
    td0(v, through(corridor(1), [0, 1]), 0.5, 0.9)
    assert v[0] == 1.5


def test_the_second_episode_builds_on_the_first_and_no_step_joins_them():
    history = td0(np.zeros(3), through(corridor(2, 4), [0, 1, 2], [0, 1, 2]), 0.5, 0.5)
    assert history.tolist() == [[1, 2, 0], [2, 3, 0]]


@given(worlds(), seeds, gammas)
def test_frozen_errors_telescope(mdp, seed, gamma):
    v = random_table(len(mdp.terminal), seed) * ~mdp.terminal
    for s, _, r, T in wander(mdp, seed).each():
        total = sum(gamma**t * td_error(v, s[t], r[t + 1], s[t + 1], gamma) for t in range(T))
        assert_allclose(total, returns(r, gamma)[0] - v[s[0]], atol=1e-9)


@pytest.mark.parametrize("alpha", [0.02, 0.3])
def test_batch_answers_do_not_depend_on_alpha(alpha):
    mdp = corridor(-1, 1)
    episodes = through(mdp, [0, 1, 2], [1, 2])
    episodes.rewards[2] = 0
    td, mc = np.full(3, 10.0), np.full(3, 10.0)
    batch_td0(td, episodes, alpha, 1, theta=1e-9)
    batch_mc(mc, episodes, alpha, 1, theta=1e-9)
    assert_allclose([td, mc], [[-0.5, 0.5, 0], [-1, 0.5, 0]], atol=1e-7)


@given(worlds(), seeds, gammas)
def test_batch_td_solves_the_fitted_model_and_batch_mc_averages(mdp, seed, gamma):
    episodes, td, mc = wander(mdp, seed), mdp.state_table(), mdp.state_table()
    alpha, model = 1 / len(episodes.states), fitted_model(episodes)
    batch_td0.compiled(td, episodes, alpha, gamma, theta=1e-9)
    assert_allclose(td, state_values(model, random_policy(model), gamma), atol=1e-6)

    batch_mc.compiled(mc, episodes, alpha, gamma, theta=1e-9)
    g = np.concatenate([returns(trip.r, gamma) for trip in episodes.each()])
    for s in set(episodes.states):
        assert_allclose(mc[s], g[episodes.states == s].mean(), atol=1e-6)


@pytest.mark.parametrize("method", [batch_td0, batch_mc, batch_td0.compiled])
@pytest.mark.parametrize(("visits", "message"), [(5, "diverges"), (2, "did not settle")])
def test_a_batch_alpha_that_diverges_or_oscillates_is_an_error(method, visits, message):
    with pytest.raises(InputError, match=message):
        method(np.zeros(2), through(corridor(1), *[[0, 1]] * visits), 1, 1)


def test_batch_monte_carlo_refuses_an_episode_without_an_end():
    with pytest.raises(InputError, match="cut off"):
        batch_mc(np.zeros(3), through(corridor(1, 0), [0, 1]), 0.1, 1)
