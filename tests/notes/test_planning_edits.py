"""After an edit, note 7 follows its parameters or says why it cannot."""

import pytest

from tests.sweep.parameters import edit
from tests.sweep.trial import Outcome, attempt, published


@pytest.mark.parametrize(
    ("example", "parameter", "value", "expected"),
    [
        ("curiosity", "curiosity.WAITS", "900, 100", "At 0.003 a time"),  # 0.0001 √900
        ("drive", "drive.DRAWS", "KITCHEN, HALLWAY, KITCHEN", "n = 3"),
        ("exercises", "exercises.BONUS_BEST", "-2.0", "0.01 · 30 + 0.9 · (-2) = -1.5"),
        ("exercises", "exercises.DYNA_BACK", "10.0", "The target is 0 + 0.8 · 10 = 8"),
        ("branching", "branching.BRANCHINGS", "50, 2, 3, 4, 5, 6, 7", "At b = 50, just 5 samples"),
    ],
)
def test_published(example, parameter, value, expected):
    assert expected in published(f"planning.{example}", edit(f"planning.{parameter}", value))


@pytest.mark.parametrize(
    ("example", "parameter", "value", "cause"),
    [
        ("curiosity", "planning._setting.GAMMA", "1.0", "forever_is_finite"),
        ("curiosity", "planning._setting.KAPPA", "0.01", "bonus_is_tiny"),
        ("drive", "planning.drive.DRAWS", "KITCHEN, HALLWAY, KITCHEN, STUDY", "last_draw_pays_off"),
        ("drive", "planning.drive.DRAWS", "()", "DRAWS must name"),
        ("exercises", "planning.exercises.BONUS_NOW", "160", "BONUS_THEN must be"),
        ("exercises", "planning.exercises.SWEEP_OLD", "-5.0", "pair_is_queued"),
        ("sweep", "planning.sweep.ALPHA", "0.3", "value_is_target"),
        ("sweep", "planning.sweep.PLANNING_STEPS", "1", "solved"),
        ("sweep", "house.DRIVING_GAMMA", "1.0", "one_waits"),
    ],
)
def test_refused(example, parameter, value, cause):
    trial = attempt(f"planning.{example}", edit(parameter, value))
    assert Outcome.PUBLISHED < trial.outcome < Outcome.FAILED
    assert cause in "\n".join(trial.lines)
