"""The exact bias and variance of both estimates of the drive home, over all possible samples."""

import math

import numpy as np

from gen.draw.numbers import fixed, percent
from gen.draw.table import Table
from gen.draw.text import Content, phrases
from gen.notes.house import WANDERING
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.offpolicy import _robot as robot
from gen.notes.offpolicy._robot import DIRECT_CHANCE, DRIVE, WANDER
from gen.notes.sheet import Sheet
from gen.rl.importance_sampling import importance_sampling, new_averages
from gen.rl.worlds import KITCHEN

EPISODE_COUNTS = (1, 4, 16)

say = phrases("offpolicy.bias")


def run(out: Sheet) -> None:
    true = robot.kitchen_value(DRIVE, GAMMA)
    rows: list[list[Content]] = []
    biases, variances = [], []
    for count in EPISODE_COUNTS:
        # Every trip that turns back has a ratio of 0, so only the number of direct ones matters.
        estimates = np.array([_estimates(direct, count) for direct in range(count + 1)])
        chances = [_chance(direct, count) for direct in range(count + 1)]
        mean = np.average(estimates, axis=0, weights=chances)
        biases.append(mean - true)
        variances.append(np.average(np.square(estimates - mean), axis=0, weights=chances))
        for k, method in enumerate(("ordinary", "weighted")):
            rows.append([count, say(method), fixed(biases[-1][k]), fixed(variances[-1][k])])

    out.add("exact", Table([say(key) for key in ("trips", "method", "bias", "variance")], rows))
    out.values(direct=percent(DIRECT_CHANCE))
    ordinary_bias, weighted_bias = np.transpose(biases)
    out.claim("ordinary_is_unbiased", np.allclose(ordinary_bias, 0))
    out.claim("weighted_bias_fades", (weighted_bias > 0).all() and max(np.diff(weighted_bias)) < 0)
    out.claim("weighted_varies_less", all(weighted < ordinary for ordinary, weighted in variances))


def _estimates(direct: int, count: int) -> tuple[float, float]:
    routes = [robot.DIRECT] * direct + [robot.BACK_FROM_HALLWAY] * (count - direct)
    averages = new_averages(WANDERING)
    importance_sampling(averages, robot.trips(*routes), DRIVE, WANDER, GAMMA)
    return averages.ordinary[KITCHEN], averages.weighted[KITCHEN]


def _chance(direct: int, count: int) -> float:
    one_order = DIRECT_CHANCE**direct * (1 - DIRECT_CHANCE) ** (count - direct)
    return float(math.comb(count, direct) * one_order)
