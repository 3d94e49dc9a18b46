"""Many runs of a control method, and the mean that a chart draws through them."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from gen.draw.chart import Series
from gen.draw.text import Phrase, phrases
from gen.errors import InputError
from gen.notes.cliff import EPSILON, GAMMA, SEED
from gen.notes.qlearning._worked import Control
from gen.rl.arrays import Floats
from gen.rl.experiments import standard_error
from gen.rl.q_learning import expected_sarsa, q_learning
from gen.rl.sarsa import sarsa
from gen.rl.worlds import cliff

CONFIDENCE = 0.95
BOOK_CLIFF = cliff(width=12)

name = phrases("qlearning.method")


class Method(NamedTuple):
    label: Phrase
    ink: str
    learn: Control


SARSA = Method(name("sarsa"), "blue", sarsa.compiled)
Q_LEARNING = Method(name("q_learning"), "violet dashed", q_learning.compiled)
EXPECTED_SARSA = Method(name("expected_sarsa"), "green thick", expected_sarsa.compiled)


def cliff_returns(method: Method, runs: int, episode_count: int, alpha: float) -> Floats:
    """The sum of rewards of every episode on the book's cliff, by run and episode."""
    mdp, rng = BOOK_CLIFF.mdp, np.random.default_rng(SEED)
    logs = (
        method.learn(mdp, mdp.action_table(), episode_count, alpha, GAMMA, EPSILON, rng)
        for _ in range(runs)
    )
    return np.array([log.rewards for log in logs])


def banded(label: Phrase, ink: str, x: Floats, by_run: Floats) -> Series:
    """The mean over the runs, which are the rows, within its confidence interval."""
    if len(by_run) < 2 or not 0 < CONFIDENCE < 1:
        raise InputError("a confidence band needs at least two runs, and a level between 0 and 1")
    student_t = stdtrit(len(by_run) - 1, (1 + CONFIDENCE) / 2)
    return Series(label, x, by_run.mean(axis=0), ink, student_t * standard_error(by_run))
