"""The book's five-state random walk: Example 6.2 and Figure 6.2."""

from collections.abc import Callable
from functools import partial

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Chart, Panel, Series, family
from gen.draw.numbers import fixed
from gen.draw.text import common, phrases
from gen.notes.sheet import Sheet
from gen.notes.walks import GAMMA
from gen.rl.batch import batch_mc, batch_td0
from gen.rl.episodes import Episodes
from gen.rl.experiments import CLEAR, lead
from gen.rl.experiments.walks import Walks
from gen.rl.machinery.arrays import Floats
from gen.rl.monte_carlo import constant_alpha_mc
from gen.rl.td import td0

SIZE, LEFT_REWARD, GUESS = 5, 0.0, 0.5
RUNS, EPISODE_COUNT, SEED = 100, 100, 0
TD_ALPHAS = (0.05, 0.1, 0.15)
MC_ALPHAS = (0.01, 0.02, 0.03, 0.04)
BATCH_THETA = 1e-3

_X = np.arange(EPISODE_COUNT + 1)
_ACROSS = Axis(common("axis.episodes"), [EPISODE_COUNT * k // 4 for k in range(5)])

say = phrases("td.walk")


def run(out: Sheet) -> None:
    walks = Walks(SIZE, LEFT_REWARD, GAMMA, GUESS, RUNS, EPISODE_COUNT, SEED)
    out.values(size=SIZE, guess=GUESS, runs=RUNS, episodes=EPISODE_COUNT)
    out.values(reward=walks.right_reward, gamma=GAMMA)
    out.claim("starts_in_the_middle", 2 * walks.mdp.start == SIZE + 1)
    out.claim("only_right_pays", walks.left_reward == 0)
    _online(out, walks)
    _batch(out, walks)


def _online(out: Sheet, walks: Walks) -> None:
    td, mc = (
        {a: walks.errors(partial(method.compiled, alpha=a, gamma=GAMMA)) for a in sorted(alphas)}
        for method, alphas in ((td0, TD_ALPHAS), (constant_alpha_mc, MC_ALPHAS))
    )
    up, panels = Axis(common("axis.rms"), [0, 0.05, 0.1, 0.15, 0.2, 0.25]), []
    for method, errors in (("td", td), ("mc", mc)):
        series = family("alpha", _X, {a: walks.curve(errors[a]) for a in errors})
        panels.append(Panel(_ACROSS, up, series, right=62, title=say(method)))
    out.add("online", Chart(panels, say("online_alt")))

    best_td, best_mc = (min((e[:, -1] for e in each.values()), key=np.mean) for each in (td, mc))
    out.values(best_td=fixed(best_td.mean(), 3), best_mc=fixed(best_mc.mean(), 3))
    out.claim("td_wins", lead(best_mc, best_td) > CLEAR)
    careful, bold = td[min(td)], td[max(td)]
    early = EPISODE_COUNT // 10
    out.claim("large_alpha_starts_faster", lead(careful[:, early], bold[:, early]) > CLEAR)
    out.claim("large_alpha_ends_higher", lead(bold[:, -1], careful[:, -1]) > CLEAR)


def _batch(out: Sheet, walks: Walks) -> None:
    td, mc = (walks.errors(partial(_refitted, method.compiled)) for method in (batch_td0, batch_mc))
    series = [
        Series(
            say("batch_td"),
            _X,
            walks.curve(td),
            "blue",
            label_x=0.3 * EPISODE_COUNT,
            label_offset=(-14, 16),
        ),
        Series(
            say("batch_mc"),
            _X,
            walks.curve(mc),
            "violet dashed",
            label_x=0.4 * EPISODE_COUNT,
            label_offset=(50, -14),
        ),
    ]
    up = Axis(common("axis.rms"), [0, 0.1, 0.2, 0.3, 0.4])
    out.add("batch", Chart([Panel(_ACROSS, up, series, height=240)], say("batch_alt")))
    out.claim("batch_td_wins", lead(mc.mean(axis=1), td.mean(axis=1)) > CLEAR)


def _refitted(method: Callable[..., int], v: Floats, episodes: Episodes) -> Floats:
    """The batch answer after each episode, each found by starting from the one before."""
    history = np.empty((episodes.total, len(v)))
    for i in range(episodes.total):
        most_visits = np.bincount(episodes.states[: episodes.bounds[i + 1]]).max()
        method(v, episodes.first(i + 1), 1 / (1 + most_visits), GAMMA, BATCH_THETA)
        history[i] = v
    return history
