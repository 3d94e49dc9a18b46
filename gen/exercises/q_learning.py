"""Note 4: Q-learning, Expected Sarsa and Double Q-learning."""

from gen.draw.arithmetic import largest, one_step_target, weighted_sum
from gen.draw.text import phrases
from gen.exercises.backups import HERE, THERE, backup, one_move
from gen.exercises.choices import DISCOUNTS, LOSSES, STEP_SIZES
from gen.exercises.exercise import Exercise, Solution, given, require
from gen.rl.experiments.by_hand import updates
from gen.rl.grid import FLOOR, MOVES, RIGHT
from gen.rl.policies import epsilon_greedy_policy, expected_value
from gen.rl.q_learning import TAILS, double_q_learning, expected_sarsa, q_learning
from gen.rl.worlds import cliff
from gen.stories.mistakes import wrong_targets
from gen.stories.narrator import by_direction

say = phrases("qlearning.mistake")


class QLearningStep(Exercise):
    old: float = given(-5, LOSSES)
    reward: float = given(-1, (-1, -2, -3))
    back: float = given(-8, LOSSES)
    forward: float = given(-2.5, LOSSES)
    alpha: float = given(0.2, STEP_SIZES)
    gamma: float = given(0.8, DISCOUNTS)

    def solve(self) -> Solution:
        mdp, q = one_move(self.reward, self.old, (self.back, self.forward))
        at = updates(q_learning, mdp, q, choices=[0], alpha=self.alpha, gamma=self.gamma)[0]
        target = one_step_target(self.reward, self.gamma, largest(q[THERE]))
        wrong = wrong_targets(self.reward, self.gamma, q[THERE].max(), [(self.back, say("picked"))])
        return backup(self.old, at.q[HERE, 0], self.alpha, target, wrong)


class ExpectedSarsaStep(Exercise):
    """A move to the right, on the cliff's grid."""

    here: str = given("A3", ("A3", "B3", "C3", "B2", "C2", "D2"))
    old: float = given(-9, LOSSES)
    reward: float = given(-1, (-1, -2, -3))
    values: tuple[float, ...] = given((-10, -4, -4, -22), (-2, -4, -6, -10, -20))
    alpha: float = given(0.5, STEP_SIZES)
    gamma: float = given(1.0, DISCOUNTS)
    epsilon: float = given(0.2, (0.2, 0.4))

    def solve(self) -> Solution:
        best, epsilon = max(self.values), self.epsilon
        require(len(self.values) == len(MOVES) and self.values.count(best) == 2)  # "The two best"
        grid = cliff()
        here = grid.state(self.here)
        there = grid.neighbor(here, RIGHT)
        require(here != there and grid.kinds[here] == grid.kinds[there] == FLOOR)  # "moves from"

        mdp, q = one_move(self.reward, self.old, self.values)
        settings = {"alpha": self.alpha, "gamma": self.gamma, "epsilon": epsilon}
        at = updates(expected_sarsa, mdp, q, choices=[0], **settings)[0]
        values, chances = q[THERE], epsilon_greedy_policy(mdp, q, epsilon)[THERE]
        average = expected_value(mdp, q, THERE, epsilon)
        confusions = [
            (best, say("maximum")),
            (values.mean(), say("plain_mean")),
            (average + (1 - epsilon) * best, say("ties")),
            ((1 - epsilon) * best + epsilon * values[values < best].mean(), say("share")),
        ]
        step = self.reward, self.gamma, average
        return backup(
            self.old,
            at.q[HERE, 0],
            self.alpha,
            one_step_target(*step),
            wrong_targets(*step, confusions),
            there=grid.name(there),
            values=by_direction(values),
            tied=chances.max(),
            other=chances.min(),
            average=weighted_sum(chances, values).equals(average),
        )


class DoubleStep(Exercise):
    """The coin says to update the second table."""

    old: float = given(2, range(-4, 7))
    reward: float = given(-1, (-1, -2, -3))
    first: tuple[float, ...] = given((6, 1, -2), range(-4, 9))
    second: tuple[float, ...] = given((-1, 3, 4), range(-4, 9))
    alpha: float = given(0.25, STEP_SIZES)
    gamma: float = given(1.0, DISCOUNTS)

    def solve(self) -> Solution:
        require(self.reward < 0)  # "charges for entry"
        require(len(self.first) == len(self.second) > 1)  # "its machines", "in the same order"
        require(self.second.count(max(self.second)) == 1)  # "chooses machine"
        mdp, q1 = one_move(self.reward, 0, self.first)
        _, q2 = one_move(self.reward, self.old, self.second)
        at = updates(
            double_q_learning, mdp, q1, q2, choices=[0, TAILS], alpha=self.alpha, gamma=self.gamma
        )[0]
        confusions = [
            (max(self.second), say("own_maximum")),
            (max(self.first), say("other_maximum")),
            (self.second[q1[THERE].argmax()], say("swapped")),
        ]
        borrowed = self.first[at.a_best]
        step = self.reward, self.gamma, borrowed
        target, wrong = one_step_target(*step), wrong_targets(*step, confusions)
        quoted = {"favorite": at.a_best + 1, "borrowed": borrowed}
        return backup(self.old, at.q[HERE, 0], self.alpha, target, wrong, **quoted)
