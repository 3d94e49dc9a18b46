"""The world of the book's Example 5.5: one state, and a move that usually leads back to it."""

import numpy as np

from gen.rl.episodes import recorded
from gen.rl.exact import state_values
from gen.rl.importance_sampling import importance_sampling, new_averages
from gen.rl.mdp import Outcome, make_mdp

STATE, END = range(2)
LEFT, RIGHT = range(2)
STAY = Outcome(0.9, STATE, 0.0)
WIN = Outcome(1 - STAY.probability, END, 1.0)
QUIT = Outcome(1.0, END, 0.0)
LEFT_CHANCE = 0.5  # under the behavior policy
GAMMA = 1.0

WORLD = make_mdp([{LEFT: [STAY, WIN], RIGHT: [QUIT]}, {}], start=STATE)
ALWAYS_LEFT, COIN_TOSS = (np.array([[left, 1 - left], [0, 0]]) for left in (1.0, LEFT_CHANCE))
TRUE_VALUE = float(state_values(WORLD, ALWAYS_LEFT, GAMMA)[STATE])


def chance_of_winning_in(moves: int) -> float:
    """Under the behavior policy: left every time, and the episode ends on the last of the moves."""
    return LEFT_CHANCE**moves * STAY.probability ** (moves - 1) * WIN.probability


def scaled_return(moves: int) -> float:
    """Of such a win. The ordinary estimate from a single episode is its ratio times its return."""
    rewards = [STAY.reward] * (moves - 1) + [WIN.reward]
    episodes = recorded(WORLD, [([STATE] * moves + [END], [LEFT] * moves, rewards)])
    averages = new_averages(WORLD)
    importance_sampling(averages, episodes, ALWAYS_LEFT, COIN_TOSS, GAMMA)
    return float(averages.ordinary[STATE])
