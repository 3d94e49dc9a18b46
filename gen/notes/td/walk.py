"""The book's five-state random walk: Example 6.2 and Figure 6.2."""

from functools import partial

import numpy as np

from gen.draw.chart import Chart
from gen.draw.charts.short_walk import batch_panel, online_panel
from gen.draw.numbers import fixed
from gen.draw.text import phrases
from gen.notes.sheet import Sheet
from gen.notes.walks import GAMMA
from gen.rl.batch import batch_mc, batch_td0
from gen.rl.experiments import CLEAR, lead
from gen.rl.experiments.walks import Walks, refitted
from gen.rl.monte_carlo import constant_alpha_mc
from gen.rl.td import td0

SIZE, LEFT_REWARD, GUESS = 5, 0.0, 0.5
RUNS, EPISODE_COUNT, SEED = 100, 100, 0
TD_ALPHAS = (0.05, 0.1, 0.15)
MC_ALPHAS = (0.01, 0.02, 0.03, 0.04)
BATCH_THETA = 1e-3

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
    panels = [
        online_panel({a: walks.curve(errors[a]) for a in errors}, say(method))
        for method, errors in (("td", td), ("mc", mc))
    ]
    out.add("online", Chart(panels, say("online_alt")))

    best_td, best_mc = (min((e[:, -1] for e in each.values()), key=np.mean) for each in (td, mc))
    out.values(best_td=fixed(best_td.mean(), 3), best_mc=fixed(best_mc.mean(), 3))
    out.claim("td_wins", lead(best_mc, best_td) > CLEAR)
    careful, bold = td[min(td)], td[max(td)]
    early = EPISODE_COUNT // 10
    out.claim("large_alpha_starts_faster", lead(careful[:, early], bold[:, early]) > CLEAR)
    out.claim("large_alpha_ends_higher", lead(bold[:, -1], careful[:, -1]) > CLEAR)


def _batch(out: Sheet, walks: Walks) -> None:
    td, mc = (
        walks.errors(partial(refitted, method.compiled, GAMMA, BATCH_THETA))
        for method in (batch_td0, batch_mc)
    )
    out.add("batch", Chart([batch_panel(walks.curve(td), walks.curve(mc), say)], say("batch_alt")))
    out.claim("batch_td_wins", lead(mc.mean(axis=1), td.mean(axis=1)) > CLEAR)
