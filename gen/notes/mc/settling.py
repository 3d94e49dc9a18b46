"""The kitchen's estimate over many trips: how it settles, and how it follows a change of policy."""

import numpy as np
from numpy.random import Generator

from gen.draw.chart import Chart
from gen.draw.charts.monte_carlo import change_panel, funnel_panel
from gen.draw.numbers import fixed
from gen.draw.text import phrases
from gen.notes.house import LUCKY_TRIPS, WANDERING, value_of
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.sheet import Sheet
from gen.rl.episodes import Episodes, in_turn, sample
from gen.rl.exact import return_variances, state_values
from gen.rl.experiments import CLEAR, lead
from gen.rl.machinery.arrays import Floats
from gen.rl.monte_carlo import constant_alpha_mc, mc_prediction
from gen.rl.policies import random_policy
from gen.rl.worlds import KITCHEN, drive_home

SEED = 0
TRIP_COUNT, OTHER_ROBOTS = 1000, 3
ALPHA, TRIPS_BEFORE, TRIPS_AFTER = 0.05, 100, 100
RUNS = 30  # behind the claims about the change; the chart shows the first
WANDER, DRIVE = random_policy(WANDERING), drive_home(WANDERING)

say = phrases("mc.settling")


def run(out: Sheet) -> None:
    _add_funnel(out, np.random.default_rng(SEED))
    _add_change(out, np.random.default_rng(SEED))


def _add_funnel(out: Sheet, rng: Generator) -> None:
    later = sample(WANDERING, WANDER, TRIP_COUNT - LUCKY_TRIPS.total, rng)
    ours = in_turn(WANDERING, LUCKY_TRIPS, later)
    others = [sample(WANDERING, WANDER, TRIP_COUNT, rng) for _ in range(OTHER_ROBOTS)]
    sigma = np.sqrt(return_variances(WANDERING, WANDER, GAMMA)[KITCHEN])
    true = state_values(WANDERING, WANDER, GAMMA)[KITCHEN]

    our_curve, *other_curves = map(_averages, (ours, *others))
    panel = funnel_panel(our_curve, other_curves, true, sigma, value_of(KITCHEN), say)
    out.add("funnel", Chart([panel], say("funnel_alt")))
    out.values(trips=TRIP_COUNT, others=OTHER_ROBOTS, sigma=fixed(sigma, 1))
    out.values(final=fixed(our_curve[-1]))
    out.claim("sigma_rivals_the_value", 2 / 3 * abs(true) < sigma < abs(true))


def _add_change(out: Sheet, rng: Generator) -> None:
    means, constants = np.stack([_through_a_change(rng) for _ in range(RUNS)], axis=1)
    mean, constant = means[0], constants[0]
    old, new = (state_values(WANDERING, policy, GAMMA)[KITCHEN] for policy in (WANDER, DRIVE))
    true = np.repeat([old, new], [TRIPS_BEFORE, TRIPS_AFTER])

    panel = change_panel(true, mean, constant, ALPHA, value_of(KITCHEN), say)
    out.add("change", Chart([panel], say("change_alt")))
    out.values(before=TRIPS_BEFORE, after=TRIPS_AFTER, new_value=new)
    out.values(mean_ends=fixed(mean[-1]), constant_ends=fixed(constant[-1]))
    out.claim("mean_is_steadier", lead(_jitter(constants), _jitter(means)) > CLEAR)
    out.claim("constant_follows", lead(abs(new - old) / 10, abs(constants[:, -1] - new)) > CLEAR)
    out.claim("mean_lags", lead(abs(means[:, -1] - new), abs(means[:, -1] - old)) > CLEAR)


def _through_a_change(rng: Generator) -> Floats:
    """The kitchen's average, and its estimate with a constant step size, after each trip."""
    before = sample(WANDERING, WANDER, TRIPS_BEFORE, rng)
    trips = in_turn(WANDERING, before, sample(WANDERING, DRIVE, TRIPS_AFTER, rng))
    constant = constant_alpha_mc(WANDERING.state_table(), trips, ALPHA, GAMMA)
    return np.array([_averages(trips, first_visit=False), constant[:, KITCHEN]])


def _jitter(by_run: Floats) -> Floats:
    """How far a trip moves the estimate, in the later half of the trips before the change."""
    steps = np.diff(by_run, prepend=0)[:, TRIPS_BEFORE // 2 : TRIPS_BEFORE]
    return np.asarray(np.abs(steps).mean(axis=1))


def _averages(trips: Episodes, first_visit: bool = True) -> Floats:
    return mc_prediction(WANDERING.state_table(), trips, GAMMA, first_visit)[:, KITCHEN]
