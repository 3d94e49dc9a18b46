"""The book's five-state random walk: Example 6.2 and Figure 6.2."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import INKS, Chart, Panel, Series
from gen.draw.numbers import fixed
from gen.draw.text import common, phrases
from gen.notes.narration import setting
from gen.notes.sheet import Sheet
from gen.notes.walks import GAMMA, Walks
from gen.rl.arrays import Floats
from gen.rl.batch import batch_mc, batch_td0
from gen.rl.episodes import Episodes
from gen.rl.monte_carlo import constant_alpha_mc
from gen.rl.td import td0

SIZE, GUESS = 5, 0.5
RUNS, EPISODE_COUNT, SEED = 100, 100, 0
TD_ALPHAS = (0.05, 0.1, 0.15)
MC_ALPHAS = (0.01, 0.02, 0.03, 0.04)
BATCH_THETA = 1e-3

say = phrases("td.walk")


def run(out: Sheet) -> None:
    walks = Walks(SIZE, 0, GUESS, RUNS, EPISODE_COUNT, SEED)
    out.values(size=SIZE, guess=GUESS, runs=RUNS, episodes=EPISODE_COUNT)
    out.values(reward=walks.right_reward)
    x = np.arange(EPISODE_COUNT + 1)
    across = Axis(common("axis.episodes"), np.linspace(0, EPISODE_COUNT, 5).tolist())
    up = Axis(common("axis.rms"), [0, 0.05, 0.1, 0.15, 0.2, 0.25])

    td = {a: walks.curve(partial(td0.compiled, alpha=a, gamma=GAMMA)) for a in TD_ALPHAS}
    mc = {
        a: walks.curve(partial(constant_alpha_mc.compiled, alpha=a, gamma=GAMMA)) for a in MC_ALPHAS
    }
    panels = [
        Panel(
            across,
            up,
            [
                Series(setting(r"\alpha", a), x, curves[a], ink)
                for a, ink in zip(curves, cycle(INKS))
            ],
            right=62,
            title=say(method),
        )
        for method, curves in (("td", td), ("mc", mc))
    ]
    out.add("online", Chart(panels, say("online_alt")))
    best_td, best_mc = (min(curve[-1] for curve in curves.values()) for curves in (td, mc))
    out.values(best_td=fixed(best_td, 3), best_mc=fixed(best_mc, 3))
    out.claim("td_wins", best_td < best_mc)
    bold, careful = td[max(TD_ALPHAS)], td[min(TD_ALPHAS)]
    out.claim("large_alpha_trades", bold[10] < careful[10] and bold[-1] > careful[-1])

    refit_td = walks.curve(partial(_refitted, batch_td0.compiled))
    refit_mc = walks.curve(partial(_refitted, batch_mc.compiled))
    series = [
        Series(say("batch_td"), x, refit_td, "blue", label_x=30, label_offset=(-14, 16)),
        Series(say("batch_mc"), x, refit_mc, "violet dashed", label_x=40, label_offset=(50, -14)),
    ]
    frame = Axis(up.label, [0, 0.1, 0.2, 0.3, 0.4])
    out.add("batch", Chart([Panel(across, frame, series, height=240)], say("batch_alt")))
    out.claim("batch_td_wins", (refit_td < refit_mc)[10:].all())


def _refitted(method: Callable[..., int], v: Floats, episodes: Episodes) -> Floats:
    """The batch answer after each episode, each found by starting from the one before."""
    history = np.empty((episodes.total, len(v)))
    for i in range(episodes.total):
        most_visits = np.bincount(episodes.states[: episodes.bounds[i + 1]]).max()
        method(v, episodes.first(i + 1), 1 / (1 + most_visits), GAMMA, BATCH_THETA)
        history[i] = v
    return history
