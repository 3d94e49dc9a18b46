"""Note 6: importance sampling and tree backup."""

import numpy as np

from gen.draw.arithmetic import product, term, total, weighted_sum
from gen.draw.numbers import signed
from gen.draw.off_policy_returns import per_decision_sum, tree_levels
from gen.draw.question import Answer
from gen.draw.text import common, joined, phrases
from gen.exercises.choices import DISCOUNTS, GAINS, LOSSES
from gen.exercises.exercise import Exercise, Solution, given, require
from gen.rl.experiments.by_hand import averages_of, whole_tree_backup
from gen.rl.importance_sampling import per_decision_returns
from gen.rl.off_policy import ratio
from gen.rl.policies import policy_value
from gen.rl.returns import returns
from gen.rl.worlds import BACK, CHARGER, HALLWAY, KITCHEN, ROOM_NAMES, STUDY, house
from gen.rl.worlds.house_trips import factors, heading_home, trips
from gen.stories.mistakes import mistake

_CHANCES = (0.2, 0.4, 0.6, 0.8, 0.9)  # of going forward

say = phrases("offpolicy.exercises")


class TripRatio(Exercise):
    target: float = given(0.9, _CHANCES)
    behavior: float = given(0.6, (0.2, 0.5, 0.8))
    trip: str = given("→←→→→", ("→←→→→", "→→←→→", "→←→←→→→", "→→←←→→→"))

    def solve(self) -> Solution:
        pi, b = heading_home(self.target), heading_home(self.behavior)
        (trip,) = trips(house(0, 0), self.trip).each()
        turns, from_kitchen = (trip.a == BACK).sum(), (trip.s[:-1] == KITCHEN).sum()
        require(turns > 0 and trip.s[-1] == CHARGER)  # "The move back", "each move forward"
        rho, each = ratio(pi, b, trip, 0, trip.T - 1), factors(pi, b, trip)
        back, on = each[trip.a == BACK][0], each[-1]
        mistakes = [
            (1 / rho if rho else 0, say("inverted")),
            (pi[trip.s[:-1], trip.a].prod(), say("no_behavior")),
            (rho * on**from_kitchen, say("kitchen")),
            (each[trip.a != BACK].prod(), say("no_turn", turns=turns)),
        ]
        return Solution(
            Answer(rho, mistakes),
            trip=joined(common(f"house.{ROOM_NAMES[s]}") for s in trip.s),
            turns=turns,
            back=(term(1 - self.target) / (1 - self.behavior)).equals(back),
            on=(term(self.target) / self.behavior).equals(on),
            product=product(map(term, each)).equals(rho),
        )


class WeightedAverage(Exercise):
    returns: tuple[float, ...] = given((-3, -5, -7), range(-13, -2, 2))
    ratios: tuple[float, ...] = given((2.25, 1.125, 0.5625), (0.25, 0.5, 1, 1.5, 2, 3, 4))

    def solve(self) -> Solution:
        require(len(self.returns) == len(self.ratios) > 1)  # "trips", "in the same order"
        require(min(self.ratios) >= 0 and any(self.ratios))  # The estimate divides by their sum.
        ordinary, weighted, _, weight = averages_of(self.returns, self.ratios)
        scaled = weighted_sum(self.ratios, self.returns)
        mistakes = [(ordinary, say("ordinary")), (float(np.mean(self.returns)), say("plain"))]
        return Solution(
            Answer(weighted, mistakes),
            count=len(self.returns),
            top=scaled.worked_out(),
            bottom=total(map(term, self.ratios)).equals(weight),
            estimate=(term(scaled.value) / weight).equals(weighted, places=2),
        )


class PerDecisionReturn(Exercise):
    move: float = given(-2.0, range(-4, 0))
    arrival: float = given(10.0, GAINS)
    target: float = given(0.75, (*_CHANCES, 0.75))
    behavior: float = given(0.5, (0.4, 0.5))
    gamma: float = given(0.9, DISCOUNTS)

    def solve(self) -> Solution:
        require(self.target > 0)  # Otherwise there is no sum to work out.
        pi, b, gamma = heading_home(self.target), heading_home(self.behavior), self.gamma
        (trip,) = trips(house(self.move, self.arrival), "→→", start=HALLWAY).each()
        answer, g = per_decision_returns(pi, b, trip, gamma)[0], returns(trip.r, gamma)[0]
        each, rho = factors(pi, b, trip), ratio(pi, b, trip, 0, 1)
        mistakes = [
            (rho * g, say("whole_ratio")),
            (each[0] * g, say("own_factor")),
            (per_decision_returns(pi, b, trip, gamma=1.0)[0], mistake("no_discount")),
        ]
        return Solution(
            Answer(answer, mistakes),
            move=signed(self.move),
            arrival=signed(self.arrival),
            factor=each[0],
            ratio=rho,
            sum=per_decision_sum(each, trip.r[1:], gamma).equals(answer),
        )


class TreeReturn(Exercise):
    """From the hallway to the study, and back."""

    reward: float = given(-1, (-1, -2, -3))
    hallway_back: float = given(-8, LOSSES)
    hallway_on: float = given(-4, LOSSES)
    study_back: float = given(-7, LOSSES)
    study_on: float = given(-2, LOSSES)
    target: float = given(0.75, _CHANCES)
    gamma: float = given(0.9, DISCOUNTS)

    def solve(self) -> Solution:
        mdp, pi, gamma = house(self.reward, self.reward), heading_home(self.target), self.gamma
        q, moves = mdp.action_table(), trips(mdp, "→←", start=HALLWAY)
        q[HALLWAY] = self.hallway_back, self.hallway_on
        q[STUDY] = self.study_back, self.study_on
        bottom, top, _ = whole_tree_backup(q, moves, pi, gamma)
        mistakes = [
            (self.reward + gamma * policy_value(pi, q, STUDY), say("one_step")),
            (self.reward + gamma * bottom.g, say("no_leaf")),
            (whole_tree_backup(q, moves, heading_home(0.5), gamma)[-1].g, say("evenly")),
        ]
        bottom_line, top_line = tree_levels([bottom, top])
        return Solution(Answer(top.g, mistakes), bottom=bottom_line, top=top_line)
