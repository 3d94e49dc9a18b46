"""The exploration rates that note 2's control examples compare."""

EPSILON = 0.2
EPSILONS = (0.05, EPSILON, 0.5)
EPISODE_COUNT, SEED = 100, 0
