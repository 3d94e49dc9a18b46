"""The book's 1,000-state walk: Figures 9.1, 9.2 (left) and 9.10."""

from collections.abc import Iterator

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Chart, Panel, Series
from gen.draw.numbers import fixed, percent, signed
from gen.draw.text import common, maths, phrases
from gen.notes.approx._jumping_walk import (
    GAMMA,
    LEFT_REWARD,
    RIGHT_REWARD,
    jumping_walk,
    staircase,
)
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.episodes import Episodes, sample
from gen.rl.features import aggregation, tile_coding
from gen.rl.linear import gradient_mc, semi_gradient_td
from gen.rl.linear_exact import Prediction
from gen.rl.policies import random_policy

SIZE, REACH, SEED = 1000, 100, 0
GROUP_WIDTH, MC_ALPHA, TD_ALPHA = 100, 2e-5, 2e-4
TILE_WIDTH, TILINGS, TILE_ALPHA = 200, 50, 1e-4
RUNS, EPISODES_A_RUN = 30, 5000
BATCH = 200  # Episodes are sampled, and errors measured, this many at a time.

WALK = jumping_walk(SIZE, REACH)
POLICY = random_policy(WALK)
TASK = Prediction(WALK, POLICY, GAMMA)
GROUPS = aggregation(SIZE, GROUP_WIDTH)
CODINGS = {tilings: tile_coding(SIZE, TILE_WIDTH, tilings) for tilings in (1, TILINGS)}

say = phrases("approx.walk")
STATE_AXIS = Axis(say("state"), [1, *range(SIZE // 4, SIZE + 1, SIZE // 4)], (0.5, SIZE + 0.5))
# Every tenth state draws the curves well enough, if the spike at the start is kept whole.
PLOTTED = np.union1d(np.arange(0, SIZE + 1, 10)[1:], [1, WALK.start - 1, WALK.start + 1])


def run(out: Sheet) -> None:
    out.values(size=SIZE, reach=REACH, start=WALK.start, gamma=GAMMA)
    out.values(left=signed(LEFT_REWARD), right=signed(RIGHT_REWARD))
    mc, td, errors = _learn()
    _monte_carlo(out, mc)
    _td(out, td, mc)
    _tilings(out, errors)


def _learn() -> tuple[Floats, Floats, dict[int, Floats]]:
    """The group weights of each method, and each tile coding's RMS error by run and batch.

    Sampling costs more than learning, so all learn from one stream of episodes. The tile codings
    start afresh in each run, while the groups go on through all of them.
    """
    rng = np.random.default_rng(SEED)
    mc, td = np.zeros(GROUPS.d), np.zeros(GROUPS.d)
    errors: dict[int, list[list[float]]] = {tilings: [] for tilings in CODINGS}
    for _ in range(RUNS):
        batches = [
            sample.compiled(WALK, POLICY, BATCH, rng) for _ in range(EPISODES_A_RUN // BATCH)
        ]
        for batch in batches:
            gradient_mc.compiled(mc, GROUPS, batch, MC_ALPHA, GAMMA)
            semi_gradient_td.compiled(td, GROUPS, batch, TD_ALPHA, GAMMA)
        for tilings, curves in errors.items():
            curves.append(list(_tile_errors(tilings, batches)))
    return mc, td, {tilings: np.array(curves) for tilings, curves in errors.items()}


def _tile_errors(tilings: int, batches: list[Episodes]) -> Iterator[float]:
    features = CODINGS[tilings]
    w = np.zeros(features.d)
    yield np.sqrt(TASK.value_error(w, features))
    for batch in batches:
        gradient_mc.compiled(w, features, batch, TILE_ALPHA / tilings, GAMMA)
        yield np.sqrt(TASK.value_error(w, features))


def _values_panel(learned: Series) -> Panel:
    true = TASK.true_values[PLOTTED]
    truth = Series(say("true"), PLOTTED, true, "grey dashed", label_x=200, label_offset=(58, 14))
    return Panel(STATE_AXIS, Axis(say("value"), [-1, -0.5, 0, 0.5, 1]), [truth, learned])


def _monte_carlo(out: Sheet, w: Floats) -> None:
    steps = Series(say("mc"), *staircase(w, GROUP_WIDTH), label_x=750, label_offset=(-88, -12))
    shares = Series(maths(r"\mu"), PLOTTED, 100 * TASK.mu[PLOTTED], "violet", is_labelled=False)
    visits = Panel(STATE_AXIS, Axis(say("share"), [0, 0.5, 1, 1.5]), [shares])
    out.add("monte_carlo", Chart([_values_panel(steps), visits], say("mc_alt")))

    best = TASK.best_weights(GROUPS)
    plain_mean = TASK.true_values[1 : GROUP_WIDTH + 1].mean()
    out.values(groups=GROUPS.d, group_width=GROUP_WIDTH, episodes=RUNS * EPISODES_A_RUN)
    out.values(mc_alpha=MC_ALPHA, start_share=percent(TASK.mu[WALK.start], 1))
    out.values(first_best=fixed(best[0], 3), first_mean=fixed(plain_mean, 3))
    out.values(first_ratio=fixed(TASK.mu[GROUP_WIDTH] / TASK.mu[1], 1))
    out.claim("mc_nears_best", np.abs(w - best).max() < 0.03)
    out.claim("first_group_leans_in", plain_mean < best[0] < 0)


def _td(out: Sheet, w: Floats, mc: Floats) -> None:
    steps = Series(say("td"), *staircase(w, GROUP_WIDTH), label_x=750, label_offset=(20, 50))
    out.add("td", Chart([_values_panel(steps)], say("td_alt")))

    best, fixed_point = TASK.best_weights(GROUPS), TASK.td_fixed_point(GROUPS)
    for name, weights in (("mc", mc), ("best", best), ("td", w), ("fixed_point", fixed_point)):
        out.values(**{f"{name}_error": fixed(np.sqrt(TASK.value_error(weights, GROUPS)), 3)})
    out.values(td_alpha=TD_ALPHA)
    out.claim("td_is_flatter", w[0] > best[0] + 0.05 and w[-1] < best[-1] - 0.05)
    out.claim("td_nears_fixed_point", np.abs(w - fixed_point).max() < 0.03)


def _tilings(out: Sheet, errors: dict[int, Floats]) -> None:
    one, many = errors[1].mean(axis=0), errors[TILINGS].mean(axis=0)
    x = np.arange(0, EPISODES_A_RUN + 1, BATCH)
    series = [
        Series(say("one_tiling"), x, one, "violet dashed", label_x=4000, label_offset=(0, -13)),
        Series(say("tilings", count=TILINGS), x, many, label_x=4000, label_offset=(0, 14)),
    ]
    across = Axis(common("axis.episodes"), range(0, EPISODES_A_RUN + 1, 1000))
    panel = Panel(across, Axis(say("error"), [0, 0.1, 0.2, 0.3, 0.4], (0, 0.42)), series)
    out.add("tilings", Chart([panel], say("tilings_alt")))

    floor = np.sqrt(TASK.value_error(TASK.best_weights(CODINGS[1]), CODINGS[1]))
    out.values(runs=RUNS, run_episodes=EPISODES_A_RUN, tile_alpha=TILE_ALPHA)
    out.values(tile_width=TILE_WIDTH, tiling_count=TILINGS, shift=TILE_WIDTH / TILINGS)
    out.values(
        one_floor=fixed(floor, 3), one_error=fixed(one[-1], 3), many_error=fixed(many[-1], 3)
    )
    out.claim("same_early_pace", np.abs(one - many)[x <= 600].max() < 0.01)
    out.claim("tilings_pass_the_floor", many[-1] < floor < one[-1])
