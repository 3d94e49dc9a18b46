"""After an edit, note 4 says what is so or is refused."""

import pytest

from tests.sweep.parameters import edit
from tests.sweep.trial import Outcome, attempt


def tried(example, parameter, value):
    trial = attempt(f"qlearning.{example}", edit(parameter, value))
    return trial.outcome, "\n".join(trial.lines)


@pytest.mark.parametrize(
    ("example", "parameter", "value", "said"),
    [
        ("transition", "qlearning.transition.HERE", "GRID.state('C2')", "from C2 to D2"),
        ("transition", "qlearning.transition.NEXT_VALUES", "-3, -4, -100, -8", "↑ | -1 - 3 = -4"),
        ("exercises", "qlearning.exercises.EXPECTED_CELL", "'B2'", "C2 holds"),
        ("exercises", "qlearning.exercises.Q_GAMMA", "0.0", "answer -4.2"),  # −5 + 0.2 (−1 + 5)
    ],
)
def test_the_wording_follows(example, parameter, value, said):
    outcome, text = tried(example, parameter, value)
    assert outcome == Outcome.PUBLISHED
    assert said in text


@pytest.mark.parametrize(
    ("example", "parameter", "value", "claim"),
    [
        ("trip", "qlearning.trip.MOVES", "FORWARD, FORWARD, FORWARD", "turns_back_once"),
        ("trip", "qlearning.trip.BACK_VALUES", "-7, -1", "forward_is_best"),
        ("transition", "cliff.EPSILON", "0.0", "drop_is_rare"),
        ("transition", "qlearning.transition.HERE", "GRID.state('A3')", "on_the_edge"),
        ("bias", "qlearning.bias.SECOND", "-0.6, -0.05, -0.1", "favorites_look_good"),
        ("exercises", "qlearning.exercises.EXPECTED_VALUES", "-9, -4, -5, -9", "expected_two_tie"),
        ("exercises", "qlearning.exercises.DOUBLE_SECOND", "-1, 4, 4", "double_one_favorite"),
    ],
)
def test_a_claim_guards_the_wording(example, parameter, value, claim):
    outcome, text = tried(example, parameter, value)
    assert outcome == Outcome.REFUSED_BY_A_CLAIM
    assert f"qlearning.{example}.{claim}:" in text


@pytest.mark.parametrize(
    ("example", "parameter", "value", "cause"),
    [
        ("trip", "qlearning.trip.FORWARD_VALUES", "-6, -4", "each of the 3 moves forward"),
        ("curves", "qlearning.curves.BLOCK", "15", "BLOCK must divide the 500 episodes"),
    ],
)
def test_nonsense_is_refused_with_its_cause(example, parameter, value, cause):
    outcome, text = tried(example, parameter, value)
    assert outcome == Outcome.REFUSED_AS_BAD_INPUT
    assert cause in text
