"""What counts as rounding. Each tolerance is a share of a size, so none depends on units."""

import numpy as np
from numpy.typing import ArrayLike

from gen.rl.machinery.arrays import Floats

DIGITS = 12  # Solvers differ in the last bits from one machine to the next; pages must not.
ROUNDING = 1e-13  # the most that a solved value is off by, as a share of its size
SMALLEST = float(np.finfo(np.float64).tiny)  # Below this, a number starts to lose digits.
TYPED_PROBABILITY = 5e-6  # how far from 1 a sum may be, if its terms were typed or cut short
_EXACT_POWERS = 22  # of ten, in a double


def largest(numbers: ArrayLike) -> float:
    """The largest absolute value; NaN if there is one."""
    array = np.asarray(numbers, dtype=np.float64)
    if not array.size:
        return 0.0
    # This runs around every call, and `np.abs(array).max()` takes three times as long.
    return max(array.item(array.argmax()), -array.item(array.argmin()))


def rounded(values: Floats, sizes: ArrayLike, digits: int = DIGITS) -> Floats:
    """Round each value at the place where its size would keep `digits` significant digits."""
    places = digits - 1 - np.floor(np.log10(np.maximum(sizes, SMALLEST)))
    # In three factors, so that none overflows and a short decimal comes out exactly.
    down = 10 ** np.maximum(-places, 0)
    up = 10 ** np.clip(places, 0, _EXACT_POWERS)
    further = 10 ** np.maximum(places - _EXACT_POWERS, 0)
    result: Floats = np.rint(values * further * up / down) * down / up / further + 0.0
    return result


def summing_to_one(probabilities: Floats) -> Floats:
    """Spread what rounding took from each row, or added. Rows of zeros stay as they are."""
    totals = probabilities.sum(axis=-1, keepdims=True)
    is_off = (totals > 0) & (np.abs(totals - 1) > ROUNDING)
    return probabilities / np.where(is_off, totals, 1.0)
