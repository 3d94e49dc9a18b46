"""Note 2's exercises. To change a number, give it here, as in `ConstantStep(alpha=0.1)`."""

from gen.exercises.monte_carlo import ConstantStep, FirstVisits, RepeatedPair, TiedChance
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("visits", FirstVisits())
    out.exercise("step", ConstantStep())
    out.exercise("chance", TiedChance())
    out.exercise("pair", RepeatedPair())
