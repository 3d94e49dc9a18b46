"""Three methods at every step size on the book's cliff: Figure 6.3."""

import numpy as np

from gen.draw.bands import banded
from gen.draw.chart import Chart, Series
from gen.draw.charts.cliff import sweep_panels
from gen.draw.numbers import fixed
from gen.draw.text import phrases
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
    titles = [say("first", count=count) for count in (SHORT_EPISODES, LONG_EPISODES)]
    curves = [_curves(short), _curves(long)]
    panels = sweep_panels(curves, phrases("qlearning.curves")("return"), titles)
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


def _curves(returns: Floats) -> list[Series]:
    by_method = zip(_METHODS, returns, strict=True)
    return [banded(label, ink, ALPHAS, runs, CONFIDENCE) for (label, ink, _), runs in by_method]
