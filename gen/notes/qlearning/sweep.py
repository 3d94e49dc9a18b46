"""Three methods at every step size on the book's cliff: Figure 6.3."""

from dataclasses import replace

import numpy as np

from gen.draw.axis import Axis
from gen.draw.canvas import Point
from gen.draw.chart import Chart, Panel
from gen.draw.numbers import fixed
from gen.draw.text import common, phrases
from gen.notes.qlearning._runs import EXPECTED_SARSA, Q_LEARNING, SARSA, banded, cliff_returns
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats

ALPHAS = np.arange(1, 11) / 10
METHODS = (SARSA, Q_LEARNING, EXPECTED_SARSA)
SHORT_RUNS, SHORT_EPISODES = 500, 100
LONG_RUNS, LONG_EPISODES = 10, 5000
# For each method, the α at which its label stands, and how far from the curve.
SHORT_LABELS = ((0.8, (0, -11)), (0.7, (0, 15)), (0.6, (0, -16)))
LONG_LABELS = ((0.9, (-26, 22)), (0.3, (0, 14)), (0.6, (0, -13)))

say = phrases("qlearning.sweep")


def run(out: Sheet) -> None:
    early, short = _sweep(SHORT_RUNS, SHORT_EPISODES, SHORT_LABELS)
    late, long = _sweep(LONG_RUNS, LONG_EPISODES, LONG_LABELS)
    out.add("chart", Chart([early, late], say("alt")))
    out.values(short_runs=SHORT_RUNS, short_episodes=SHORT_EPISODES)
    out.values(long_runs=LONG_RUNS, long_episodes=LONG_EPISODES, top_alpha=ALPHAS[-1])
    out.claim("expected_wins", all((means[-1] > means[:-1]).all() for means in (short, long)))

    sarsa, q_learning, expected = long
    out.values(sarsa_best=fixed(sarsa.max(), 0), sarsa_last=fixed(sarsa[-1], 0))
    out.claim("sarsa_degrades", sarsa.argmax() < 3 and sarsa[-1] < q_learning[-1])
    out.claim("others_hold", np.ptp(q_learning) < 5 and np.ptp(expected) < 5)


def _sweep(
    runs: int, episode_count: int, labels: tuple[tuple[float, Point], ...]
) -> tuple[Panel, Floats]:
    """A panel, and its mean returns by method and α."""
    series = []
    for method, (label_x, offset) in zip(METHODS, labels, strict=True):
        by_alpha = [cliff_returns(method, runs, episode_count, a).mean(axis=1) for a in ALPHAS]
        curve = banded(method.label, method.ink, ALPHAS, np.column_stack(by_alpha))
        series.append(replace(curve, label_x=label_x, label_offset=offset))
    across = Axis(common("axis.alpha"), [0.1, 0.4, 0.7, 1])
    up = Axis(phrases("qlearning.curves")("return"), range(-160, 1, 40), crops="below")
    panel = Panel(across, up, series, height=310, title=say("first", count=episode_count))
    return panel, np.array([curve.y for curve in series])
