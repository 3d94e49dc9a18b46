"""The book's Example 5.5: one state, and a move that usually leads back to it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from gen.rl.episodes import recorded, sample
from gen.rl.exact import state_values
from gen.rl.importance_sampling import importance_sampling, new_averages
from gen.rl.machinery.arrays import Floats, Ints
from gen.rl.mdp import MDP, Outcome, make_mdp

STATE, END = range(2)
LEFT, RIGHT = range(2)
_BATCH = 20_000  # episodes held in memory at once


def going_left(chance: float) -> Floats:
    return np.array([[chance, 1 - chance], [0.0, 0.0]])


@dataclass(frozen=True)
class OneState:
    """Left stays or wins, and right quits. The target policy always goes left."""

    stay: Outcome
    win: Outcome
    quit: Outcome
    left_chance: float  # under the behavior policy
    gamma: float

    @cached_property
    def mdp(self) -> MDP:
        return make_mdp([{LEFT: [self.stay, self.win], RIGHT: [self.quit]}, {}], start=STATE)

    @property
    def policies(self) -> tuple[Floats, Floats]:
        """The target and the behavior."""
        return going_left(1.0), going_left(self.left_chance)

    def true_value(self) -> float:
        return float(state_values(self.mdp, going_left(1.0), self.gamma)[STATE])

    def chance_of_winning_in(self, moves: int) -> float:
        """Under the behavior policy: left every time, and the last of the moves wins."""
        return self.left_chance**moves * self.stay.probability ** (moves - 1) * self.win.probability

    def chance_of_winning_after(self, moves: int) -> float:
        """The chances of all the longer wins, which form a geometric series."""
        return self.chance_of_winning_in(moves + 1) / (1 - self.left_chance * self.stay.probability)

    def scaled_return(self, moves: int) -> float:
        """Of such a win. The ordinary estimate from one episode is its ratio times its return."""
        rewards = [self.stay.reward] * (moves - 1) + [self.win.reward]
        episodes = recorded(self.mdp, [([STATE] * moves + [END], [LEFT] * moves, rewards)])
        averages = new_averages(self.mdp)
        importance_sampling(averages, episodes, *self.policies, self.gamma)
        return float(averages.ordinary[STATE])

    def estimates(self, counts: Ints, rng: Generator) -> Floats:
        """One run's ordinary and weighted estimate, after each of these numbers of episodes."""
        (target, behavior), averages, kept = self.policies, new_averages(self.mdp), []
        for done in range(0, counts[-1], _BATCH):
            batch = sample.compiled(self.mdp, behavior, _BATCH, rng)
            histories = importance_sampling.compiled(averages, batch, target, behavior, self.gamma)
            rows = counts[(done < counts) & (counts <= done + _BATCH)] - done - 1
            kept.append([history[rows, STATE] for history in histories])
        return np.concatenate(kept, axis=1)

    def imagined_endings(self, runs: int, episodes: int, longest: int, rng: Generator) -> Floats:
        """Where the ordinary estimate ends in far more runs than could be played out.

        It depends only on how many wins of each length a run has, so those counts are drawn.
        """
        lengths = range(1, longest + 1)
        chances = [self.chance_of_winning_in(moves) for moves in lengths]
        wins = rng.multinomial(episodes, [*chances, 1 - sum(chances)], runs)[:, :-1]
        endings: Floats = wins @ [self.scaled_return(moves) for moves in lengths] / episodes
        return endings
