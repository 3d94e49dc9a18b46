"""The large experiments in mazes: the book's Figures 8.2 and 8.4, and the cost of planning.

They share one module so that Dyna-Q is compiled once.
"""

from functools import partial
from typing import Any

import numpy as np

from gen.draw.axis import Axis
from gen.draw.canvas import Figure, polyline
from gen.draw.chart import Chart, Panel, Series
from gen.draw.numbers import fixed
from gen.draw.pictures.route_map import route_map
from gen.draw.text import common, phrases, setting
from gen.notes.planning._setting import EPSILON, GAMMA, GRID, KAPPA, SEED
from gen.notes.sheet import Sheet
from gen.rl.dyna import dyna_q
from gen.rl.experiments import CLEAR, control_runs, lead, standard_error
from gen.rl.experiments.planning_costs import (
    Cost,
    dyna_cost,
    episodes_until,
    sweeping_cost,
    sweeping_targets,
)
from gen.rl.grid import FLOOR, WALL, Grid
from gen.rl.machinery.arrays import Floats
from gen.rl.machinery.progress import Log, reward_so_far
from gen.rl.mdp import MDP
from gen.rl.routes import fewest_moves, mean_moves_at_random, rewards_on_the_way, shortest_route
from gen.rl.worlds.changes import Change, make_change, no_change
from gen.rl.worlds.mazes import blocking_mazes, enlarged

ALPHA, RUNS, EPISODE_COUNT = 0.1, 30, 50
SOME_STEPS, MANY_STEPS = 5, 50
GOOD = 25  # moves in an episode

BLOCKING_MAZES = blocking_mazes()
BLOCKING_ALPHA, BLOCKING_STEPS, BLOCKING_RUNS = 1.0, 10, 100
MOVED_AT, MOVE_COUNT = 1000, 3000

SWEEPING_ALPHA, SWEEPING_STEPS, THETA = 1.0, 5, 1e-4
SWEEPING_RUNS, SWEEPING_EPISODE_COUNT = 30, 40
SCALES = (1, 2, 3, 4)
SLACK = 2  # A route is good if it is at most this many times the shortest.
_PLANNER: dict[str, Any] = {
    "episode_count": SWEEPING_EPISODE_COUNT,
    "planning_steps": SWEEPING_STEPS,
    "alpha": SWEEPING_ALPHA,
    "gamma": GAMMA,
    "epsilon": EPSILON,
}

say = phrases("planning.race")


def run(out: Sheet) -> None:
    out.claim("only_goal_pays", GRID.goal_reward > 0 and rewards_on_the_way(GRID) == {0})
    out.claim("explores", EPSILON > 0)
    _planning_steps(out)
    _blocking(out)
    _sweeping(out)


def _dyna_logs(mdp: MDP, runs: int, change: Change, **settings: Any) -> list[Log]:
    learn = partial(dyna_q.compiled, gamma=GAMMA, epsilon=EPSILON, change=change, **settings)
    return [log for _, log in control_runs(learn, mdp, runs, np.random.default_rng(SEED))]


def _planning_steps(out: Sheet) -> None:
    ends = {"start": GRID.name(GRID.start), "goal": GRID.name(shortest_route(GRID)[-1])}
    alt = say("maze_alt", width=GRID.width, height=GRID.height, **ends)
    out.add("maze", Figure([route_map(GRID)], alt))
    out.values(shortest=fewest_moves(GRID), first_episode=fixed(mean_moves_at_random(GRID), 0))
    out.values(alpha=ALPHA, runs=RUNS, episodes=EPISODE_COUNT, good=GOOD)
    out.values(some=SOME_STEPS, many=MANY_STEPS)

    # name: planning steps, ink, and where the label stands
    agents = {
        "none": (0, "blue", 8, (30, -8)),
        "some": (SOME_STEPS, "violet dashed", 4, (24, -6)),
        "many": (MANY_STEPS, "green", 3, (16, 15)),
    }
    learn = partial(_dyna_logs, GRID.mdp, RUNS, no_change(GRID.mdp), episode_count=EPISODE_COUNT)
    series, needed, x = [], [], np.arange(2, EPISODE_COUNT + 1)
    for name, (n, ink, label_x, offset) in agents.items():
        steps = np.array([log.steps for log in learn(planning_steps=n, alpha=ALPHA)])
        mean, error = steps.mean(axis=0), standard_error(steps)
        series.append(Series(setting("n", n), x, mean[1:], ink, error[1:], label_x, offset))
        out.claim(f"{name}_gets_there", mean.min() <= GOOD)
        out.values(**{f"ready_{name}": episodes_until(mean, GOOD)})
        needed.append([episodes_until(run, GOOD) for run in steps])

    none, some, many = needed
    out.claim("planning_saves_episodes", min(lead(none, some), lead(some, many)) > CLEAR)
    across = Axis(common("axis.episodes"), [2, 10, 20, 30, 40, 50])
    up = Axis(say("moves_per_episode"), [10, 30, 100, 300, 1000], is_log=True)
    out.add("steps", Chart([Panel(across, up, series)], say("steps_alt")))


def _blocking(out: Sheet) -> None:
    before, after = BLOCKING_MAZES
    out.claim("gap_moves_left", (_gaps(before), _gaps(after)) == ([before.width - 1], [0]))
    maps = [
        route_map(grid, say(name, moves=fewest_moves(grid)))
        for name, grid in (("before", before), ("after", after))
    ]
    out.add("mazes", Figure(maps, say("mazes_alt")))

    change = make_change(before.mdp, after.mdp, at=MOVED_AT, stop=MOVE_COUNT)
    learn = partial(_dyna_logs, before.mdp, BLOCKING_RUNS, change, episode_count=MOVE_COUNT)
    late = (MOVE_COUNT - MOVED_AT) // 2
    x, brief = np.linspace(0, MOVE_COUNT, 121).round().astype(np.int64), min(MOVED_AT, late) // 5
    series, logs = [], []
    for name, kappa, ink in (("plain", 0.0, "blue"), ("plus", KAPPA, "violet dashed")):
        logs.append(learn(planning_steps=BLOCKING_STEPS, alpha=BLOCKING_ALPHA, kappa=kappa))
        rewards = np.array([reward_so_far(log, x) for log in logs[-1]])
        series.append(Series(say(name), x, rewards.mean(axis=0), ink, standard_error(rewards)))

    def earned(start: int, stop: int) -> Floats:
        """Between two moves, by method and run."""
        times = np.array([start, stop])
        return np.diff([[reward_so_far(log, times) for log in runs] for runs in logs])[:, :, 0]

    just_before, just_after = earned(MOVED_AT - brief, MOVED_AT), earned(MOVED_AT, MOVED_AT + brief)
    early, since, totals = earned(0, MOVED_AT), earned(MOVED_AT, MOVE_COUNT), earned(0, MOVE_COUNT)
    stuck = (earned(MOVE_COUNT - late, MOVE_COUNT) == 0).sum(axis=1)
    out.claim("both_stall", min(map(lead, just_before / 4, just_after)) > CLEAR)
    out.claim("plus_recovers", lead(since[1], since[0]) > CLEAR)
    out.claim("plus_leads_early", lead(early[1], early[0]) > CLEAR)
    out.claim("plain_runs_differ", 0 < stuck[0] < BLOCKING_RUNS)
    out.values(
        blocking_alpha=BLOCKING_ALPHA, blocking_n=BLOCKING_STEPS, blocking_runs=BLOCKING_RUNS
    )
    out.values(moved_at=MOVED_AT, step_count=MOVE_COUNT, late=late)
    out.values(total_plain=fixed(totals[0].mean(), 0), total_plus=fixed(totals[1].mean(), 0))
    out.values(stuck_plain=stuck[0], stuck_plus=stuck[1])

    across = Axis(say("moves"), [0, 1000, 2000, 3000])
    panel = Panel(across, Axis(say("reward"), [0, 50, 100, 150]), series, right=66)
    foot, head = (panel.point(MOVED_AT, y) for y in panel.y.span)
    panel.path(polyline([foot, head]), "rule dashed")
    panel.label((head[0] + 6, head[1] + 12), say("wall_moves"), "small muted left")
    out.add("rewards", Chart([panel], say("rewards_alt")))


def _gaps(grid: Grid) -> list[int]:
    """The columns that are open in the rows that have walls."""
    rows = {s // grid.width for s in grid.cells(WALL)}
    return [s % grid.width for s in grid.cells(FLOOR) if s // grid.width in rows]


def _sweeping(out: Sheet) -> None:
    out.claim("enlarges_the_original", min(SCALES) == 1 < max(SCALES))
    grids = [enlarged(GRID, scale) for scale in sorted(set(SCALES))]
    # Each is indexed by method, maze and run.
    episodes, updates, moves = np.transpose([_costs(grid) for grid in grids], (3, 2, 0, 1))
    out.claim("all_find_a_route", episodes.max() <= SWEEPING_EPISODE_COUNT)

    sizes, panels = [int((~grid.mdp.terminal).sum()) for grid in grids], []
    across = Axis(say("cells"), sizes, (sizes[0] * 0.85, sizes[-1] * 1.15), is_log=True)
    middle = (sizes[0] * sizes[-1]) ** 0.5
    for name, (plain, swept), up in (
        ("updates", updates, Axis(say("updates"), [0.1, 1, 10, 100], is_log=True)),
        ("moves", moves, Axis(say("moves_in_all"), [0.01, 0.1, 1, 10], (0.01, 20), is_log=True)),
    ):
        upper, lower = plain.mean(axis=1) / 1000, swept.mean(axis=1) / 1000
        series = [
            Series(say("plain"), sizes, upper, "blue", None, middle, (-22, -14)),
            Series(say("sweeping"), sizes, lower, "violet dashed", None, middle, (50, 18)),
        ]
        panels.append(Panel(across, up, series, height=240))
        out.claim(f"far_fewer_{name}", min(map(lead, plain, 2 * swept)) > CLEAR)
        first_ratio = upper[0] / lower[0]
        out.claim(f"gap_in_{name}_grows", lead(plain[-1], first_ratio * swept[-1]) > CLEAR)
    out.add("costs", Chart(panels, say("costs_alt")))

    plain, swept = updates.mean(axis=2)
    out.values(sweeping_alpha=SWEEPING_ALPHA, sweeping_n=SWEEPING_STEPS, theta=THETA)
    out.values(sweeping_runs=SWEEPING_RUNS, slack=SLACK, scale=max(SCALES))
    saving = plain / swept
    out.values(least_saving=fixed(saving[0], 0), most_saving=fixed(saving[-1], 0))
    task = GRID.mdp, SLACK * fewest_moves(GRID), np.random.default_rng(SEED)
    targets = [sweeping_targets(*task, theta=THETA, **_PLANNER) for _ in range(SWEEPING_RUNS)]
    out.values(saving_in_targets=fixed(plain[0] / np.mean(targets), 1))


def _costs(grid: Grid) -> list[tuple[Cost, Cost]]:
    """By run and method."""
    task = grid.mdp, SLACK * fewest_moves(grid), np.random.default_rng(SEED)
    return [
        (dyna_cost(*task, **_PLANNER), sweeping_cost(*task, theta=THETA, **_PLANNER))
        for _ in range(SWEEPING_RUNS)
    ]
