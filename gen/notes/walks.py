"""The set-up of the book's Figure 7.2, which its sweeps over λ share."""

from gen.rl.experiments.walks import Walks

GAMMA = 1.0
SIZE, LEFT_REWARD, GUESS = 19, -1.0, 0.0
RUNS, EPISODE_COUNT, SEED = 100, 10, 0


def nineteen_state_walks() -> Walks:
    return Walks(SIZE, LEFT_REWARD, GAMMA, GUESS, RUNS, EPISODE_COUNT, SEED)
