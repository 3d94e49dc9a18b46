"""After an edit, note 8 follows its parameters or names the claim that fails."""

import pytest

from tests.notes.edited import false_claims
from tests.sweep.parameters import edit
from tests.sweep.trial import published


@pytest.mark.parametrize(
    ("example", "parameter", "value", "expected"),
    [
        ("drive", "house.DRIVING_ESTIMATES", "15.0, 4.0, 6.0", "estimates are 15, 4 and 6."),
        ("drive", "house.ARRIVAL_REWARD", "-10.0", "the 3.6 of TD(0) and the −8.1 of Monte"),
        # −6 + 0.25 (−2 − 5 + 6)
        (
            "exercises",
            "traces.exercises.SarsaLambdaStep.reward",
            "-2.0",
            "leaves the kitchen's move at −6.25",
        ),
        ("views", "traces.views.LARGE_LAM", "1.0", "𝜆 = 1"),
        ("room", "traces.room.LAM", "0.5", "0.500 for the last down to 0.002"),  # 0.5 · 0.5⁸
    ],
)
def test_published(example, parameter, value, expected):
    assert expected in published(f"traces.{example}", edit(parameter, value))


@pytest.mark.parametrize(
    ("example", "parameter", "value", "claim"),
    [
        ("views", "traces.views.LARGE_LAM", "0.3", "whole_takes_most"),
        ("kinds", "traces.kinds.ROUTE", "[KITCHEN, HALLWAY, STUDY, CHARGER]", "two_visits"),
        ("kinds", "house.DRIVING", "house(-1.0, ARRIVAL_REWARD)", "only_last_error"),
        ("exercises", "traces.exercises.AccumulatingTrace.route", "'study hallway'", "trace"),
        ("exercises", "traces.exercises.DutchTrace.alpha", "1.0", "dutch"),
        ("room", "traces.room.OTHER_LAMS", "0.0, 0.5", "has_both_extremes"),
        ("room", "traces.room.EPISODE_COUNT", "1", "has_second_episode"),
    ],
)
def test_refused(example, parameter, value, claim):
    assert claim in false_claims(f"traces.{example}", parameter, value)
