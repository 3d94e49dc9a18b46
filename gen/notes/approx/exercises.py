"""Note 9's exercises. To change a number, give it here, as in `Chase(alpha=0.1)`."""

from gen.exercises.linear import Chase, GradientStep, SemiGradientStep, TileNeighbor
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("mc", GradientStep())
    out.exercise("td", SemiGradientStep())
    out.exercise("tiles", TileNeighbor())
    out.exercise("chase", Chase())
