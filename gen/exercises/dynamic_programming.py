"""Note 1: MDPs and dynamic programming."""

import math

import numpy as np

from gen.draw.arithmetic import discounted_sum, term
from gen.draw.lookahead import worked_action, worked_state
from gen.draw.numbers import signed
from gen.draw.question import Answer
from gen.draw.text import Listed, phrases
from gen.exercises.choices import DISCOUNTS, GAINS, LOSSES
from gen.exercises.exercise import Exercise, Solution, given, require
from gen.rl.dynamic_programming import best_lookahead, lookahead, mean_lookahead
from gen.rl.exact import state_values
from gen.rl.machinery.checks import check
from gen.rl.policies import random_policy
from gen.rl.returns import returns
from gen.rl.worlds import BACK, FORWARD, HALLWAY, STUDY, drive_home, house
from gen.rl.worlds.rug import house_with_rug
from gen.stories.mistakes import mistake

_CHANCES = (0.1, 0.2, 0.25, 0.4, 0.6, 0.75, 0.8, 0.9)

say = phrases("dp.exercises")


class DiscountedReturn(Exercise):
    rewards: tuple[float, ...] = given((2.0, -1.0, 0.0, 8.0), range(-4, 9))
    gamma: float = given(0.5, DISCOUNTS)

    def solve(self) -> Solution:
        rewards, gamma = self.rewards, self.gamma
        require(len(rewards) > 1)  # "each later one"
        check(gamma=gamma)
        g = returns(np.array([0.0, *rewards]), gamma)[0]
        mistakes = [
            (gamma * g, mistake("discounted_reward")),
            (sum(rewards), mistake("no_discount")),
            (rewards[0] + gamma * sum(rewards[1:]), say("discounted_once")),
        ]
        worked = discounted_sum(gamma, rewards).equals(g)
        return Solution(Answer(g, mistakes), rewards=Listed(map(signed, rewards)), sum=worked)


class RugValue(Exercise):
    slip: float = given(0.6, _CHANCES)
    reward: float = given(-1.0, range(-6, 0))

    def solve(self) -> Solution:
        slip, reward = self.slip, self.reward
        require(reward < 0 < slip < 1)  # "The robot pays for one move, and after a slip…"
        mdp = house_with_rug(reward, reward, slip)
        value = state_values(mdp, drive_home(mdp), gamma=1)[STUDY]
        mistakes = [
            (reward, say("no_slip")),
            (reward * (1 + slip), say("one_slip")),
            (reward / slip, say("swapped")),
        ]
        worked = (term(reward) / (1 - slip)).equals(value)
        return Solution(Answer(value, mistakes), grip=1 - slip, value=worked)


class MeanUpdate(Exercise):
    """Policy evaluation, in the hallway."""

    forward: float = given(0.75, _CHANCES)
    reward: float = given(-1.0, (-1, -2, -3))
    kitchen: float = given(-6.0, LOSSES)
    study: float = given(-2.0, LOSSES)
    gamma: float = given(0.8, DISCOUNTS)

    def solve(self) -> Solution:
        mdp, v = house(self.reward, self.reward), np.array([self.kitchen, 0, self.study, 0])
        coin, policy, gamma = random_policy(mdp), random_policy(mdp), self.gamma
        policy[HALLWAY, [BACK, FORWARD]] = 1 - self.forward, self.forward
        check(mdp=mdp, policy=policy, gamma=gamma)
        new = mean_lookahead(mdp, v, policy, HALLWAY, gamma)
        mistakes = [
            (mean_lookahead(mdp, v, coin, HALLWAY, gamma), say("even_weights")),
            (best_lookahead(mdp, v, HALLWAY, gamma), mistake("best_for_mean")),
            (mean_lookahead(mdp, v, policy, HALLWAY, gamma=1), mistake("no_discount")),
            (new - self.reward, mistake("no_reward")),
        ]
        worked = worked_state(mdp, v, policy, HALLWAY, gamma).equals(new)
        return Solution(Answer(new, mistakes), update=worked)


class BestUpdate(Exercise):
    """Value iteration, in the study with its rug."""

    arrival: float = given(10.0, (10, 12, 15, 20))
    slip: float = given(0.4, _CHANCES)
    hallway: float = given(8.0, GAINS)
    study: float = given(5.0, GAINS)
    gamma: float = given(0.9, DISCOUNTS)

    def solve(self) -> Solution:
        arrival, slip, gamma = self.arrival, self.slip, self.gamma
        check(gamma=gamma)
        mdp, v = house_with_rug(0, arrival, slip), np.array([0, self.hallway, self.study, 0])
        back, forward = (lookahead(mdp, v, STUDY, a, gamma) for a in (BACK, FORWARD))
        require(not math.isclose(back, forward))  # "The new estimate is the larger"
        new = best_lookahead(mdp, v, STUDY, gamma)
        mistakes = [
            (max(arrival, gamma * self.study, back), say("best_outcome")),
            ((back + forward) / 2, mistake("mean_for_best")),
            (back, say("going_back")) if back < forward else (forward, say("going_forward")),
            ((1 - slip) * arrival, say("slip_is_worthless")),
            (best_lookahead(mdp, v, STUDY, gamma=1), mistake("no_discount")),
        ]
        return Solution(
            Answer(new, mistakes),
            arrival=signed(arrival),
            back=worked_action(mdp, v, STUDY, BACK, gamma).equals(back),
            forward=worked_action(mdp, v, STUDY, FORWARD, gamma).equals(forward),
            new=new,
        )
