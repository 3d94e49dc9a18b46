"""Three methods at every step size on the book's cliff: Figure 6.3."""

from dataclasses import replace

import numpy as np

from gen.draw.axis import Axis
from gen.draw.bands import banded
from gen.draw.chart import Chart, Panel
from gen.draw.numbers import fixed
from gen.draw.text import common, phrases
from gen.notes.cliff import GAMMA
from gen.notes.qlearning._runs import CONFIDENCE, EXPECTED_SARSA, Q_LEARNING, SARSA, cliff_returns
from gen.notes.sheet import Sheet
from gen.rl.experiments import CLEAR, lead
from gen.rl.machinery.arrays import Floats

ALPHAS = np.arange(1, 11) / 10
SHORT_RUNS, SHORT_EPISODES = 500, 100
LONG_RUNS, LONG_EPISODES = 10, 5000

_METHODS = (SARSA, Q_LEARNING, EXPECTED_SARSA)

say = phrases("qlearning.sweep")


def run(out: Sheet) -> None:
    out.claim("undiscounted", GAMMA == 1)  # The log adds up rewards as they come.
    out.claim("short_and_long", SHORT_EPISODES < LONG_EPISODES)
    out.claim("last_overwrites", ALPHAS[-1] == 1)
    short, long = _sweep(SHORT_RUNS, SHORT_EPISODES), _sweep(LONG_RUNS, LONG_EPISODES)
    panels = _panels(short, long)
    out.add("chart", Chart(panels, say("alt")))
    out.values(short_runs=SHORT_RUNS, short_episodes=SHORT_EPISODES)
    out.values(long_runs=LONG_RUNS, long_episodes=LONG_EPISODES)

    means = np.array([short.mean(axis=1), long.mean(axis=1)])  # by panel, method and α
    out.claim("expected_wins", (means[:, -1] > means[:, :-1].max(axis=1)).all())
    overall = [by_run.mean(axis=2) for by_run in (short, long)]
    out.claim("not_by_luck", min(lead(x[-1], rival) for x in overall for rival in x[:-1]) > CLEAR)

    sarsa, q_learning, expected = means[1]
    last = say("at_alpha", value=fixed(sarsa[-1], 0), alpha=ALPHAS[-1])
    out.values(sarsa_best=fixed(sarsa.max(), 0))
    is_cropped = sarsa[-1] < panels[1].y.span[0]
    out.values(sarsa_last=say("out_of_frame", point=last) if is_cropped else last)
    behind = (expected - sarsa) / abs(expected)
    out.claim("sarsa_keeps_up_at_first", behind[0] < 0.1 < behind[np.greater(ALPHAS, 0.5)].min())
    out.claim("sarsa_ends_last", lead(long[1, :, -1], long[0, :, -1]) > CLEAR)
    out.claim("others_hold", all(np.ptp(x) < abs(x.mean()) / 4 for x in (q_learning, expected)))


def _sweep(runs: int, episode_count: int) -> Floats:
    """The mean return over the episodes, by method, run and α."""
    means = [
        [cliff_returns(method, runs, episode_count, alpha).mean(axis=1) for alpha in ALPHAS]
        for method in _METHODS
    ]
    return np.array(means).transpose(0, 2, 1)


def _panels(short: Floats, long: Floats) -> list[Panel]:
    # By panel and method: the α at which its label stands, and how far from the curve.
    labels = (
        ((0.8, (0, -11)), (0.7, (0, 15)), (0.6, (0, -16))),
        ((0.9, (-26, 22)), (0.3, (0, 14)), (0.6, (0, -13))),
    )
    early, late = (
        [
            replace(banded(label, ink, ALPHAS, by_run, CONFIDENCE), label_x=x, label_offset=offset)
            for (label, ink, _), by_run, (x, offset) in zip(_METHODS, returns, places, strict=True)
        ]
        for returns, places in zip((short, long), labels, strict=True)
    )
    across = Axis(common("axis.alpha"), [0.1, 0.4, 0.7, 1])
    up = Axis(phrases("qlearning.curves")("return"), range(-160, 1, 40))
    up = replace(up.covering(curve.edges for curve in [*early, *late[1:]]), crops="below")
    return [
        Panel(across, up, curves, height=310, title=say("first", count=count))
        for curves, count in ((early, SHORT_EPISODES), (late, LONG_EPISODES))
    ]
