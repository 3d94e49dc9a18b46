"""Planners compared in mazes."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gen.draw.axis import Axis
from gen.draw.canvas import polyline
from gen.draw.chart import Panel, Series
from gen.draw.text import Say, common, setting
from gen.rl.experiments import standard_error
from gen.rl.machinery.arrays import Floats, Ints
from gen.rl.machinery.progress import Log, reward_so_far


def moves_panel(planning_steps: Sequence[int], moves: Sequence[Ints], say: Say) -> Panel:
    """`moves` is by agent, run and episode. The first episode is alike for all, and left out."""
    looks = (("blue", 8, (30, -8)), ("violet dashed", 4, (24, -6)), ("green", 3, (16, 15)))
    x, series = np.arange(2, moves[0].shape[1] + 1), []
    for n, by_run, (ink, label_x, offset) in zip(planning_steps, moves, looks, strict=True):
        mean, error = by_run.mean(axis=0), standard_error(by_run)
        series.append(Series(setting("n", n), x, mean[1:], ink, error[1:], label_x, offset))
    across = Axis(common("axis.episodes"), [2, 10, 20, 30, 40, 50])
    return Panel(
        across, Axis(say("moves_per_episode"), [10, 30, 100, 300, 1000], is_log=True), series
    )


def rewards_panel(logs: Sequence[Sequence[Log]], moved_at: int, move_count: int, say: Say) -> Panel:
    """The reward so far of Dyna-Q's runs and Dyna-Q+'s, with a line where the wall moves."""
    x, series = np.linspace(0, move_count, 121).round().astype(np.int64), []
    for runs, name, ink in zip(logs, ("plain", "plus"), ("blue", "violet dashed"), strict=True):
        rewards = np.array([reward_so_far(log, x) for log in runs])
        series.append(Series(say(name), x, rewards.mean(axis=0), ink, standard_error(rewards)))
    across = Axis(say("moves"), [0, 1000, 2000, 3000])
    panel = Panel(across, Axis(say("reward"), [0, 50, 100, 150]), series, right=66)
    foot, head = (panel.point(moved_at, y) for y in panel.y.span)
    panel.path(polyline([foot, head]), "rule dashed")
    panel.label((head[0] + 6, head[1] + 12), say("wall_moves"), "small muted left")
    return panel


def cost_panels(sizes: Sequence[int], updates: Floats, moves: Floats, say: Say) -> list[Panel]:
    """Each cost is by method, maze and run, and is drawn in thousands."""
    across = Axis(say("cells"), sizes, (sizes[0] * 0.85, sizes[-1] * 1.15), is_log=True)
    curve = partial(Series, x=sizes, label_x=(sizes[0] * sizes[-1]) ** 0.5)

    def panel(costs: Floats, up: Axis) -> Panel:
        plain, swept = costs.mean(axis=2) / 1000
        series = [
            curve(say("plain"), y=plain, label_offset=(-22, -14)),
            curve(say("sweeping"), y=swept, ink="violet dashed", label_offset=(50, 18)),
        ]
        return Panel(across, up, series, height=240)

    return [
        panel(updates, Axis(say("updates"), [0.1, 1, 10, 100], is_log=True)),
        panel(moves, Axis(say("moves_in_all"), [0.01, 0.1, 1, 10], (0.01, 20), is_log=True)),
    ]
