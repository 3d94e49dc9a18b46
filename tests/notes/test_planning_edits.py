"""After an edit, note 7 follows its parameters or says why it cannot."""

import pytest

from tests.notes.edited import false_claims, refusal
from tests.sweep.parameters import edit
from tests.sweep.trial import published


@pytest.mark.parametrize(
    ("example", "parameter", "value", "expected"),
    [
        ("curiosity", "curiosity.WAITS", "900, 100", "At 0.003 a time"),  # 0.0001 √900
        ("drive", "drive.DRAWS", "KITCHEN, HALLWAY, KITCHEN", "n = 3"),
        ("exercises", "exercises.BonusTarget.best", "-2.0", "0.01 · 30 + 0.9 · (-2) = -1.5"),
        ("exercises", "exercises.PlannedUpdate.back", "10.0", "The target is 0 + 0.8 · 10 = 8"),
        ("branching", "branching.BRANCHINGS", "50, 2, 3, 4, 5, 6, 7", "At b = 50, just 5 samples"),
    ],
)
def test_published(example, parameter, value, expected):
    assert expected in published(f"planning.{example}", edit(f"planning.{parameter}", value))


@pytest.mark.parametrize(
    ("example", "parameter", "value", "claim"),
    [
        ("curiosity", "planning._setting.GAMMA", "1.0", "forever_is_finite"),
        ("curiosity", "planning._setting.KAPPA", "0.01", "bonus_is_tiny"),
        ("drive", "planning.drive.DRAWS", "KITCHEN, HALLWAY, KITCHEN, STUDY", "last_draw_pays_off"),
        ("exercises", "planning.exercises.BonusTarget.now", "160", "bonus"),
        ("exercises", "planning.exercises.QueuedUpdate.old", "-5.0", "sweep"),
        ("sweep", "planning.sweep.ALPHA", "0.3", "value_is_target"),
        ("sweep", "planning.sweep.PLANNING_STEPS", "1", "solved"),
        ("sweep", "house.DRIVING_GAMMA", "1.0", "one_waits"),
    ],
)
def test_refused(example, parameter, value, claim):
    assert claim in false_claims(f"planning.{example}", parameter, value)


def test_the_drive_needs_something_to_draw():
    assert "DRAWS must name" in refusal("planning.drive", "planning.drive.DRAWS", "()")
