"""The cookie grid, and the one sample of episodes that notes 2 and 3 both learn from."""

import numpy as np

from gen.rl.episodes import sample
from gen.rl.policies import random_policy
from gen.rl.worlds import cookie_grid

GRID = cookie_grid()
GAMMA = 0.9
EPISODE_COUNT, SEED = 30, 0
EPISODES = sample(GRID.mdp, random_policy(GRID.mdp), EPISODE_COUNT, np.random.default_rng(SEED))
TRIPS = EPISODES.each()
