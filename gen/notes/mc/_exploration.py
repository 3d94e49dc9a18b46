"""The exploration rates that note 2's control examples compare."""

from gen.errors import InputError

EPSILON = 0.2
EPSILONS = (0.05, EPSILON, 0.5)
EPISODE_COUNT, SEED = 100, 0


def rates() -> list[float]:
    """Each once, from least to most."""
    if min(EPSILON, *EPSILONS) <= 0:
        raise InputError("Monte Carlo control needs ε > 0, or an episode may go in circles forever")
    return sorted({EPSILON, *EPSILONS})
