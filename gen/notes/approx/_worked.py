"""Linear arithmetic, written out as a reader would do it by hand."""

from gen.draw.arithmetic import Term, product, term, total
from gen.draw.text import Phrase, maths
from gen.rl.arrays import Floats


def pair(vector: Floats) -> Phrase:
    first, second = vector
    return maths("(@{first}, @{second})", first=first, second=second)


def _factors(*factors: float) -> Term:
    return product(term(factor, folds=False) for factor in factors)


def dot(w: Floats, x: Floats) -> Term:
    """Each feature times its weight, added up."""
    return total(_factors(feature, weight) for feature, weight in zip(x, w, strict=True))


def stepped(weight: float, *factors: float) -> Term:
    """One weight's update: the weight, plus the product of α, the error and so on."""
    return term(weight) + _factors(*factors)
