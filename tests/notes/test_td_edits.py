"""Note 3 after an edit: the wording follows the run, or a claim refuses it."""

import pytest

from tests.sweep.parameters import edit
from tests.sweep.trial import Outcome, attempt, published

K, H, S, C = range(4)


def trip(*routes):
    """From the table −5, −4, −2, with α = 0.5."""
    episodes = edit("td.trip.TRIP", f"through(WANDERING, *{routes})")
    return published("td.trip", episodes, edit("td.trip.ALPHA", "0.5"))


def test_the_direct_trip_has_no_bad_news_and_no_gap():
    text = trip([K, H, S, C])
    assert "No error is negative" in text and "This trip shows no gap" in text
    assert "an error of 1, and V(hallway) climbs" in text  # −1 − 2 + 4
    assert "It raises V(kitchen), V(hallway) and V(study)." in text


def test_several_trips_may_start_anywhere():
    text = trip([S, H, S, C], [S, C])
    assert "2 more trips, 4 moves in all" in text
    assert "At t = 0 of trip 1 the robot turns back" in text and "The error is −3" in text
    # The study has dropped to −3.5, so the error is −1 − 3.5 + 4 and not −1 − 2 + 4.
    assert "At t = 1 the real error is −0.5 rather than 1, because V(study)" in text
    assert "G_0 - V(study) = -3 - (-2) = -1" in text


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        (
            "[(WALK, TAKEN), (WALK, FREE), (FREE,), (FREE,)]",
            ["-1 + (0 + 1) / 2 = -0.5", "-1 + 0.75 = -0.25", "free in one of them", "4 against 2"],
        ),
        ("[(WALK, FREE)]", ["Its only return was 1", "charger was free", "the same answer"]),
        ("[(FREE,), (TAKEN,)]", ["No episode passes through the hallway", "never visited"]),
        ("[(WALK, WALK, TAKEN), *[(FREE,)] * 39]", ["-1 + 0.975 = -0.025", "kitchen | hallway"]),
    ],
)
def test_the_batch_takes_any_episodes(seen, expected):
    text = published("td.charger", edit("td.charger.SEEN", seen))
    assert [phrase for phrase in expected if phrase not in text] == []


def test_cells_and_routes_follow_the_cliff():
    wider = edit("cliff.GRID", "cliff(8)"), edit("cliff.EPISODE_COUNT", "6")
    assert "from A1 to the goal in H1" in published("td.cliff", *wider)
    assert "takes 9 moves, along the edge" in published(
        "td.exact", *wider, edit("td.exact.SLIDER_END", "0.02")
    )


def test_an_exercise_that_says_it_explores_must_explore():
    givens = "td.exercises.SarsaStep"
    trial = attempt("td.exercises", edit(f"{givens}.back", "-2"), edit(f"{givens}.forward", "-7"))
    assert trial.outcome == Outcome.REFUSED_BY_A_CLAIM
    assert trial.lines == [
        "td.exercises.sarsa: self.back < self.forward; self.back = -2; self.forward = -7"
    ]
