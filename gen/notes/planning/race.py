"""The large experiments in mazes: the book's Figures 8.2 and 8.4, and the cost of planning.

They share one module so that Dyna-Q is compiled once.
"""

import numpy as np
from numpy.random import Generator

from gen.draw.axis import Axis
from gen.draw.canvas import Figure, polyline
from gen.draw.chart import Chart, Panel, Series
from gen.draw.grid_canvas import GridCanvas
from gen.draw.numbers import fixed
from gen.draw.text import Content, common, phrases
from gen.notes.narration import setting
from gen.notes.planning._setting import EPSILON, GAMMA, KAPPA, SEED
from gen.notes.sheet import Sheet
from gen.rl.arrays import Ints
from gen.rl.changes import Change, make_change, no_change
from gen.rl.dyna import dyna_q, prioritized_sweeping
from gen.rl.exact import best_epsilon_greedy, greedy_route, state_values
from gen.rl.grid import Grid
from gen.rl.mazes import blocking_mazes, dyna_maze
from gen.rl.mdp import MDP
from gen.rl.policies import random_policy
from gen.rl.progress import Log, reward_so_far, standard_error

say = phrases("planning.race")


def run(out: Sheet) -> None:
    _planning_steps(out)
    _blocking(out)
    _sweeping(out)


def _dyna(
    mdp: MDP,
    episode_count: int,
    n: int,
    alpha: float,
    rng: Generator,
    kappa: float = 0.0,
    change: Change | None = None,
) -> Log:
    q, change = mdp.action_table(), change or no_change(mdp)
    return dyna_q.compiled(mdp, q, episode_count, n, alpha, GAMMA, EPSILON, rng, kappa, change)


def _shortest_route(grid: Grid) -> list[int]:
    return greedy_route(grid.mdp, best_epsilon_greedy(grid.mdp, 0, GAMMA))


def _map(grid: Grid, title: Content = "") -> GridCanvas:
    canvas = GridCanvas(grid, 32, title).finish()
    canvas.path(canvas.route(_shortest_route(grid), short=0.45), "line step bold")
    canvas.circle_start()
    return canvas


def _planning_steps(out: Sheet) -> None:
    alpha, runs, episode_count, good = 0.1, 30, 50, 25
    # name: planning steps, ink, and where the label stands
    agents = {
        "none": (0, "blue", 8, (30, -8)),
        "some": (5, "violet dashed", 4, (24, -6)),
        "many": (50, "green", 3, (16, 15)),
    }
    grid = dyna_maze()
    out.add("maze", Figure([_map(grid)], say("maze_alt")))
    out.values(shortest=len(_shortest_route(grid)) - 1)

    mdp, x = grid.mdp, np.arange(2, episode_count + 1)
    series, ready = [], []
    for name, (n, ink, label_x, offset) in agents.items():
        rng = np.random.default_rng(SEED)
        steps = np.array([_dyna(mdp, episode_count, n, alpha, rng).steps for _ in range(runs)])
        mean, error = steps.mean(axis=0), standard_error(steps)
        series.append(Series(setting("n", n), x, mean[1:], ink, error[1:], label_x, offset))
        ready.append(int(np.flatnonzero(mean <= good)[0]) + 1)
        out.values(**{name: n, f"ready_{name}": ready[-1]})

    across = Axis(common("axis.episodes"), [2, 10, 20, 30, 40, 50])
    up = Axis(say("moves_per_episode"), [10, 30, 100, 300, 1000], is_log=True)
    out.add("steps", Chart([Panel(across, up, series)], say("steps_alt")))
    out.values(alpha=alpha, runs=runs, episodes=episode_count, good=good)
    out.claim("planning_saves_episodes", ready[0] > ready[1] > ready[2])

    # Until it first reaches the goal the agent moves at random, so the length has an exact mean.
    costly = mdp._replace(reward=-mdp.probability)
    length = -state_values(costly, random_policy(costly), 1)[mdp.start]
    out.values(first_episode=fixed(length, 0))


def _blocking(out: Sheet) -> None:
    alpha, n, runs, moved_at, step_count = 1.0, 10, 100, 1000, 3000
    before, after = blocking_mazes()
    change = make_change(before.mdp, after.mdp, moved_at, step_count)
    x = np.arange(0, step_count + 1, 25)
    late = x >= 2 * moved_at

    series, totals, at_change, stuck = [], [], [], []
    for name, kappa, ink in (("plain", 0.0, "blue"), ("plus", KAPPA, "violet dashed")):
        rng = np.random.default_rng(SEED)
        logs = (_dyna(before.mdp, step_count, n, alpha, rng, kappa, change) for _ in range(runs))
        rewards = np.array([reward_so_far(log, x) for log in logs])
        mean = rewards.mean(axis=0)
        series.append(Series(say(name), x, mean, ink, standard_error(rewards)))
        totals.append(mean[-1])
        at_change.append(np.interp(moved_at, x, mean))
        stuck.append(int((np.ptp(rewards[:, late], axis=1) == 0).sum()))
        gain = np.interp(moved_at + 200, x, mean) - at_change[-1]
        out.claim(f"{name}_stalls", gain < 0.05 * at_change[-1])

    across, up = Axis(say("moves"), [0, 1000, 2000, 3000]), Axis(say("reward"), [0, 50, 100, 150])
    panel = Panel(across, up, series, right=66)
    foot, head = (panel.point(moved_at, y) for y in up.span)
    panel.path(polyline([foot, head]), "rule dashed")
    panel.label((head[0] + 6, head[1] + 12), say("wall_moves"), "small muted left")
    out.add("rewards", Chart([panel], say("rewards_alt")))
    out.values(blocking_alpha=alpha, blocking_n=n, blocking_runs=runs)
    out.values(moved_at=moved_at, step_count=step_count, late=x[-1] - x[late][0])
    out.values(total_plain=fixed(totals[0], 0), total_plus=fixed(totals[1], 0), stuck=stuck[0])
    out.claim("plus_wins", totals[1] > totals[0] and stuck[0] > runs / 2 and stuck[1] == 0)
    out.claim("plus_leads_early", at_change[1] > at_change[0])

    maps = [
        _map(grid, say(name, moves=len(_shortest_route(grid)) - 1))
        for name, grid in (("before", before), ("after", after))
    ]
    out.add("mazes", Figure(maps, say("mazes_alt")))


def _sweeping(out: Sheet) -> None:
    alpha, n, theta, runs, episode_count, scales = 1.0, 5, 1e-4, 30, 40, (1, 2, 3, 4)
    slack = 2  # A route is good if it is at most this many times the shortest.
    sizes, costs = [], []  # costs[maze][run][method] is (updates, moves)
    for grid in map(dyna_maze, scales):
        mdp, rng = grid.mdp, np.random.default_rng(SEED)
        good = slack * (len(_shortest_route(grid)) - 1)
        sizes.append(int((~mdp.terminal).sum()))
        trials = []
        for _ in range(runs):
            uniform = _dyna(mdp, episode_count, n, alpha, rng).steps
            log, updates = prioritized_sweeping.compiled(
                mdp, mdp.action_table(), episode_count, n, alpha, GAMMA, EPSILON, theta, rng
            )
            trials.append(
                [_cost(uniform, (1 + n) * uniform, good), _cost(log.steps, updates, good)]
            )
        costs.append(np.mean(trials, axis=0))

    updates, moves = np.transpose(costs)
    across = Axis(say("cells"), sizes, (sizes[0] * 0.85, sizes[-1] * 1.15), is_log=True)
    panels = [
        Panel(
            across,
            Axis(say(measure), ticks, limits, is_log=True),
            [
                Series(say("plain"), sizes, cost[0], "blue", None, sizes[1], (-22, -14)),
                Series(say("sweeping"), sizes, cost[1], "violet dashed", None, sizes[1], (50, 18)),
            ],
            height=240,
        )
        for measure, cost, ticks, limits in (
            ("updates", updates / 1000, [0.1, 1, 10, 100], None),
            ("moves_in_all", moves / 1000, [0.01, 0.1, 1, 10], (0.01, 20)),
        )
    ]
    out.add("costs", Chart(panels, say("costs_alt")))
    saving = updates[0] / updates[1]
    out.values(sweeping_alpha=alpha, sweeping_n=n, theta=theta, sweeping_runs=runs, slack=slack)
    out.values(scale=scales[-1], least_saving=fixed(saving[0], 0), most_saving=fixed(saving[-1], 0))
    out.claim("saving_grows", saving[0] > 1 and (np.diff(saving) > 0).all())
    out.claim("fewer_moves", (moves[1] < moves[0]).all())


def _cost(steps: Ints, updates: Ints, good: int) -> tuple[int, int]:
    """Updates and moves from the second episode to the first later one of at most `good` moves."""
    end = np.flatnonzero(steps[1:] <= good)[0] + 2
    return int(updates[1:end].sum()), int(steps[1:end].sum())
