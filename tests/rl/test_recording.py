import pytest

from gen.errors import InputError
from gen.rl.recording import mark, recording


def count_to(last):
    for i in range(last + 1):  # noqa: B007
        mark("count")


def test_before_is_refused_where_that_moment_was_not_kept():
    with recording(lambda at: at.i in (0, 1, 5, 6)) as moments:
        count_to(6)
    first, second, after_gap, last = moments
    assert (first.before.i, second.before.i, last.before.i) == (0, 0, 5)
    assert after_gap.previous.i == 1
    with pytest.raises(InputError, match="the moment before 'count' was not kept"):
        _ = after_gap.before
