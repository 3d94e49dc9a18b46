"""Many runs of Monte Carlo control: what exploring costs, and what waiting for the end costs."""

from itertools import pairwise

import numpy as np

from gen.draw.chart import Chart
from gen.draw.charts.monte_carlo import ceilings_panel
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes.cookie import GAMMA, GRID
from gen.notes.mc._exploration import EPISODE_COUNT, EPSILON, SEED, rates
from gen.notes.sheet import Sheet
from gen.rl.exact import best_epsilon_greedy, greedy_route
from gen.rl.experiments import CLEAR, control_runs, lead
from gen.rl.machinery.arrays import Floats, Ints
from gen.rl.monte_carlo import mc_control
from gen.rl.policies import expected_value
from gen.rl.routes import fewest_moves, leads_closer, rewards_on_the_way

RUNS, LAST = 500, 20
STUCK_MOVES = 200

say = phrases("mc.learning")


def run(out: Sheet) -> None:
    out.claim("only_the_cookie_pays", rewards_on_the_way(GRID) == {0})
    out.claim("cookie_is_good", GRID.goal_reward > 0)
    learned = {epsilon: _runs(epsilon) for epsilon in rates()}
    out.values(runs=RUNS, episodes=EPISODE_COUNT, least_epsilon=rates()[0])
    _add_routes(out, learned[EPSILON][0])
    # Only the last move pays, so an episode's length gives its return.
    earned = [GRID.goal_reward * GAMMA ** (T - 1.0) for _, T in learned.values()]
    _add_ceilings(out, np.array(earned))
    _add_waiting(out, learned[rates()[0]][1])


def _add_routes(out: Sheet, tables: Floats) -> None:
    shortest = fewest_moves(GRID)
    routes = (greedy_route(GRID.mdp, q) for q in tables)
    is_shortest = np.array([GRID.mdp.terminal[r[-1]] and len(r) - 1 == shortest for r in routes])
    # Every return is above 0, so a move that is still at 0 has had none.
    has_untried = (tables[:, GRID.mdp.allowed] == 0).any(axis=1)
    out.claim("need_not_try_all", lead(is_shortest & has_untried, 0) > CLEAR)
    first_moves = tables[:, GRID.start, leads_closer(GRID)[GRID.start]]
    out.values(shortest=shortest, shortest_runs=is_shortest.sum())
    out.values(untried_runs=has_untried[is_shortest].sum())
    out.values(gap=fixed(np.ptp(first_moves, axis=1).mean()))


def _add_ceilings(out: Sheet, earned: Floats) -> None:
    """`earned` is by rate of exploration, run and episode."""
    optimal, curves = _best_value(0.0), dict(zip(rates(), earned.mean(axis=1), strict=True))
    panel = ceilings_panel(curves, optimal, GRID.name(GRID.start), say)
    out.add("curves", Chart([panel], say("curves_alt", count=len(curves))))

    late, best = earned[:, :, -LAST:].mean(axis=2), np.array([*map(_best_value, rates())])
    rows: list[list[Content]] = [
        [epsilon, fixed(by_run.mean()), fixed(limit)]
        for epsilon, by_run, limit in zip(rates(), late, best, strict=True)
    ]
    header = [maths(r"\varepsilon"), say("late", count=min(LAST, EPISODE_COUNT)), say("best")]
    out.add("limits", Table(header, rows))
    out.values(optimal=optimal)
    out.claim("near_its_own_best", min(map(lead, late, 0.9 * best)) > CLEAR)
    out.claim("exploring_lowers_the_ceiling", (np.diff([optimal, *best]).round(9) < 0).all())
    out.claim("all_rise", min(map(lead, late, earned[:, :, 0])) > CLEAR)
    out.claim("exploring_costs", all(lead(less, more) > CLEAR for less, more in pairwise(late)))


def _add_waiting(out: Sheet, lengths: Ints) -> None:
    out.claim("has_a_second_episode", EPISODE_COUNT >= 2)
    first, second = lengths[:, :2].T
    out.values(first_length=fixed(first.mean(), 0), second_length=fixed(second.mean(), 0))
    out.values(stuck=STUCK_MOVES, stuck_runs=(second > STUCK_MOVES).sum())
    out.values(quicker_runs=(second < first).sum(), longest=second.max())
    out.claim("second_can_drag", lead(second > STUCK_MOVES, first > STUCK_MOVES) > CLEAR)


def _runs(epsilon: float) -> tuple[Floats, Ints]:
    """Each run's last table, and the lengths of its episodes."""
    settings = {"episode_count": EPISODE_COUNT, "gamma": GAMMA, "epsilon": epsilon}
    rng = np.random.default_rng(SEED)
    runs = list(control_runs(mc_control.compiled, GRID.mdp, RUNS, rng, **settings))
    return np.array([q for q, _ in runs]), np.array([log.steps for _, log in runs])


def _best_value(epsilon: float) -> float:
    """What the best ε-greedy policy earns from the start."""
    q = best_epsilon_greedy(GRID.mdp, epsilon, GAMMA)
    return expected_value(GRID.mdp, q, GRID.start, epsilon)
