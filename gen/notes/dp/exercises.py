"""Note 1's exercises. To change a number, give it here, as in `RugValue(slip=0.75)`."""

from gen.exercises.dynamic_programming import BestUpdate, DiscountedReturn, MeanUpdate, RugValue
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("return", DiscountedReturn())
    out.exercise("solve", RugValue())
    out.exercise("mean", MeanUpdate())
    out.exercise("max", BestUpdate())
