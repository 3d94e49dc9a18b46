"""Note 7: planning and learning."""

from functools import partial

import numpy as np

from gen.draw.arithmetic import discounted, moved_toward, one_step_target, term, weighted_sum
from gen.draw.question import Answer
from gen.draw.text import phrases
from gen.exercises.backups import HERE, THERE, backup, one_move
from gen.exercises.choices import DISCOUNTS, GAINS, LOSSES, STEP_SIZES
from gen.exercises.exercise import Exercise, Solution, given, require
from gen.rl.dyna import bonus, dyna_q, prioritized_sweeping, q_error
from gen.rl.experiments.branching import expected_update
from gen.rl.mdp import Outcome
from gen.rl.recording import at_line, recording, updates_of
from gen.rl.script import Script
from gen.rl.worlds import KITCHEN, STUDY
from gen.stories.mistakes import mistake

_THETA = 0.01

say = phrases("planning.exercises")


class PlannedUpdate(Exercise):
    old: float = given(2.0, GAINS)
    reward: float = given(0.0, (0, -1, 1))
    back: float = given(1.0, GAINS)
    forward: float = given(7.5, GAINS)
    alpha: float = given(0.2, (0.1, 0.2, 0.4, 0.5))
    gamma: float = given(0.8, DISCOUNTS)

    def solve(self) -> Solution:
        old, alpha, gamma, ahead = self.old, self.alpha, self.gamma, (self.back, self.forward)
        mdp, q = one_move(self.reward, old, ahead)
        with recording() as moments:
            dyna_q(mdp, q, 1, planning_steps=1, alpha=alpha, gamma=gamma, epsilon=0, rng=Script([]))
        middle, new = (at_line(moments, line)[0].q[HERE, 0] for line in ("update", "plan"))
        target = one_step_target(self.reward, gamma, max(ahead))
        mistakes = [
            (middle, say("real_only")),
            (2 * middle - old, say("same_step_twice")),
            (old, mistake("unchanged")),
            (target.value, mistake("target")),
        ]
        return Solution(
            Answer(new, mistakes),
            target=target.worked_out(),
            real=moved_toward(old, alpha, target.value).equals(middle),
            planned=moved_toward(middle, alpha, target.value).equals(new),
        )


class BonusTarget(Exercise):
    then: int = given(700, range(100, 1000, 100))
    now: int = given(1600, range(200, 3500, 100))
    best: float = given(2.0, GAINS)
    kappa: float = given(0.01, (0.001, 0.01, 0.02, 0.05))
    gamma: float = given(0.9, DISCOUNTS)

    def solve(self) -> Solution:
        require(0 < self.then <= self.now)  # "that it last tried on move…"
        best, kappa, gamma, tau = self.best, self.kappa, self.gamma, self.now - self.then
        root = tau**0.5
        require(root.is_integer())  # "whose square root is…"
        mdp, q = one_move(reward=0, old=0, ahead=[best])

        def target_with(extra: float) -> float:
            # This move is worth 0 so far, so its error is its target.
            return q_error(mdp, q, s=HERE, a=0, r=extra, s_next=THERE, gamma=gamma)

        answer = target_with(bonus(kappa, tau))
        mistakes = [
            (target_with(0), say("no_bonus")),
            (target_with(kappa * tau), say("no_root")),
            (target_with(bonus(kappa, self.now)), say("whole_time")),
            (bonus(kappa, tau) + best, mistake("no_discount")),
        ]
        return Solution(
            Answer(answer, mistakes),
            wait=(term(self.now) - self.then).equals(tau),
            root=root,
            target=(term(0) + term(kappa) * root + discounted(gamma, best)).equals(answer),
        )


class QueuedUpdate(Exercise):
    old: float = given(-2.0, LOSSES)
    reward: float = given(-1.0, (-1, -2, -3))
    best: float = given(-4.0, LOSSES)
    alpha: float = given(0.5, STEP_SIZES)
    gamma: float = given(1.0, DISCOUNTS)

    def solve(self) -> Solution:
        old, alpha, gamma = self.old, self.alpha, self.gamma
        target = one_step_target(self.reward, gamma, self.best)
        require(target.value - old < -_THETA)  # It is in the queue, and "this error is negative".
        mdp, q = one_move(self.reward, old, [self.best])
        learn = partial(prioritized_sweeping, planning_steps=1, epsilon=0, theta=_THETA)
        at = updates_of(learn, mdp, q, 1, alpha=alpha, gamma=gamma, rng=Script([]))[0]
        new, priority = at.q[HERE, 0], at.priority
        wrong = [(old + priority, say("priority_as_error"))]
        return backup(old, new, alpha, target, wrong, priority=priority)


class SlipperyMove(Exercise):
    reward: float = given(-1.0, (0, -1, -2))
    ahead: float = given(0.75, (0.6, 0.7, 0.75, 0.8, 0.9))
    study: float = given(8.0, GAINS)
    kitchen: float = given(2.0, GAINS)
    gamma: float = given(0.5, DISCOUNTS)

    def solve(self) -> Solution:
        require(0 < self.ahead < 1)  # "Otherwise it leads to the kitchen"
        reward, gamma, chances = self.reward, self.gamma, (self.ahead, 1 - self.ahead)
        outcomes = [Outcome(chances[0], STUDY, reward), Outcome(chances[1], KITCHEN, reward)]
        best = np.array([self.kitchen, 0.0, self.study, 0.0])
        answer = expected_update(outcomes, best, gamma)
        good, bad = (one_step_target(reward, gamma, best[s]) for s in (STUDY, KITCHEN))
        mistakes = [
            (good.value, say("one_outcome")),
            (bad.value, say("one_outcome")),
            ((good.value + bad.value) / 2, say("unweighted")),
            (expected_update(outcomes, best, gamma=1), mistake("no_discount")),
        ]
        return Solution(
            Answer(answer, mistakes),
            good=good.worked_out(),
            bad=bad.worked_out(),
            mean=weighted_sum(chances, (good.value, bad.value)).equals(answer),
        )
