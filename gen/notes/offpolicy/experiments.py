"""The two long experiments, together because they share one compiled loop."""

import math
from itertools import count

import numpy as np
from numpy.random import Generator

from gen.draw.axis import Axis
from gen.draw.chart import Chart, Panel, Series
from gen.draw.numbers import fixed, percent
from gen.draw.text import phrases
from gen.notes.house import WANDERING, WANDERING_GAMMA
from gen.notes.offpolicy import _one_state as one
from gen.notes.offpolicy._robot import DISTRACTED, WANDER, kitchen_value
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats, Ints
from gen.rl.episodes import sample
from gen.rl.experiments import CLEAR, lead
from gen.rl.importance_sampling import importance_sampling, new_averages
from gen.rl.worlds import KITCHEN

SEED = 0
HOUSE_RUNS, HOUSE_EPISODES = 1000, 100
ONE_STATE_RUNS, ONE_STATE_EPISODES = 10, 1_000_000

_BATCH = 20_000  # episodes held in memory at once
_POINTS_PER_DECADE = 12
_IMAGINED_RUNS = 1000

say = phrases("offpolicy.experiments")


def run(out: Sheet) -> None:
    _errors_in_the_house(out)
    _infinite_variance(out)


def _log_spaced(last: int) -> Ints:
    points = np.geomspace(1, last, 1 + round(_POINTS_PER_DECADE * np.log10(last)))
    return np.unique(points.round().astype(np.int64))


def _episode_axis(last: int, stride: int) -> Axis:
    """Ticks at the powers of `stride`, as far as they leave room for one at the end."""
    powers = range(max(1, round(math.log(last, stride))))
    return Axis(say("episodes"), [*(stride**k for k in powers), last], is_log=True)


def _errors_in_the_house(out: Sheet) -> None:
    rng, x = np.random.default_rng(SEED), _log_spaced(HOUSE_EPISODES)
    estimates = np.array([_house_run(rng) for _ in range(HOUSE_RUNS)])
    errors = np.square(estimates - kitchen_value(DISTRACTED, WANDERING_GAMMA))
    ordinary_by_run, weighted_by_run = errors[:, 0], errors[:, 1]
    out.claim("weighted_starts_worse", lead(weighted_by_run[:, 0], ordinary_by_run[:, 0]) > CLEAR)
    out.claim("weighted_ends_better", lead(ordinary_by_run[:, -1], weighted_by_run[:, -1]) > CLEAR)

    ordinary, weighted = errors.mean(axis=0)
    last_behind = np.flatnonzero(weighted >= ordinary)[-1] + 1  # Episodes count from 1.
    out.values(house_runs=HOUSE_RUNS, house_episodes=HOUSE_EPISODES, crossing=last_behind + 1)
    out.values(ordinary_error=fixed(ordinary[-1], 3), weighted_error=fixed(weighted[-1], 3))

    at = HOUSE_EPISODES / 5
    series = [
        Series(say("ordinary"), x, ordinary[x - 1], "violet", label_x=at, label_offset=(28, -12)),
        Series(
            say("weighted"), x, weighted[x - 1], "amber thick", label_x=at, label_offset=(-34, 14)
        ),
    ]
    up = Axis(say("squared_error"), [0.01, 0.1, 1, 10, 100], is_log=True)
    panel = Panel(_episode_axis(HOUSE_EPISODES, 10), up, series)
    out.add("errors", Chart([panel], say("errors_alt", crossing=last_behind + 1)))


def _house_run(rng: Generator) -> Floats:
    """The ordinary and the weighted estimate of the kitchen, after each episode."""
    episodes = sample.compiled(WANDERING, WANDER, HOUSE_EPISODES, rng)
    histories = importance_sampling.compiled(
        new_averages(WANDERING), episodes, DISTRACTED, WANDER, WANDERING_GAMMA
    )
    return np.array(histories)[:, :, KITCHEN]


def _infinite_variance(out: Sheet) -> None:
    rng, x, true = np.random.default_rng(SEED), _log_spaced(ONE_STATE_EPISODES), one.TRUE_VALUE
    out.claim("several_runs", ONE_STATE_RUNS > 1)
    rare = next(k for k in count(1) if ONE_STATE_EPISODES * _chance_of_winning_after(k) < 1)
    share = (one.GAMMA * one.STAY.probability) ** rare
    out.values(rare=rare, rare_share=percent(share))
    out.claim("rare_episodes_matter", share > 0.05)
    out.claim("most_end_low", lead(_imagined_endings(3 * rare) < true, 0.5) > CLEAR)

    runs = np.array([_one_state_run(x, rng) for _ in range(ONE_STATE_RUNS)])
    ordinary, weighted = runs[:, 0], runs[:, 1]
    last, below = ordinary[:, -1], (ordinary[:, -1] < true).sum()
    out.values(runs=ONE_STATE_RUNS, episodes=ONE_STATE_EPISODES, below=below)
    out.values(lowest=fixed(last.min()), highest=fixed(last.max()))
    out.claim("weighted_is_exact", np.allclose(weighted[ordinary != 0], true))

    series = [
        Series(say("run", number=k + 1), x, curve, "violet thin", is_labelled=False)
        for k, curve in enumerate(ordinary)
    ]
    series.append(Series(say("true"), x[[0, -1]], [true] * 2, "grey dashed"))
    across = _episode_axis(ONE_STATE_EPISODES, 100)
    up = Axis(say("estimate"), [k * true for k in range(4)], crops="above")
    panel = Panel(across, up, series, right=68, title=say("ordinary_title"))
    out.add("runs", Chart([panel], say("runs_alt", runs=ONE_STATE_RUNS, below=below)))


def _imagined_endings(longest: int) -> Floats:
    """Where the ordinary estimate ends in far more runs than could be played out.

    It depends only on how many wins of each length a run has, so those counts are drawn directly.
    """
    lengths = range(1, longest + 1)
    chances = [one.chance_of_winning_in(moves) for moves in lengths]
    rng = np.random.default_rng(SEED)
    wins = rng.multinomial(ONE_STATE_EPISODES, [*chances, 1 - sum(chances)], _IMAGINED_RUNS)[:, :-1]
    endings: Floats = wins @ [one.scaled_return(moves) for moves in lengths] / ONE_STATE_EPISODES
    return endings


def _one_state_run(x: Ints, rng: Generator) -> Floats:
    """The ordinary and the weighted estimate, after each number of episodes in `x`."""
    averages, kept = new_averages(one.WORLD), []
    for done in range(0, ONE_STATE_EPISODES, _BATCH):
        episodes = sample.compiled(one.WORLD, one.COIN_TOSS, _BATCH, rng)
        histories = importance_sampling.compiled(
            averages, episodes, one.ALWAYS_LEFT, one.COIN_TOSS, one.GAMMA
        )
        rows = x[(done < x) & (x <= done + _BATCH)] - done - 1
        kept.append([history[rows, one.STATE] for history in histories])
    return np.concatenate(kept, axis=1)


def _chance_of_winning_after(moves: int) -> float:
    """The chances of all the longer wins, which form a geometric series."""
    return one.chance_of_winning_in(moves + 1) / (1 - one.LEFT_CHANCE * one.STAY.probability)
