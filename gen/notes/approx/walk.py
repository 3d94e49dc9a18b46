"""The book's 1,000-state walk: Figures 9.1, 9.2 (left) and 9.10."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gen.draw.axis import Axis
from gen.draw.canvas import Point
from gen.draw.chart import Chart, Panel, Series
from gen.draw.numbers import fixed, percent, read, signed
from gen.draw.text import Phrase, common, maths, phrases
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
from gen.rl.experiments import CLEAR, lead
from gen.rl.features import Features, aggregation, tile_coding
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
_CODINGS = {tilings: tile_coding(SIZE, TILE_WIDTH, tilings) for tilings in (1, TILINGS)}
_MEASURED_AT = [*range(0, EPISODES_A_RUN, BATCH), EPISODES_A_RUN]
_TOGETHER = 0.2  # Curves go together while their gap is less than this share of their fall.

say = phrases("approx.walk")
_STATE_AXIS = Axis(say("state"), [1, *(SIZE * k // 4 for k in range(1, 5))], (0.5, SIZE + 0.5))
# A hundred states draw the curves well enough, if the spike at the start is kept whole.
_PLOTTED = np.union1d(np.arange(SIZE, 0, -max(1, SIZE // 100)), [1, *WALK.start + np.arange(-1, 2)])


def run(out: Sheet) -> None:
    out.claim("equal_groups", SIZE % GROUP_WIDTH == 0)
    out.claim("even_shift", TILE_WIDTH % TILINGS == 0)
    out.claim("values_rise", LEFT_REWARD < RIGHT_REWARD)
    out.values(size=SIZE, reach=REACH, start=WALK.start, gamma=GAMMA)
    out.values(left=signed(LEFT_REWARD), right=signed(RIGHT_REWARD))
    mc, td, errors = _learn()
    _monte_carlo(out, mc)
    _td(out, td)
    _tilings(out, errors)


def _learn() -> tuple[Floats, Floats, dict[int, Floats]]:
    """The group weights of each method, and each tile coding's RMS error by run and batch.

    Sampling costs more than learning, so all learn from one stream of episodes. The tile codings
    start afresh in each run, while the groups go on through all of them.
    """
    rng = np.random.default_rng(SEED)
    mc, td = np.zeros(GROUPS.d), np.zeros(GROUPS.d)
    errors: dict[int, list[list[float]]] = {tilings: [] for tilings in _CODINGS}
    for _ in range(RUNS):
        batches = [sample.compiled(WALK, POLICY, n, rng) for n in np.diff(_MEASURED_AT).tolist()]
        for batch in batches:
            gradient_mc.compiled(mc, GROUPS, batch, MC_ALPHA, GAMMA)
            semi_gradient_td.compiled(td, GROUPS, batch, TD_ALPHA, GAMMA)
        for tilings, curves in errors.items():
            curves.append(list(_tile_errors(tilings, batches)))
    return mc, td, {tilings: np.array(curves) for tilings, curves in errors.items()}


def _tile_errors(tilings: int, batches: list[Episodes]) -> Iterator[float]:
    features = _CODINGS[tilings]
    w = np.zeros(features.d)
    yield _rms_error(w, features)
    for batch in batches:
        gradient_mc.compiled(w, features, batch, TILE_ALPHA / tilings, GAMMA)
        yield _rms_error(w, features)


def _rms_error(w: Floats, features: Features = GROUPS) -> float:
    return float(np.sqrt(TASK.value_error(w, features)))


def _values_panel(label: Phrase, w: Floats, label_offset: Point) -> Panel:
    true = TASK.true_values[_PLOTTED]
    series = [
        Series(say("true"), _PLOTTED, true, "grey dashed", label_x=SIZE / 5, label_offset=(58, 14)),
        Series(label, *staircase(w, GROUP_WIDTH), label_x=0.75 * SIZE, label_offset=label_offset),
    ]
    return Panel(_STATE_AXIS, Axis(say("value"), [-1, -0.5, 0, 0.5, 1]), series)


def _alt(key: str, w: Floats) -> Phrase:
    """A staircase comes from one run, so its description gives numbers and no verdict."""
    best = TASK.best_weights(GROUPS)
    ends = {"first": w[0], "last": w[-1], "best_first": best[0], "best_last": best[-1]}
    return say(key, **{name: fixed(height) for name, height in ends.items()})


def _monte_carlo(out: Sheet, w: Floats) -> None:
    mu, true = TASK.mu, TASK.true_values[1:-1]
    shares = Series(maths(r"\mu"), _PLOTTED, 100 * mu[_PLOTTED], "violet", is_labelled=False)
    visits = Panel(_STATE_AXIS, Axis(say("share"), [0, 0.5, 1, 1.5]), [shares])
    values = _values_panel(say("mc"), w, (-88, -12))
    out.add("monte_carlo", Chart([values, visits], _alt("mc_alt", w)))
    out.claim("values_are_straight", np.corrcoef(np.arange(SIZE), true)[0, 1] > 0.99)
    out.claim("start_is_the_peak", mu.argmax() == WALK.start)
    out.claim("visits_thin_out", mu[1] < mu[WALK.start - 1] and mu[SIZE] < mu[WALK.start + 1])

    best = TASK.best_weights(GROUPS)
    first_best, first_mean = fixed(best[0], 3), fixed(true[:GROUP_WIDTH].mean(), 3)
    out.values(groups=GROUPS.d, group_width=GROUP_WIDTH, episodes=RUNS * EPISODES_A_RUN)
    out.values(mc_alpha=MC_ALPHA, start_share=percent(mu[WALK.start], 1))
    out.values(mc_error=fixed(_rms_error(w), 3), best_error=fixed(_rms_error(best), 3))
    out.values(first_best=first_best, first_mean=first_mean)
    out.values(first_ratio=fixed(mu[GROUP_WIDTH] / mu[1], 1))
    out.claim("first_group_leans_in", read(first_best) > read(first_mean))


def _td(out: Sheet, w: Floats) -> None:
    out.add("td", Chart([_values_panel(say("td"), w, (20, 50))], _alt("td_alt", w)))

    best, fixed_point = TASK.best_weights(GROUPS), TASK.td_fixed_point(GROUPS)
    error = fixed(_rms_error(fixed_point), 3)
    out.values(td_alpha=TD_ALPHA, td_error=fixed(_rms_error(w), 3), fixed_point_error=error)
    out.claim("fixed_point_is_worse", read(error) > round(_rms_error(best), 3))
    out.claim("fixed_point_is_flatter", np.ptp(fixed_point) < np.ptp(best))


def _tilings(out: Sheet, errors: dict[int, Floats]) -> None:
    one, many = errors[1], errors[TILINGS]
    curve = partial(Series, x=_MEASURED_AT, label_x=0.8 * EPISODES_A_RUN)
    series = [
        curve(say("one_tiling"), y=one.mean(axis=0), ink="violet dashed", label_offset=(0, -13)),
        curve(say("tilings", count=TILINGS), y=many.mean(axis=0), label_offset=(0, 14)),
    ]
    up = Axis(say("error"), [0, 0.1, 0.2, 0.3, 0.4], (0, 0.42))
    panel = Panel(Axis(common("axis.episodes"), [0]), up, series)
    out.add("tilings", Chart([panel], say("tilings_alt", count=TILINGS)))

    floor = _rms_error(TASK.best_weights(_CODINGS[1]), _CODINGS[1])
    out.values(runs=RUNS, run_episodes=EPISODES_A_RUN, tile_alpha=TILE_ALPHA)
    out.values(tile_width=TILE_WIDTH, tiling_count=TILINGS, shift=TILE_WIDTH / TILINGS)
    out.values(one_floor=fixed(floor, 3), many_error=fixed(many[:, -1].mean(), 3))
    fall, gap = one[:, 0] - one[:, 1], abs(one[:, 1] - many[:, 1])
    out.claim("same_early_pace", lead(_TOGETHER * fall, gap) > CLEAR)
    out.claim("tilings_pass_the_floor", lead(floor, many[:, -1]) > CLEAR)
