"""After an edit, note 9 follows its parameters or is refused for a reason that it names."""

import pytest

from tests.notes.edited import false_claims, refusal
from tests.sweep.parameters import edit
from tests.sweep.trial import published


def example_of(parameter):
    return f"approx.{parameter.partition('.')[0]}"


@pytest.mark.parametrize(
    ("parameter", "value", "expected"),
    [
        ("count.HEADINGS", "4", "can tell apart 4 headings"),
        ("rooms.ALPHA", "0.3", "return is −5.4, where it would have been 3."),  # −2 − (0.2 + 3.2)
        ("steps.FIRST_SHOWN", "1", "The first and the last 2 of 300 episodes"),
        ("steps.WIDTH", "15", "one group of 15 states"),
        ("tiles.TILINGS", "2", "One row of states under 2 tilings"),
        ("tiles.WIDTH", "12", "| 1, 2, 3, 4, 9, 10, 11, 12 | 2 · 0.2 = 0.4 |"),
        ("tiles.VISITED", "1", "| 1, 2 | 3 · 0.2 = 0.6 |"),
        ("triad.BEHAVIOR", "staying(0.55)", "the behavior policy with 0.55"),
        ("triad.EPISODE_COUNT", "40", "The first 40 episodes"),
        ("triad.START", "50", "anything above 200 is out of the frame"),
        ("exercises.TileNeighbor.shared", "7", "other weight is still 0"),
        ("exercises.TileNeighbor.g", "-5.0", "3 · (-0.25) = -0.75"),
    ],
)
def test_the_wording_follows(parameter, value, expected):
    assert expected in published(example_of(parameter), edit(f"approx.{parameter}", value))


def test_the_staircase_has_room_for_larger_rewards():
    text = published("approx.steps", edit("approx._jumping_walk.RIGHT_REWARD", "2.0"))
    assert "−1 | −0.5 | 0 | 0.5 | 1 | 1.5 | 2 |" in text


@pytest.mark.parametrize(
    ("example", "parameter", "value", "claim"),
    [
        ("rooms", "rooms.TRIP", "through(WANDERING, [STUDY, CHARGER])", "goes_straight"),
        ("steps", "steps.SIZE", "16", "equal_groups"),
        ("tiles", "tiles.WIDTH", "7", "even_shift"),
        ("triad", "triad.GAMMA", "0.99", "staying_has_no_error"),
        ("triad", "triad.X", "1, 3, 0", "doubles"),
        ("exercises", "exercises.GradientStep.x", "0.0, 1.0", "mc"),
        ("exercises", "exercises.Chase.gamma", "0.5", "chase"),
    ],
)
def test_a_claim_stops_a_false_sentence(example, parameter, value, claim):
    assert claim in false_claims(f"approx.{example}", f"approx.{parameter}", value)


@pytest.mark.parametrize(
    ("parameter", "value", "cause"),
    [
        ("steps.SIZE", "30", "room for 8 groups, not 10"),
        ("tiles.VISITED", "13", "from 1 to 12, not 13"),
        ("triad.TARGET", "staying(1.0)", "below 1, not 1.0"),
    ],
)
def test_bad_input_is_named(parameter, value, cause):
    assert cause in refusal(example_of(parameter), f"approx.{parameter}", value)


def test_the_triad_may_diverge_for_as_long_as_its_weight_is_a_number():
    longer = edit("approx.triad.EPISODE_COUNT", "2000")  # The weight passes 10³⁰.
    assert "After 2000 episodes, our run has" in published("approx.triad", longer)
