"""Note 7's exercises. To change a number, give it here, as in `PlannedUpdate(alpha=0.1)`."""

from gen.exercises.dyna import BonusTarget, PlannedUpdate, QueuedUpdate, SlipperyMove
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("dyna", PlannedUpdate())
    out.exercise("bonus", BonusTarget())
    out.exercise("sweep", QueuedUpdate())
    out.exercise("slip", SlipperyMove())
