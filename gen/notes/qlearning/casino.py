"""Q-learning and Double Q-learning at the casino's door: the book's Figure 6.5."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from gen.draw.axis import Axis
from gen.draw.canvas import Figure
from gen.draw.chart import Chart, Panel, Series
from gen.draw.diagram import Diagram
from gen.draw.numbers import number, percent
from gen.draw.text import common, phrases
from gen.notes.qlearning._casino import GAMMA, LEFT, MEAN, NOISE, RIGHT, A, casino
from gen.notes.qlearning._runs import Q_LEARNING, banded
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.exact import best_epsilon_greedy
from gen.rl.experiments import CLEAR, lead
from gen.rl.policies import epsilon_greedy_policy
from gen.rl.progress import Log
from gen.rl.q_learning import double_q_learning, q_learning

MACHINES = 10
ALPHA, EPSILON = 0.1, 0.1
RUNS, EPISODE_COUNT, SEED = 10_000, 300, 0

_BENDS = (-32, -14, 32)  # of the machines that are drawn; a gap stands for the others

say = phrases("qlearning.casino")


def run(out: Sheet) -> None:
    out.claim("many_machines", len(_BENDS) < MACHINES)
    mdp, settings = casino(MACHINES), (EPISODE_COUNT, ALPHA, GAMMA, EPSILON)
    out.values(machines=MACHINES, mean=MEAN, noise=NOISE, gamma=GAMMA)
    out.values(alpha=ALPHA, epsilon=EPSILON, runs=RUNS, episodes=EPISODE_COUNT)
    out.add("world", Figure([_drawn()], say("world_alt")))
    optimal = best_epsilon_greedy(mdp, 0, GAMMA)
    floor = epsilon_greedy_policy(mdp, optimal, EPSILON)[A, LEFT]
    out.claim("left_loses", optimal[A, LEFT] < optimal[A, RIGHT])
    out.claim("explores", floor > 0)
    out.values(left=optimal[A, LEFT], floor=f"{number(100 * floor)}%")

    zeros = mdp.action_table
    single = _went_left(lambda rng: q_learning.compiled(mdp, zeros(), *settings, rng))
    double = _went_left(
        lambda rng: double_q_learning.compiled(mdp, zeros(), zeros(), *settings, rng)
    )
    fooled, wary = single.mean(axis=0), double.mean(axis=0)
    peak = fooled.argmax()
    out.add("chart", Chart([_panel(single, double, floor)], say("alt", peak=percent(fooled[peak]))))
    out.values(peak=percent(fooled[peak]), peak_at=peak + 1)
    out.values(single_end=percent(fooled[-1]), double_end=percent(wary[-1]))
    out.claim("q_learning_is_fooled", lead(single[:, peak], 0.5) > CLEAR)
    out.claim("q_learning_recovers", lead(single[:, peak], single[:, -1]) > CLEAR)
    out.claim("but_not_fully", lead(single[:, -1], floor) > CLEAR)
    # It starts at one half, so the highest of its first points is a little above that by chance.
    out.claim("double_is_not_fooled", lead(double[:, wary.argmax()], 0.52) < CLEAR)
    out.claim("double_falls", lead(0.5, double[:, -1]) > CLEAR)


def _went_left(learn: Callable[[Generator], Log]) -> Floats:
    """1 or 0, by run and episode. Only an episode that goes left takes a second step."""
    rng = np.random.default_rng(SEED)
    return np.array([learn(rng).steps > 1 for _ in range(RUNS)], dtype=np.float64)


def _panel(single: Floats, double: Floats, floor: float) -> Panel:
    x = np.arange(1.0, EPISODE_COUNT + 1)
    fooled = banded(Q_LEARNING.label, "violet", x, 100 * single)
    wary = banded(say("double"), "amber", x, 100 * double)
    series = [
        Series(say("floor"), [0, EPISODE_COUNT], [100 * floor] * 2, "grey dashed"),
        replace(fooled, label_x=EPISODE_COUNT * 4 / 15, label_offset=(46, -6)),
        replace(wary, label_x=EPISODE_COUNT / 5, label_offset=(16, -16)),
    ]
    across = Axis(common("axis.episodes"), range(0, EPISODE_COUNT + 1, 100))
    return Panel(across, Axis(say("went_left"), range(0, 101, 25)), series, right=54)


def _drawn() -> Diagram:
    diagram = Diagram(380, 136)
    played, passed = diagram.terminal((20, 72)), diagram.terminal((360, 72))
    hall, door = diagram.state((150, 72), "B"), diagram.state((256, 72), "A")
    for end, way in ((hall, "left"), (passed, "right")):
        diagram.edge(door, end, 0)
        diagram.label(((door.center[0] + end.center[0]) / 2, 87), say(way), "small muted")
    diagram.label((256, 38), say("start"), "small muted")
    for bend in _BENDS:
        diagram.edge(hall, played, bend=bend)
    diagram.gap((85, 80))
    diagram.label((85, 16), say("pays", mean=MEAN), "small step")
    diagram.label((85, 124), say("machines", count=MACHINES), "small muted")
    return diagram
