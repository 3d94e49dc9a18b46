"""Many runs of Monte Carlo control: what exploring costs, and what waiting for the end costs."""

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import INKS, Chart, Panel, Series
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, common, maths, phrases
from gen.notes.cookie import GAMMA, GRID
from gen.notes.mc._exploration import EPISODE_COUNT, EPSILONS, SEED
from gen.notes.narration import setting
from gen.notes.sheet import Sheet
from gen.rl.arrays import Ints
from gen.rl.exact import best_epsilon_greedy
from gen.rl.monte_carlo import mc_control
from gen.rl.policies import expected_value

RUNS, LAST = 500, 20

say = phrases("mc.learning")


def run(out: Sheet) -> None:
    moves = {epsilon: _episode_lengths(epsilon) for epsilon in EPSILONS}
    # Only the last move pays, so an episode's length gives its return.
    earned = {
        epsilon: (GRID.goal_reward * GAMMA ** (lengths - 1.0)).mean(axis=0)
        for epsilon, lengths in moves.items()
    }
    x = np.arange(1, EPISODE_COUNT + 1)
    series = [
        Series(setting(r"\varepsilon", epsilon), x, earned[epsilon], ink)
        for epsilon, ink in zip(EPSILONS, INKS, strict=False)
    ]
    optimal = _best_value(0.0)
    line = Series(say("optimal"), x[[0, -1]], [optimal] * 2, "grey thin dashed", label_x=12)
    across = Axis(common("axis.episodes"), np.linspace(0, EPISODE_COUNT, 5).tolist())
    panel = Panel(across, Axis(say("return"), [0, 0.2, 0.4, 0.6, 0.8]), [*series, line], right=62)
    out.add("curves", Chart([panel], say("curves_alt")))

    late = np.array([earned[epsilon][-LAST:].mean() for epsilon in EPSILONS])
    best = np.array([_best_value(epsilon) for epsilon in EPSILONS])
    rows: list[list[Content]] = [
        [epsilon, fixed(reached), fixed(limit)]
        for epsilon, reached, limit in zip(EPSILONS, late, best, strict=True)
    ]
    out.add("limits", Table([maths(r"\varepsilon"), say("late", count=LAST), say("best")], rows))
    out.values(runs=RUNS, episodes=EPISODE_COUNT, optimal=optimal)
    out.claim("near_its_own_best", np.allclose(late, best, atol=0.03) and (best < optimal).all())
    out.claim("exploring_costs", (np.diff(late) < 0).all())

    first, second = moves[min(EPSILONS)][:, :2].T
    out.values(least_epsilon=min(EPSILONS), longest=second.max())
    out.values(first_length=fixed(first.mean(), 0), second_length=fixed(second.mean(), 0))
    out.claim("second_is_often_quick", np.median(second) < np.median(first))
    out.claim("second_can_drag", second.mean() > 2 * first.mean())


def _episode_lengths(epsilon: float) -> Ints:
    """By run and episode."""
    mdp, rng = GRID.mdp, np.random.default_rng(SEED)
    logs = (
        mc_control.compiled(mdp, mdp.action_table(), EPISODE_COUNT, GAMMA, epsilon, rng)
        for _ in range(RUNS)
    )
    return np.array([log.steps for log in logs])


def _best_value(epsilon: float) -> float:
    """What the best ε-greedy policy earns from the start."""
    q = best_epsilon_greedy(GRID.mdp, epsilon, GAMMA)
    return expected_value(GRID.mdp, q, GRID.start, epsilon)
