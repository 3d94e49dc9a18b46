"""Learning curves on the book's cliff: Example 6.6."""

from dataclasses import replace

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Chart, Panel, Series
from gen.draw.numbers import fixed, percent
from gen.draw.text import common, phrases
from gen.notes.cliff import ALPHA, EPSILON, GAMMA
from gen.notes.qlearning._runs import (
    BOOK_CLIFF,
    CONFIDENCE,
    Q_LEARNING,
    SARSA,
    banded,
    cliff_returns,
)
from gen.notes.sheet import Sheet
from gen.rl.exact import best_epsilon_greedy, state_values
from gen.rl.policies import epsilon_greedy_policy

RUNS, EPISODE_COUNT = 100, 500
BLOCK = 10  # episodes averaged into each point
LATE = 100  # the last episodes, whose mean the page quotes

say = phrases("qlearning.curves")


def run(out: Sheet) -> None:
    mdp = BOOK_CLIFF.mdp
    along_edge = epsilon_greedy_policy(mdp, best_epsilon_greedy(mdp, 0, GAMMA), EPSILON)
    exact = state_values(mdp, along_edge, GAMMA)[mdp.start]
    series = [Series(say("edge"), [0, EPISODE_COUNT], [exact, exact], "grey thin")]

    x, late = np.arange(BLOCK, EPISODE_COUNT + 1, BLOCK, dtype=np.float64), []
    for method, lift in ((SARSA, -24), (Q_LEARNING, 32)):
        returns = cliff_returns(method, RUNS, EPISODE_COUNT, ALPHA)
        curve = banded(method.label, method.ink, x, returns.reshape(RUNS, -1, BLOCK).mean(axis=2))
        series.append(replace(curve, label_x=300, label_offset=(0, lift)))
        late.append(returns[:, -LATE:].mean())

    across = Axis(common("axis.episodes"), range(0, EPISODE_COUNT + 1, 100))
    up = Axis(say("return"), range(-100, 1, 25), crops="below")
    out.add("chart", Chart([Panel(across, up, series, right=48)], say("alt")))

    sarsa, q_learning = late
    out.values(width=BOOK_CLIFF.width, runs=RUNS, episodes=EPISODE_COUNT, block=BLOCK, late=LATE)
    out.values(sarsa=fixed(sarsa, 1), q_learning=fixed(q_learning, 1), exact=fixed(exact, 1))
    out.values(confidence=percent(CONFIDENCE))
    out.claim("sarsa_earns_more", sarsa > q_learning)
    out.claim("q_learning_has_arrived", abs(q_learning - exact) < 3)
