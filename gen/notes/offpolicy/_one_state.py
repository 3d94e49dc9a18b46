"""The one-state world, as the table of its terms and the long experiment share it."""

from gen.rl.mdp import Outcome
from gen.rl.worlds.one_state import END, STATE, OneState

STAY = Outcome(0.9, STATE, 0.0)
WIN = Outcome(1 - STAY.probability, END, 1.0)
QUIT = Outcome(1.0, END, 0.0)
LEFT_CHANCE = 0.5  # under the behavior policy
GAMMA = 1.0

WORLD = OneState(STAY, WIN, QUIT, LEFT_CHANCE, GAMMA)
