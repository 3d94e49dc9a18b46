"""The book's Example 6.7: walk out of A with nothing, or go to B and play one of its machines."""

from gen.rl.mdp import MDP, Outcome, make_mdp

A, B, END = range(3)
LEFT, RIGHT = range(2)


def casino(machines: int, mean: float, noise: float) -> MDP:
    door = {LEFT: [Outcome(1.0, B, 0.0)], RIGHT: [Outcome(1.0, END, 0.0)]}
    hall = {a: [Outcome(1.0, END, mean, noise)] for a in range(machines)}
    return make_mdp([door, hall, {}], start=A)
