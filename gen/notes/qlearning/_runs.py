"""Many runs of a control method on the book's cliff, and how its curve is drawn."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gen.draw.text import Phrase, phrases
from gen.notes.cliff import SEED, SETTINGS
from gen.rl.experiments import control_runs
from gen.rl.machinery.arrays import Floats
from gen.rl.machinery.progress import Log
from gen.rl.q_learning import expected_sarsa, q_learning
from gen.rl.sarsa import sarsa
from gen.rl.worlds import cliff

CONFIDENCE = 0.95
BOOK_CLIFF = cliff(width=12)

name = phrases("qlearning.method")


class Method(NamedTuple):
    label: Phrase
    ink: str
    learn: Callable[..., Log]


SARSA = Method(name("sarsa"), "blue", sarsa.compiled)
Q_LEARNING = Method(name("q_learning"), "violet dashed", q_learning.compiled)
EXPECTED_SARSA = Method(name("expected_sarsa"), "green thick", expected_sarsa.compiled)


def cliff_returns(method: Method, runs: int, episode_count: int, alpha: float) -> Floats:
    """The sum of rewards, by run and episode."""
    settings = SETTINGS.named("gamma", "epsilon") | {"alpha": alpha, "episode_count": episode_count}
    each = control_runs(method.learn, BOOK_CLIFF.mdp, runs, np.random.default_rng(SEED), **settings)
    return np.array([log.rewards for _, log in each])
