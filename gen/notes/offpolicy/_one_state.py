"""The world of the book's Example 5.5: one state, and a move that usually leads back to it."""

import numpy as np

from gen.rl.exact import state_values
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.policies import random_policy

STATE, END = range(2)
LEFT, RIGHT = range(2)
STAY, WIN, QUIT = Outcome(0.9, STATE, 0.0), Outcome(0.1, END, 1.0), Outcome(1.0, END, 0.0)
GAMMA = 1.0

WORLD = make_mdp([{LEFT: [STAY, WIN], RIGHT: [QUIT]}, {}], start=STATE)
ALWAYS_LEFT = np.array([[1.0, 0.0], [0.0, 0.0]])
COIN_TOSS = random_policy(WORLD)
TRUE_VALUE = float(state_values(WORLD, ALWAYS_LEFT, GAMMA)[STATE])


def chance_of_winning_in(moves: int) -> float:
    """Under the behavior policy: left every time, and the episode ends on the last of the moves."""
    left = float(COIN_TOSS[STATE, LEFT])
    return left**moves * STAY.probability ** (moves - 1) * WIN.probability
