"""After an edit, note 6 says what is so or is refused."""

from tests.notes.edited import false_claims
from tests.sweep.parameters import edit
from tests.sweep.trial import published

INFINITE, ONE_STATE = "offpolicy.infinite", "offpolicy._one_state"
TREE, EXERCISES = "offpolicy.tree", "offpolicy.exercises"


def test_the_coin_need_not_be_fair():
    assert "left with probability 0.25" in published(
        INFINITE, edit(f"{ONE_STATE}.LEFT_CHANCE", "0.25")
    )
    assert "squares_diverge" in false_claims(
        INFINITE, f"{ONE_STATE}.LEFT_CHANCE", "0.9"
    )  # 0.9 / 0.9


def test_the_factors_are_those_of_one_move():
    assert "multiplies P by 0.45, and X by 2." in published(
        INFINITE, edit(f"{INFINITE}.LENGTHS", "1, 5, 10")
    )
    assert "multiplies the ratio by 2," in published(INFINITE, edit(f"{ONE_STATE}.GAMMA", "0.8"))


def test_the_tree_follows_its_moves():
    assert "cut at the hallway" in published(
        TREE, edit(f"{TREE}.MOVES", "trips(WANDERING, '→←→→→')")
    )
    assert "turns_back" in false_claims(TREE, f"{TREE}.MOVES", "trips(WANDERING, '→→')")


def test_the_ratio_exercise_takes_other_trips_and_policies():
    assert "Each move back has" in published(
        EXERCISES, edit(f"{EXERCISES}.TripRatio.trip", "'→←→←→→→'")
    )
    assert "answer 0.0" in published(EXERCISES, edit(f"{EXERCISES}.TripRatio.target", "1.0"))


def test_the_stepper_holds_larger_costs():
    assert "worth −8.25" in published(
        "offpolicy.growing", edit("house.MOVE_REWARD", "-2.0")
    )  # 2 · (−4.125)


def test_the_trips_are_as_told():
    assert "only_direct_counts" in false_claims(
        "offpolicy.five", "offpolicy.five.ROUTES", "'→→→', '→→→'"
    )
    assert "three_kinds" in false_claims(
        "offpolicy.decisions", "offpolicy.decisions.ROUTES", "'→→→',"
    )
    assert "every_move_costs" in false_claims("offpolicy.coverage", "house.MOVE_REWARD", "1.0")
