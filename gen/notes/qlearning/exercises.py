"""Note 4's exercises. To change a number, give it here, as in `DoubleStep(alpha=0.1)`."""

from gen.exercises.q_learning import DoubleStep, ExpectedSarsaStep, QLearningStep
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("q", QLearningStep())
    out.exercise("expected", ExpectedSarsaStep())
    out.exercise("double", DoubleStep())
