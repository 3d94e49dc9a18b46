"""Note 3: TD prediction and Sarsa."""

import numpy as np

from gen.draw.arithmetic import one_step_target, term, weighted_sum
from gen.draw.numbers import signed
from gen.draw.question import Answer
from gen.draw.text import phrases
from gen.exercises.backups import HERE, backup, one_move
from gen.exercises.choices import DISCOUNTS, LOSSES, STEP_SIZES
from gen.exercises.exercise import Exercise, Solution, given, require
from gen.rl.batch import fitted_model
from gen.rl.exact import state_values
from gen.rl.monte_carlo import mc_prediction
from gen.rl.policies import random_policy
from gen.rl.sarsa import sarsa
from gen.rl.script import Script
from gen.rl.td import td0
from gen.rl.worlds import BACK, CHARGER, HALLWAY, STUDY, straight_trips
from gen.stories.mistakes import mistake, wrong_targets

say = phrases("td.exercises")


class TdStep(Exercise):
    old: float = given(-6.0, LOSSES)
    borrowed: float = given(-2.5, LOSSES)
    reward: float = given(-1.0, (-1, -2, -3))
    alpha: float = given(0.2, STEP_SIZES)
    gamma: float = given(0.8, DISCOUNTS)

    def solve(self) -> Solution:
        v = np.array([0.0, self.old, self.borrowed, 0.0])
        td0(v, straight_trips([(self.reward, 0)]), self.alpha, self.gamma)
        step = self.reward, self.gamma, self.borrowed
        return backup(
            self.old, v[HALLWAY], self.alpha, one_step_target(*step), wrong_targets(*step)
        )


class BusyCharger(Exercise):
    """One episode from the hallway finds the charger free. The others start in the study."""

    walk: float = given(-1, (-1, -2, -3))
    prize: float = given(1, (1, 2, 4, 5, 10))
    free: int = given(1, range(1, 6))
    taken: int = given(3, range(1, 7))

    def solve(self) -> Solution:
        require(self.prize > 0 and min(self.free, self.taken) > 0)
        seen = [(self.walk, self.prize), *[(self.prize,)] * self.free, *[(0,)] * self.taken]
        episodes = straight_trips(seen)
        model, mc = fitted_model(episodes), mc_prediction(np.zeros(CHARGER + 1), episodes, 1)[-1]
        td = state_values(model, random_policy(model), gamma=1)  # where batch TD(0) settles
        mistakes = [(mc[HALLWAY], say("monte_carlo")), (td[STUDY], say("study"))]
        average = weighted_sum((1 + self.free, self.taken), (self.prize, 0)) / len(seen)
        return Solution(
            Answer(td[HALLWAY], mistakes),
            prize=signed(self.prize),
            others=self.free + self.taken,
            study=average.equals(td[STUDY]),
            hallway=(term(self.walk) + td[STUDY]).equals(td[HALLWAY]),
            mc=mc[HALLWAY],
        )


class SarsaStep(Exercise):
    old: float = given(-4.0, LOSSES)
    reward: float = given(-1.0, (-1, -2, -3))
    back: float = given(-7.0, LOSSES)
    forward: float = given(-2.0, LOSSES)
    alpha: float = given(0.25, STEP_SIZES)
    gamma: float = given(1.0, DISCOUNTS)

    def solve(self) -> Solution:
        require(self.back < self.forward)  # "It explores, and picks going back."
        mdp, q = one_move(self.reward, self.old, (self.back, self.forward))
        sarsa(mdp, q, 1, self.alpha, self.gamma, epsilon=0, rng=Script([0, BACK]))
        step = self.reward, self.gamma, self.back
        wrong = wrong_targets(*step, [(self.forward, mistake("best_for_picked"))])
        return backup(self.old, q[HERE, 0], self.alpha, one_step_target(*step), wrong)
