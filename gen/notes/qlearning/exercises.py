"""Note 4's exercises, answered by the algorithms themselves."""

from collections.abc import Sequence

from gen.draw.arithmetic import Term, discounted, largest, moved_toward, term, weighted_sum
from gen.draw.question import Answer, Mistake
from gen.draw.text import Listed, phrases
from gen.notes.cliff import GRID
from gen.notes.house import WANDERING
from gen.notes.qlearning._casino import LEFT, B, casino, table
from gen.notes.qlearning._worked import double_update, one_each, updates
from gen.notes.sheet import Sheet
from gen.rl.grid import FLOOR, MOVES, RIGHT
from gen.rl.policies import epsilon_greedy_policy, expected_value
from gen.rl.q_learning import TAILS, expected_sarsa, q_learning
from gen.rl.recording import Moment
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN
from gen.stories.mistakes import backup_mistakes, wrong_targets
from gen.stories.mistakes import mistake as slip
from gen.stories.narrator import by_direction

Q_OLD, Q_BACK, Q_FORWARD = -5, -8, -2.5
Q_ALPHA, Q_GAMMA = 0.2, 0.8

EXPECTED_CELL, EXPECTED_OLD, EXPECTED_VALUES = "A3", -9, (-10, -4, -4, -22)
EXPECTED_ALPHA, EXPECTED_GAMMA, EXPECTED_EPSILON = 0.5, 1.0, 0.2

DOUBLE_REWARD, DOUBLE_OLD = -1, 2
DOUBLE_FIRST, DOUBLE_SECOND = (6, 1, -2), (-1, 3, 4)
DOUBLE_ALPHA, DOUBLE_GAMMA = 0.25, 1.0

mistake = phrases("qlearning.mistake")


def run(out: Sheet) -> None:
    _q_learning(out)
    _expected_sarsa(out)
    _double_q_learning(out)


def _q_learning(out: Sheet) -> None:
    q = WANDERING.action_table()
    q[KITCHEN, FORWARD], q[HALLWAY, BACK], q[HALLWAY, FORWARD] = Q_OLD, Q_BACK, Q_FORWARD
    moves = [FORWARD, BACK, FORWARD, FORWARD, FORWARD]  # Left to itself, it might never arrive.
    at = updates(q_learning, WANDERING, q, moves, Q_ALPHA, Q_GAMMA)[0]
    out.values(q_back=q[HALLWAY, BACK], q_forward=q[HALLWAY, FORWARD])
    confusions = [
        (q[HALLWAY, BACK], mistake("picked")),
        (q[HALLWAY].max() / Q_GAMMA if Q_GAMMA else 0, slip("no_discount")),
    ]
    _ask(out, "q", at, largest(q[HALLWAY]), confusions)


def _expected_sarsa(out: Sheet) -> None:
    epsilon, here = EXPECTED_EPSILON, GRID.state(EXPECTED_CELL)
    there = GRID.neighbor(here, RIGHT)
    out.claim("expected_moves_on", here != there and GRID.kinds[here] == GRID.kinds[there] == FLOOR)
    mdp, q = GRID.mdp._replace(start=here), GRID.mdp.action_table()
    q[here, RIGHT], q[there] = EXPECTED_OLD, one_each(EXPECTED_VALUES, len(MOVES), "moves")
    at = updates(expected_sarsa, mdp, q, [RIGHT], EXPECTED_ALPHA, EXPECTED_GAMMA, epsilon)[0]
    out.values(expected_here=GRID.name(here), expected_there=GRID.name(there))

    values, chances = q[there], epsilon_greedy_policy(mdp, q, epsilon)[there]
    out.claim("expected_two_tie", (values == values.max()).sum() == 2)
    average = weighted_sum(chances, values)
    out.values(expected_epsilon=epsilon, expected_values=by_direction(q[there]))
    out.values(expected_tied=chances.max(), expected_other=chances.min())
    out.values(expected_average=average.equals(expected_value(mdp, q, there, epsilon)))
    confusions = [
        (values.max(), mistake("maximum")),
        (values.mean(), mistake("plain_mean")),
        (average.value + (1 - epsilon) * values.max(), mistake("ties")),
        (
            (1 - epsilon) * values.max() + epsilon * values[values < values.max()].mean(),
            mistake("share"),
        ),
    ]
    _ask(out, "expected", at, term(average.value), confusions)


def _double_q_learning(out: Sheet) -> None:
    out.claim("double_charges", DOUBLE_REWARD < 0)
    out.claim("double_has_a_choice", len(DOUBLE_SECOND) > 1)
    out.claim("double_one_favorite", DOUBLE_SECOND.count(max(DOUBLE_SECOND)) == 1)
    mdp = casino(len(DOUBLE_FIRST), DOUBLE_REWARD)
    q1, q2 = table(mdp, 0, DOUBLE_FIRST), table(mdp, DOUBLE_OLD, DOUBLE_SECOND)
    at = double_update(mdp, q1, q2, LEFT, TAILS, DOUBLE_ALPHA, DOUBLE_GAMMA)
    out.values(double_first=Listed(q1[B]), double_second=Listed(q2[B]))
    out.values(double_favorite=at.a_best + 1, double_borrowed=q1[B, at.a_best])
    confusions = [
        (q2[B].max(), mistake("own_maximum")),
        (q1[B].max(), mistake("other_maximum")),
        (q2[B, q1[B].argmax()], mistake("swapped")),
    ]
    _ask(out, "double", at, term(q1[B, at.a_best]), confusions)


def _ask(out: Sheet, name: str, at: Moment, borrowed: Term, confusions: Sequence[Mistake]) -> None:
    """An exercise on the update `at`, with the numbers that its question and solution quote."""
    old, new = at.before.q[at.s, at.a], at.q[at.s, at.a]
    target = term(at.r) + discounted(at.gamma, borrowed)
    quoted = {
        "alpha": at.alpha,
        "gamma": at.gamma,
        "old": old,
        "reward": at.r,
        "target": target.equals(at.target),
        "update": moved_toward(term(old), at.alpha, term(at.target)).equals(new),
    }
    out.values(**{f"{name}_{key}": value for key, value in quoted.items()})
    wrong = wrong_targets(at.r, at.gamma, borrowed.value, confusions)
    out.add(name, Answer(new, backup_mistakes(old, at.alpha, at.target, wrong)))
