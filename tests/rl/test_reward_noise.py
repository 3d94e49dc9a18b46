"""Outcomes whose reward is normally distributed."""

import numpy as np
import pytest
from numpy.random import default_rng
from scipy import stats

from gen.errors import InputError
from gen.rl.exact import state_values
from gen.rl.mdp import Outcome, make_mdp, step
from gen.rl.policies import random_policy


def one_move(*outcomes):
    return make_mdp([{0: outcomes}, {}, {}], start=0)


def test_each_outcome_has_its_own_noise():
    mdp, rng = one_move(Outcome(0.5, 1, -3, noise=2), Outcome(0.5, 2, 7)), default_rng(0)
    rewards, landings = np.array([step(mdp, 0, 0, rng) for _ in range(10_000)]).T
    assert stats.kstest(rewards[landings == 1], stats.norm(-3, 2).cdf).pvalue > 0.001
    assert set(rewards[landings == 2]) == {7}


def test_a_world_without_noise_draws_no_random_number():
    rng = default_rng(0)
    assert step(one_move(Outcome(1, 1, 5)), 0, 0, rng) == (5, 1)
    assert rng.random() == default_rng(0).random()


def test_planning_uses_the_mean():
    mdp = one_move(Outcome(1, 1, -0.1, noise=1))
    assert state_values(mdp, random_policy(mdp), 1)[0] == -0.1


@pytest.mark.parametrize("noise", [-1, np.inf, np.nan])
def test_bad_noise_is_refused(noise):
    with pytest.raises(InputError, match="action 0 in state 0: the noise"):
        one_move(Outcome(1, 1, 0, noise))
