"""Note 5: n-step bootstrapping."""

import numpy as np

from gen.draw.arithmetic import term, written_return
from gen.draw.question import Answer
from gen.draw.text import phrases
from gen.exercises.backups import backup
from gen.exercises.choices import DISCOUNTS, EPSILONS, GAINS, STEP_SIZES
from gen.exercises.exercise import Exercise, Solution, given, require
from gen.exercises.two_actions import GREEDY, policy, ratio_of
from gen.rl.n_step import n_step_td
from gen.rl.recording import updates_of
from gen.rl.returns import n_step_return
from gen.rl.worlds import CHARGER, HALLWAY, STUDY, straight_trips

say = phrases("nstep.exercises")


class TwoStepReturn(Exercise):
    rewards: tuple[float, ...] = given((2, -1, 8), range(-4, 11))
    estimates: tuple[float, ...] = given((1.0, 3.0, 5.0), GAINS)
    gamma: float = given(0.8, DISCOUNTS)

    def solve(self) -> Solution:
        require(len(self.rewards) == len(self.estimates) == CHARGER)
        v, gamma = np.array([*self.estimates, 0.0]), self.gamma
        at = updates_of(
            n_step_td, v.copy(), straight_trips([self.rewards]), n=2, alpha=1, gamma=gamma
        )[0]
        rewards_only = n_step_return(at.r, 0, 2, 0.0, gamma)
        mistakes = [
            (rewards_only + gamma * v[STUDY], say("exponent")),
            (rewards_only, say("no_estimate")),
            (n_step_return(at.r, 0, CHARGER, 0.0, gamma), say("whole_return")),
        ]
        worked = written_return(self.rewards[:2], term(v[STUDY]), gamma)
        return Solution(Answer(at.g, mistakes), worked=worked.equals(at.g))


class LateUpdate(Exercise):
    """The episode ends with the second of the two steps."""

    old: float = given(3.0, GAINS)
    first: float = given(-1, range(-4, 4))
    last: float = given(8, GAINS)
    alpha: float = given(0.25, STEP_SIZES)
    gamma: float = given(0.8, DISCOUNTS)

    def solve(self) -> Solution:
        v, rewards = np.array([0.0, self.old, 0.0, 0.0]), (self.first, self.last)
        n_step_td(v, straight_trips([rewards]), 2, self.alpha, self.gamma)
        return backup(self.old, v[HALLWAY], self.alpha, written_return(rewards, None, self.gamma))


class GreedyRatio(Exercise):
    n: int = given(2, range(1, 6))
    epsilon: float = given(0.4, (*EPSILONS, 0.3, 0.6, 0.8))

    def solve(self) -> Solution:
        n, epsilon = self.n, self.epsilon
        require(epsilon < 1)
        rho, chance = ratio_of([GREEDY] * n, epsilon), policy(epsilon)[0, GREEDY]
        mistakes = [
            (ratio_of([GREEDY] * (n + 1), epsilon), say("first_action")),
            (1 / (1 - epsilon) ** n, say("random_share")),
            (1 / rho, say("upside_down")),
        ]
        return Solution(
            Answer(rho, mistakes),
            chance=(term(1) - epsilon + term(epsilon) / 2).equals(chance),
            worked=(term(1) / term(chance) ** n).equals(rho, places=2),
        )
