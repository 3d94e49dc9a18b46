"""The two long experiments, together because they share one compiled loop."""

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
from gen.rl.importance_sampling import importance_sampling, new_averages
from gen.rl.worlds import KITCHEN

SEED = 0
HOUSE_RUNS, HOUSE_EPISODES = 1000, 100
ONE_STATE_RUNS, ONE_STATE_EPISODES = 10, 1_000_000
BATCH = 20_000  # episodes held in memory at once
POINTS_PER_DECADE = 12

say = phrases("offpolicy.experiments")


def run(out: Sheet) -> None:
    _errors_in_the_house(out)
    _infinite_variance(out)


def _log_spaced(last: int) -> Ints:
    points = np.geomspace(1, last, 1 + round(POINTS_PER_DECADE * np.log10(last)))
    return np.unique(points.round().astype(np.int64))


def _errors_in_the_house(out: Sheet) -> None:
    rng, x = np.random.default_rng(SEED), _log_spaced(HOUSE_EPISODES)
    estimates = np.array([_house_run(rng)[:, x - 1] for _ in range(HOUSE_RUNS)])
    errors = estimates - kitchen_value(DISTRACTED, WANDERING_GAMMA)
    ordinary, weighted = np.square(errors).mean(axis=0)

    series = [
        Series(say("ordinary"), x, ordinary, "violet", label_x=20, label_offset=(28, -12)),
        Series(say("weighted"), x, weighted, "amber thick", label_x=20, label_offset=(-34, 14)),
    ]
    across = Axis(say("episodes"), [1, 10, HOUSE_EPISODES], is_log=True)
    up = Axis(say("squared_error"), [0.01, 0.1, 1, 10, 100], is_log=True)
    out.add("errors", Chart([Panel(across, up, series)], say("errors_alt")))
    out.values(house_runs=HOUSE_RUNS, house_episodes=HOUSE_EPISODES)
    out.values(ordinary_error=fixed(ordinary[-1], 3), weighted_error=fixed(weighted[-1], 3))
    (behind,) = np.nonzero(weighted >= ordinary)
    out.values(crossing=x[behind[-1] + 1])
    out.claim("weighted_starts_worse", behind.tolist() == list(range(len(behind))))
    out.claim("weighted_ends_better", weighted[-1] < ordinary[-1])


def _house_run(rng: Generator) -> Floats:
    """The ordinary and the weighted estimate of the kitchen, after each episode."""
    episodes = sample.compiled(WANDERING, WANDER, HOUSE_EPISODES, rng)
    histories = importance_sampling.compiled(
        new_averages(WANDERING), episodes, DISTRACTED, WANDER, WANDERING_GAMMA
    )
    return np.array(histories)[:, :, KITCHEN]


def _infinite_variance(out: Sheet) -> None:
    rng, x = np.random.default_rng(SEED), _log_spaced(ONE_STATE_EPISODES)
    runs = np.array([_one_state_run(x, rng) for _ in range(ONE_STATE_RUNS)])
    ordinary, weighted = runs[:, 0], runs[:, 1]

    series = [
        Series(say("run", number=k + 1), x, curve, "violet thin", is_labelled=False)
        for k, curve in enumerate(ordinary)
    ]
    series.append(Series(say("true"), x[[0, -1]], [one.TRUE_VALUE] * 2, "grey dashed"))
    ticks = [1, 100, 10_000, ONE_STATE_EPISODES]
    across, up = (
        Axis(say("episodes"), ticks, is_log=True),
        Axis(say("estimate"), [0, 1, 2, 3], crops="above"),
    )
    panel = Panel(across, up, series, right=68, title=say("ordinary_title"))
    out.add("runs", Chart([panel], say("runs_alt")))

    last = ordinary[:, -1]
    out.values(runs=ONE_STATE_RUNS, episodes=ONE_STATE_EPISODES)
    out.values(lowest=fixed(last.min()), highest=fixed(last.max()))
    out.values(below=int((last < one.TRUE_VALUE).sum()))
    out.claim("most_end_low", np.median(last) < one.TRUE_VALUE - 0.05)
    out.claim("some_leave_the_frame", ordinary.max() > up.span[1])
    is_exact = np.isin(weighted, (0, one.TRUE_VALUE)).all()
    out.claim("weighted_is_exact", is_exact and (weighted[:, -1] == one.TRUE_VALUE).all())

    rare = next(k for k in count(1) if ONE_STATE_EPISODES * _chance_of_winning_after(k) < 1)
    out.values(rare=rare, rare_share=percent(one.STAY.probability**rare))


def _one_state_run(x: Ints, rng: Generator) -> Floats:
    """The ordinary and the weighted estimate, after each number of episodes in `x`."""
    averages, kept = new_averages(one.WORLD), []
    for done in range(0, ONE_STATE_EPISODES, BATCH):
        episodes = sample.compiled(one.WORLD, one.COIN_TOSS, BATCH, rng)
        histories = importance_sampling.compiled(
            averages, episodes, one.ALWAYS_LEFT, one.COIN_TOSS, one.GAMMA
        )
        rows = x[(done < x) & (x <= done + BATCH)] - done - 1
        kept.append([history[rows, one.STATE] for history in histories])
    return np.concatenate(kept, axis=1)


def _chance_of_winning_after(moves: int) -> float:
    """The chances of all the longer wins, which form a geometric series."""
    first, second = (one.chance_of_winning_in(moves + k) for k in (1, 2))
    return first / (1 - second / first)
