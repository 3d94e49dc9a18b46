"""The book's random walks, and the error curves measured on them."""

from collections.abc import Callable, Sequence

import numpy as np

from gen.rl.divergence import Diverged
from gen.rl.episodes import Episodes, sample
from gen.rl.exact import state_values
from gen.rl.experiments import rms_error
from gen.rl.machinery.arrays import Floats
from gen.rl.policies import random_policy
from gen.rl.worlds import random_walk

# Learns from episodes, starting from a table; returns the table after each episode.
Learner = Callable[[Floats, Episodes], Floats]


class Walks:
    """One sample of walks per run, so that every method and setting learns from the same ones."""

    def __init__(
        self,
        size: int,
        left_reward: float,
        gamma: float,
        guess: float,
        runs: int,
        episode_count: int,
        seed: int,
    ) -> None:
        self.mdp, self.guess = random_walk(size, left_reward), guess
        self.left_reward, self.right_reward = self.mdp.reward[1, 0, 0], self.mdp.reward[size, 0, 1]
        policy, rng = random_policy(self.mdp), np.random.default_rng(seed)
        self.true_values = state_values(self.mdp, policy, gamma)[1:-1]
        self.samples = [sample.compiled(self.mdp, policy, episode_count, rng) for _ in range(runs)]
        self.first_error = float(rms_error(np.full(size, guess), self.true_values))

    def errors(self, learn: Learner) -> Floats:
        """The RMS error over the states, by run and episode."""
        histories = np.array([self._history(learn, run) for run in self.samples])
        with np.errstate(over="ignore", invalid="ignore"):  # Some settings really diverge.
            return rms_error(histories[:, :, 1:-1], self.true_values)

    def _history(self, learn: Learner, run: Episodes) -> Floats:
        try:
            return learn(self.mdp.state_table(self.guess), run)
        except Diverged as diverged:
            if diverged.result is None:
                raise
            return np.asarray(diverged.result)

    def curve(self, errors: Floats) -> Floats:
        """The mean error before any episode, and after each."""
        return np.append(self.first_error, errors.mean(axis=0))

    def sweep(self, learner: Callable[[float], Learner], alphas: Sequence[float]) -> Floats:
        """The mean error over all episodes for each α. At α = 0 nothing is learned."""
        return np.array([self.errors(learner(a)).mean() if a else self.first_error for a in alphas])


def refitted(
    method: Callable[..., int], gamma: float, theta: float, v: Floats, episodes: Episodes
) -> Floats:
    """The batch answer after each episode, each found by starting from the one before."""
    history = np.empty((episodes.total, len(v)))
    for i in range(episodes.total):
        most_visits = np.bincount(episodes.states[: episodes.bounds[i + 1]]).max()
        method(v, episodes.first(i + 1), 1 / (1 + most_visits), gamma, theta)
        history[i] = v
    return history
