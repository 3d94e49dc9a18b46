"""What the exercises on one update share."""

from collections.abc import Iterable, Sequence

from gen.draw.arithmetic import Term, moved_toward
from gen.draw.question import Answer, Mistake
from gen.draw.text import Content
from gen.exercises.exercise import Solution
from gen.rl.machinery.arrays import Floats
from gen.rl.mdp import MDP, Outcome, make_mdp
from gen.stories.mistakes import backup_mistakes

HERE, THERE, END = range(3)


def one_move(reward: float, old: float, ahead: Sequence[float]) -> tuple[MDP, Floats]:
    """A world whose first move gives `reward`; a table with `old` for it and `ahead` after it."""
    choices = {a: [Outcome(1, END, 0)] for a in range(len(ahead))}
    mdp = make_mdp([{0: [Outcome(1, THERE, reward)]}, choices, {}], start=HERE)
    q = mdp.action_table()
    q[HERE, 0], q[THERE] = old, ahead
    return mdp, q


def backup(
    old: float,
    new: float,
    alpha: float,
    target: Term,
    wrong_targets: Iterable[Mistake] = (),
    **values: Content,
) -> Solution:
    """The answer is the run's `new`. The solution quotes the lines `target` and `update`."""
    return Solution(
        Answer(new, backup_mistakes(old, alpha, target.value, wrong_targets)),
        target=target.worked_out(),
        update=moved_toward(old, alpha, target.value).equals(new),
        **values,
    )
