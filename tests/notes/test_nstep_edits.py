"""Note 5 after an edit: the wording follows the run, or a claim refuses it."""

import pytest

from tests.sweep.parameters import edit
from tests.sweep.trial import attempt, published


def test_a_smaller_reward_is_published_with_what_it_changes():
    text = published("nstep.drive", edit("house.ARRIVAL_REWARD", "5.0"))
    # The returns 3.6, 4.86 and 4.05 miss by 0.45, 0.81 and 0.
    assert "not every step on the way brings the target closer" in text
    assert "the hallway hears of it too" in text


def test_the_worst_estimate_is_named_and_none_is_called_too_low():
    text = published("nstep.drive", edit("house.DRIVING_ESTIMATES", "9.0, 12.0, 11.0"))
    assert "worst error is 3, in V(hallway)" in text
    assert "too low" not in text


@pytest.mark.parametrize(
    ("n", "worked"), [(1, "| -1 + (-1.5) = -2.5"), (3, "| -1 + (-1) + (-1) + (-1.5) = -4.5")]
)
def test_the_expected_return_has_any_length(n, worked):
    assert worked in published("nstep.expected", edit("nstep.expected.N", str(n)))


def test_discounting_raises_each_move_of_the_trail_less():
    text = published("nstep.room", edit("open_room.GAMMA", "0.5"))
    assert "raises 4 values, to 0.0625, 0.125, 0.25 and 0.5" in text


def test_nothing_waits_if_every_run_has_one_step():
    edits = edit("nstep.cliff.N", "1"), edit("nstep.cliff.OTHER_LENGTHS", "()")
    trial = attempt("nstep.cliff", *edits, edit("cliff.EPISODE_COUNT", "2"))
    assert trial.lines[0].startswith("nstep.cliff.some_wait")
