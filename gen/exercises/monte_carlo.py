"""Note 2: Monte Carlo methods."""

import numpy as np

from gen.draw.arithmetic import averaged_in, mean, term
from gen.draw.numbers import fixed, number, read
from gen.draw.question import Answer
from gen.draw.text import common, joined, phrases
from gen.exercises.backups import THERE, backup, one_move
from gen.exercises.choices import DISCOUNTS, EPSILONS, GAINS, STEP_SIZES
from gen.exercises.exercise import Exercise, Solution, given, require
from gen.rl.episodes import through
from gen.rl.grid import MOVES, RIGHT, UP
from gen.rl.monte_carlo import constant_alpha_mc, mc_control, mc_prediction
from gen.rl.policies import epsilon_greedy_policy
from gen.rl.recording import at_line, recording
from gen.rl.returns import returns
from gen.rl.routes import walked
from gen.rl.script import Script
from gen.rl.worlds import HALLWAY, KITCHEN, ROOM_NAMES, cookie_grid, house, straight_trips
from gen.stories.mistakes import averaging_mistakes, mistake
from gen.stories.narrator import ARROWS, Narrator, by_direction

_ROOMS = {name[0].upper(): name for name in ROOM_NAMES}
_TRIPS = ("KHSC", "SHSC", "HSHSC", "KHKHSC", "KHSHSC", "SHKHSC", "HKHSHSC", "HSHKHSC")
_LOOPS = ("→←→↑↑→", "→←→→↑↑", "↑↓↑→→↑", "↑↓↑↑→→", "→↑←↓→→↑↑", "↑→↓←↑↑→→")

say = phrases("mc.exercises")


class FirstVisits(Exercise):
    """A trip is written as the initials of its rooms."""

    one: str = given("HSHKHSC", _TRIPS)
    two: str = given("KHKHSC", _TRIPS)
    reward: float = given(-1.0, (-1, -2, -3))

    def solve(self) -> Solution:
        routes, mdp = (self.one, self.two), house(self.reward, self.reward)
        require("H" in self.one and "H" in self.two)  # "In each trip, find the first visit"
        trips = through(mdp, *([*map("".join(_ROOMS).find, route)] for route in routes))
        first, every = mdp.state_table(), mdp.state_table()
        mc_prediction(first, trips, gamma=1)
        mc_prediction(every, trips, gamma=1, first_visit=False)

        by_trip = [returns(r, gamma=1)[s == HALLWAY] for s, _, r, _ in trips.each()]
        last = np.mean([g[-1] for g in by_trip])
        mistakes = [(every[HALLWAY], say("every_visit")), (last, say("last_visit"))]
        one, two = (joined((common(f"house.{_ROOMS[x]}") for x in r), " → ") for r in routes)
        worked = mean(g[0] for g in by_trip).equals(first[HALLWAY])
        answer = Answer(first[HALLWAY], mistakes)
        return Solution(answer, one=one, two=two, mean=worked, every=every[HALLWAY])


class ConstantStep(Exercise):
    old: float = given(3.0, GAINS)
    reward: float = given(10.0, (4, 5, 8, 10, 20))
    alpha: float = given(0.25, STEP_SIZES)
    gamma: float = given(0.8, DISCOUNTS)

    def solve(self) -> Solution:
        require(self.alpha < 1)  # "The estimate moves part of the way"
        v = np.array([self.old, 0.0, 0.0, 0.0])
        constant_alpha_mc(v, straight_trips([(0, 0, self.reward)]), self.alpha, self.gamma)
        g = term(self.gamma) ** 2 * self.reward
        wrong = [
            (self.gamma * g.value, say("extra_discount")),
            (self.reward, mistake("no_discount")),
        ]
        return backup(self.old, v[KITCHEN], self.alpha, g, wrong)


class TiedChance(Exercise):
    values: tuple[float, ...] = given((0.7, 0.7, 0.4, 0.1), (0.1, 0.3, 0.4, 0.7, 0.9))  # ↑ → ↓ ←
    epsilon: float = given(0.3, (*EPSILONS, 0.3, 0.6, 0.8))

    def solve(self) -> Solution:
        seen, epsilon = [read(fixed(x)) for x in self.values], self.epsilon
        require(len(seen) == len(MOVES))  # "a quarter of ε"
        require([a for a in MOVES if seen[a] == max(seen)] == [UP, RIGHT])  # "Up ties with right"
        chance = epsilon_greedy_policy(*one_move(reward=0, old=0, ahead=seen), epsilon)[THERE, UP]
        greedy, random = (term(1) - epsilon) / 2, term(epsilon) / len(MOVES)
        mistakes = [
            (greedy.value, say("no_random_share")),
            (1 - epsilon + random.value, say("no_tie")),
        ]
        worked = (greedy + random).equals(chance)
        return Solution(Answer(chance, mistakes, places=3), values=by_direction(seen), sum=worked)


class RepeatedPair(Exercise):
    """The `earlier` episodes began with the same move as `route`, and took a shortest way."""

    route: str = given("→←→↑↑→", _LOOPS)
    earlier: int = given(2, range(2, 6))
    gamma: float = given(0.9, DISCOUNTS)

    def solve(self) -> Solution:
        grid, earlier = cookie_grid(), self.earlier
        require(earlier > 0 and set(self.route) <= set(ARROWS))  # "the average of … returns"
        moves = [ARROWS.index(arrow) for arrow in self.route]
        pairs = list(zip(walked(grid, moves)[:-1], moves, strict=True))
        require(moves[0] in (UP, RIGHT))  # A shortest way can begin like this.
        require(pairs.count(pairs[0]) == 2)  # "The pair is visited twice"
        direct = [UP, UP, RIGHT, RIGHT] if moves[0] == UP else [RIGHT, RIGHT, UP, UP]
        q, script = grid.mdp.action_table(), Script(direct * earlier + moves)
        with recording(lambda at: at.variables.get("i") == earlier) as moments:
            mc_control(grid.mdp, q, earlier + 1, self.gamma, epsilon=0, rng=script)
        at = at_line(moments, "update")[0]
        old, g, count, new = at.before.q[at.pair], at.g[0], at.count[at.pair], q[at.pair]

        with_repeat = new + (at.g[pairs.index(pairs[0], 1)] - new) / (count + 1)
        mistakes = [(with_repeat, say("every_visit")), *averaging_mistakes(old, g, count)]
        return Solution(
            Answer(new, mistakes, places=3),
            route=joined(map(grid.name, at.s)),
            reward=grid.goal_reward,
            name=Narrator(grid).q(*at.pair),
            old=number(old, places=10),  # unrounded, as the answer is worked from it
            target=(term(self.gamma) ** (at.T - 1) * grid.goal_reward).equals(g, places=4),
            update=averaged_in(old, g, count).equals(new, places=3),
        )
