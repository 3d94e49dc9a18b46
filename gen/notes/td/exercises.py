"""Note 3's exercises. To change a number, give it here, as in `TdStep(alpha=0.1)`."""

from gen.exercises.td import BusyCharger, SarsaStep, TdStep
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("td", TdStep())
    out.exercise("batch", BusyCharger())
    out.exercise("sarsa", SarsaStep())
