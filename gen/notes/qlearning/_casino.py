"""The book's Example 6.7: walk out of A with nothing, or go to B and play a losing machine."""

from collections.abc import Sequence

from gen.notes.qlearning._worked import one_each
from gen.rl.arrays import Floats
from gen.rl.mdp import MDP, Outcome, make_mdp

A, B, END = range(3)
LEFT, RIGHT = range(2)
MEAN, NOISE = -0.1, 1.0
GAMMA = 1.0


def casino(machines: int, entry_reward: float = 0.0) -> MDP:
    door = {LEFT: [Outcome(1.0, B, entry_reward)], RIGHT: [Outcome(1.0, END, 0.0)]}
    hall = {a: [Outcome(1.0, END, MEAN, NOISE)] for a in range(machines)}
    return make_mdp([door, hall, {}], start=A)


def table(mdp: MDP, left: float, machines: Sequence[float]) -> Floats:
    q = mdp.action_table()
    q[A, LEFT], q[B, mdp.allowed[B]] = left, one_each(machines, mdp.allowed[B].sum(), "machines")
    return q
