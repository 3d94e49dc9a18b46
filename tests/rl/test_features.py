import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gen.errors import InputError
from gen.rl.features import aggregation, from_rows, tile_coding


def test_rows_come_back_as_given():
    assert from_rows([[1, -2], [0, 3.5]]).matrix().tolist() == [[1, -2], [0, 3.5]]


def test_aggregation_with_a_short_last_group():
    assert aggregation(5, 2).matrix().tolist() == [
        [0, 0, 0],
        [1, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
        [0, 1, 0],
        [0, 0, 1],
        [0, 0, 0],
    ]


def test_the_second_tiling_is_shifted_by_half_a_tile():
    assert tile_coding(4, 2, tilings=2).matrix()[1:-1].tolist() == [
        [1, 0, 1, 0, 0],
        [1, 0, 0, 1, 0],
        [0, 1, 0, 1, 0],
        [0, 1, 0, 0, 1],
    ]


@given(st.lists(st.integers(1, 30), min_size=3, max_size=3).map(sorted))
def test_tiles_are_unbroken_and_each_state_has_one_per_tiling(numbers):
    tilings, width, size = numbers
    x = tile_coding(size, width, tilings).matrix()
    assert x.sum(axis=1).tolist() == [0, *[tilings] * size, 0]
    for tile in x.T:
        states = np.flatnonzero(tile)
        assert 1 <= len(states) == states[-1] - states[0] + 1 <= width


@given(st.integers(1, 8))
def test_with_a_shift_of_one_the_overlap_falls_by_one_tile_a_state(width):
    x = tile_coding(20, width, tilings=width).matrix()[1:-1]
    distance = np.abs(np.subtract.outer(range(20), range(20)))
    assert (x @ x.T == np.maximum(0, width - distance)).all()


@pytest.mark.parametrize("rows", [[], [[]], [1, 2], [[1], [1, 2]], [[np.nan]], [["a"]], None])
def test_bad_rows(rows):
    with pytest.raises(InputError, match="one row of finite numbers"):
        from_rows(rows)


@pytest.mark.parametrize(
    "numbers", [(0, 1, 1), (5, 0, 1), (5, 2, 0), (5, 6, 1), (5, 2, 3), (5, 2.5, 1), (10**6, 2, 1)]
)
def test_bad_tiles(numbers):
    with pytest.raises(InputError, match="1 ≤ tilings ≤ width ≤ size"):
        tile_coding(*numbers)


def test_too_many_tiles():
    with pytest.raises(InputError, match="the limit is"):
        tile_coding(100_000, 1000, 1000)
