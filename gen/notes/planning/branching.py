"""Expected against sample updates: one slippery move, and the book's Figure 8.7."""

import numpy as np

from gen.draw.arithmetic import weighted_sum
from gen.draw.axis import Axis
from gen.draw.canvas import Figure
from gen.draw.chart import INKS, Chart, Panel, Series
from gen.draw.diagram import Diagram
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, joined, maths, phrases
from gen.notes.house import DRIVING, room
from gen.notes.house import DRIVING_GAMMA as GAMMA
from gen.notes.narration import setting
from gen.notes.planning._setting import SEED
from gen.notes.planning._slippery import expected_update, target
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.exact import best_epsilon_greedy
from gen.rl.mdp import Outcome
from gen.rl.progress import rms_error
from gen.rl.worlds import HALLWAY, KITCHEN, STUDY

OUTCOMES = [Outcome(0.7, STUDY, 0.0), Outcome(0.2, HALLWAY, 0.0), Outcome(0.1, KITCHEN, 0.0)]
BRANCHINGS, RUNS = (2, 10, 100, 1000), 2000
POINTS_PER_UNIT = 50

say = phrases("planning.branching")


def run(out: Sheet) -> None:
    _slippery_move(out)
    out.add("backups", Figure([_backups()], say("backups_alt")))
    _race(out)


def _slippery_move(out: Sheet) -> None:
    best = best_epsilon_greedy(DRIVING, 0, GAMMA).max(axis=1)
    targets = {outcome: target(outcome, best, GAMMA) for outcome in OUTCOMES}
    rows: list[list[Content]] = [
        [room(o.next_state), o.probability, t.equals(t.value)] for o, t in targets.items()
    ]
    out.add("outcomes", Table([say("lands"), maths(r"\hat p"), say("target")], rows))
    mean = weighted_sum((o.probability for o in targets), (t.value for t in targets.values()))
    out.values(expected=mean.equals(expected_update(OUTCOMES, best, GAMMA)))


def _backups() -> Diagram:
    diagram = Diagram(380, 190)
    for name, x, branches in (("expected", 122, (-82, 0, 82)), ("sample", 312, (0,))):
        diagram.label((x, 12), say(name), "title")
        pair = diagram.action((x, 46))
        diagram.label((x + 12, 42), joined([maths("s"), maths("a")]), "left")
        for dx in branches:
            state = diagram.state((x + dx, 116), maths("s'"), radius=16)
            diagram.edge(pair, state, ink="planned")
            for side in (-20, 20):
                diagram.edge(state, diagram.action((x + dx + side, 178), "red"), ink="target")
    return diagram


def _sampling_errors(b: int) -> Floats:
    """The RMS error after 0 to 2b sample updates with α = 1/t, which keep a running mean."""
    rng = np.random.default_rng(SEED)
    # Uniform, with variance 1. The first update has α = 1, so the starting error leaves no trace.
    targets = (rng.random((RUNS, b)) - 0.5) * np.sqrt(12)
    drawn = np.take_along_axis(targets, (rng.random((RUNS, 2 * b)) * b).astype(np.int64), axis=1)
    estimates = drawn.cumsum(axis=1) / np.arange(1, 2 * b + 1)
    return np.append(1.0, rms_error(estimates.T, targets.mean(axis=1)))


def _race(out: Sheet) -> None:
    errors = {b: _sampling_errors(b) for b in BRANCHINGS}
    series = []
    for (b, error), ink in zip(errors.items(), INKS, strict=False):
        # Every early update is drawn, since that is where the curve bends.
        t = np.union1d(np.arange(min(b, 20)), np.arange(0, 2 * b + 1, max(1, b // POINTS_PER_UNIT)))
        series.append(Series(setting("b", b), t / b, error[t], ink))
    drop = Series(say("expected"), [0, 1, 1, 2], [1, 1, 0, 0], "grey thick", None, 0.999, (44, 12))
    across, up = Axis(say("work"), [0, 0.5, 1, 1.5, 2]), Axis(say("error"), [0, 0.25, 0.5, 0.75, 1])
    out.add("errors", Chart([Panel(across, up, [drop, *series], right=66)], say("errors_alt")))

    b = BRANCHINGS[-1]
    out.values(runs=RUNS, most=b, few=b // 10, error_left=fixed(errors[b][b // 10]))
    out.claim("samples_get_close", errors[b][b // 10] < 0.15)
    out.claim("small_b_lags", errors[BRANCHINGS[0]][BRANCHINGS[0]] > 0.4)
