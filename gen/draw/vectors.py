"""Linear arithmetic, written out as a reader would do it by hand."""

from gen.draw.arithmetic import Term, product, term, total
from gen.draw.text import Phrase, joined, maths
from gen.rl.machinery.arrays import Floats


def weight_name(i: int) -> Phrase:
    """`w[0]` is w₁."""
    return maths("w_@{i}", i=i + 1)


def vector(entries: Floats) -> Phrase:
    listed = joined(entries)
    return maths(f"({listed.source})", **listed.fills)


def _factors(*factors: float) -> Term:
    return product(term(factor, folds=False) for factor in factors)


def dot(w: Floats, x: Floats) -> Term:
    """Each feature times its weight, added up."""
    return total(_factors(feature, weight) for feature, weight in zip(x, w, strict=True))


def stepped(weight: float, *factors: float) -> Term:
    """One weight's update: the weight, plus the product of α, the error and so on."""
    return term(weight) + _factors(*factors)
