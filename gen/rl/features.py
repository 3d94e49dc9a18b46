"""Feature vectors: what a linear method sees of each state."""

from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gen.errors import InputError
from gen.rl.machinery.arrays import Floats, Ints
from gen.rl.machinery.limits import MAX_STATES

MAX_ACTIVE_TILES = 20_000_000  # states × tilings


class Features(NamedTuple):
    """x(s) has `d` components. Number `active[s, k]` is `values[s, k]`, and the rest are 0."""

    active: Ints
    values: Floats
    d: int

    def matrix(self) -> Floats:
        """Every x(s) written out in full, one row per state."""
        rows = np.zeros((len(self.active), self.d))
        np.add.at(rows, (np.arange(len(rows))[:, np.newaxis], self.active), self.values)
        return rows


def from_rows(rows: ArrayLike) -> Features:
    """Features given in full, one row per state."""
    wanted = "features need one row of finite numbers per state, all of one length"
    try:
        values = np.array(rows, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(wanted) from None
    if values.ndim != 2 or not values.size or not np.isfinite(values).all():
        raise InputError(wanted)
    states, d = values.shape
    return Features(np.tile(np.arange(d), (states, 1)), values, d)


def aggregation(size: int, width: int) -> Features:
    """One feature for each group of `width` neighbors, on a walk like that of `tile_coding`."""
    return tile_coding(size, width, tilings=1)


def tile_coding(size: int, width: int, tilings: int) -> Features:
    """Tiles of `width` states, on a walk whose states 1 to `size` lie between two terminal ones.

    Each tiling lies `width / tilings` states to the left of the one before, to the whole state.
    """
    whole = all(isinstance(each, Integral) for each in (size, width, tilings))
    if not whole or not 1 <= tilings <= width <= size <= MAX_STATES:
        raise InputError(
            f"tiles need whole numbers with 1 ≤ tilings ≤ width ≤ size ≤ {MAX_STATES:,}, "
            f"not {tilings}, {width} and {size}"
        )
    if size * tilings > MAX_ACTIVE_TILES:
        raise InputError(
            f"states × tilings is {size * tilings:,}; the limit is {MAX_ACTIVE_TILES:,}"
        )

    shifts = np.arange(tilings) * width // tilings
    tile = (np.arange(size)[:, np.newaxis] + shifts) // width  # [state, tiling]
    tile_counts = tile[-1] + 1
    active = tile + np.cumsum(tile_counts) - tile_counts
    ends = ((1, 1), (0, 0))
    return Features(np.pad(active, ends), np.pad(np.ones(tile.shape), ends), int(tile_counts.sum()))
