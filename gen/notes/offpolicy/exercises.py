"""Note 6's exercises. To change a number, give it here, as in `TreeReturn(gamma=0.5)`."""

from gen.exercises.importance_sampling import (
    PerDecisionReturn,
    TreeReturn,
    TripRatio,
    WeightedAverage,
)
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("ratio", TripRatio())
    out.exercise("weighted", WeightedAverage())
    out.exercise("decision", PerDecisionReturn())
    out.exercise("tree", TreeReturn())
