"""Learning curves on the book's cliff: Example 6.6."""

import numpy as np

from gen.draw.bands import banded
from gen.draw.chart import Chart
from gen.draw.charts.cliff import online_panel
from gen.draw.numbers import fixed, number
from gen.draw.text import phrases
from gen.errors import InputError
from gen.notes.cliff import ALPHA, EPSILON, GAMMA, GRID
from gen.notes.qlearning._runs import BOOK_CLIFF, CONFIDENCE, Q_LEARNING, SARSA, cliff_returns
from gen.notes.sheet import Sheet
from gen.rl.exact import best_epsilon_greedy, state_values
from gen.rl.experiments import CLEAR, lead, standard_error
from gen.rl.policies import epsilon_greedy_policy

RUNS, EPISODE_COUNT = 100, 500
BLOCK = 10  # episodes averaged into each point
LATE = 100  # the last episodes, whose mean the page quotes

say = phrases("qlearning.curves")


def run(out: Sheet) -> None:
    if min(BLOCK, LATE) < 1 or EPISODE_COUNT % BLOCK or LATE > EPISODE_COUNT:
        raise InputError(f"BLOCK must divide the {EPISODE_COUNT} episodes, and LATE fit in them")
    out.claim("undiscounted", GAMMA == 1)  # The log adds up rewards as they come.
    mdp, width = BOOK_CLIFF.mdp, BOOK_CLIFF.width
    along_edge = epsilon_greedy_policy(mdp, best_epsilon_greedy(mdp, 0, GAMMA), EPSILON)
    exact = state_values(mdp, along_edge, GAMMA)[mdp.start]

    x, curves, late = np.arange(BLOCK, EPISODE_COUNT + 1, BLOCK, dtype=np.float64), [], []
    for method in (SARSA, Q_LEARNING):
        returns = cliff_returns(method, RUNS, EPISODE_COUNT, ALPHA)
        by_block = returns.reshape(RUNS, -1, BLOCK).mean(axis=2)
        curves.append(banded(method.label, method.ink, x, by_block, CONFIDENCE))
        late.append(returns[:, -LATE:].mean(axis=1))

    sarsa, q_learning = late
    out.values(cliff=say("longer" if width > GRID.width else "no_longer", width=width))
    out.values(width=width, runs=RUNS, episodes=EPISODE_COUNT, block=BLOCK, late=LATE)
    out.values(sarsa=fixed(sarsa.mean(), 1), q_learning=fixed(q_learning.mean(), 1))
    out.values(exact=fixed(exact, 1), confidence=f"{number(100 * CONFIDENCE)}%")
    out.claim("sarsa_earns_more", lead(sarsa, q_learning) > CLEAR)
    near = 0.05 * abs(exact) + CLEAR * standard_error(q_learning)
    out.claim("q_learning_has_arrived", abs(q_learning.mean() - exact) < near)
    first, halfway, last = np.array([curve.y for curve in curves]).T[[0, len(x) // 2, -1]]
    out.claim("both_level_off", (abs(last - halfway) < (halfway - first) / 4).all())

    out.add("chart", Chart([online_panel(curves, exact, say)], say("alt")))
