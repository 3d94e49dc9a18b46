"""Note 5's exercises."""

from gen.exercises.n_step import GreedyRatio, LateUpdate, TwoStepReturn
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("two_step", TwoStepReturn())
    out.exercise("late_update", LateUpdate())
    out.exercise("ratio", GreedyRatio())
