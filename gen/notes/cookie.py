"""The cookie grid. With this seed, notes 2 and 3 learn from the same episodes."""

from gen.rl.worlds import cookie_grid
from gen.stories.story import Settings

GRID = cookie_grid()
GAMMA = 0.9
EPISODE_COUNT, SEED = 30, 0

SETTINGS = Settings(gamma=GAMMA, episodes=EPISODE_COUNT)
