"""After an edit, note 6 says what is so or is refused."""

import pytest

from tests.sweep.parameters import edit
from tests.sweep.trial import Outcome, attempt


def tried(example, parameter, value):
    trial = attempt(f"offpolicy.{example}", edit(parameter, value))
    return trial.outcome, "\n".join(trial.lines)


@pytest.mark.parametrize(
    ("example", "parameter", "value", "said"),
    [
        ("infinite", "offpolicy._one_state.LEFT_CHANCE", "0.25", "left with probability 0.25"),
        ("infinite", "offpolicy._one_state.GAMMA", "0.8", "multiplies the ratio by 2,"),
        ("infinite", "offpolicy.infinite.LENGTHS", "1, 5, 10", "multiplies P by 0.45, and X by 2."),
        ("tree", "offpolicy.tree.MOVES", "robot.trips('→←→→→')", "cut at the hallway"),
        ("exercises", "offpolicy.exercises.RATIO_ROUTE", "'→←→←→→→'", "Each move back has"),
        ("exercises", "offpolicy.exercises.RATIO_TARGET", "1.0", "answer 0.0"),
        ("growing", "house.MOVE_REWARD", "-2.0", "makes the kitchen worth −8.25"),  # 2 · −4.125
    ],
)
def test_the_wording_follows(example, parameter, value, said):
    outcome, text = tried(example, parameter, value)
    assert outcome == Outcome.PUBLISHED
    assert said in text


@pytest.mark.parametrize(
    ("example", "parameter", "value", "claim"),
    [
        ("coverage", "house.MOVE_REWARD", "1.0", "every_move_costs"),
        ("five", "offpolicy.five.ROUTES", "'→→→', '→→→', '→←→→→'", "only_direct_counts"),
        ("decisions", "offpolicy.decisions.ROUTES", "'→→→', '→←→→→'", "three_kinds"),
        ("tree", "offpolicy.tree.MOVES", "robot.trips('→→')", "turns_back"),
        ("infinite", "offpolicy._one_state.LEFT_CHANCE", "0.9", "squares_diverge"),  # 0.9 / 0.9
    ],
)
def test_a_claim_guards_the_wording(example, parameter, value, claim):
    outcome, text = tried(example, parameter, value)
    assert outcome == Outcome.REFUSED_BY_A_CLAIM
    assert f"offpolicy.{example}.{claim}:" in text
