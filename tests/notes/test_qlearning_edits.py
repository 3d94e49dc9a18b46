"""After an edit, note 4 says what is so or is refused."""

from tests.notes.edited import false_claims, refusal
from tests.sweep.parameters import edit
from tests.sweep.trial import published

TRIP, STEP, EXERCISES = "qlearning.trip", "qlearning.transition", "qlearning.exercises"


def test_cell_names_follow():
    assert "from C2 to D2" in published(STEP, edit(f"{STEP}.HERE", "GRID.state('C2')"))
    assert "C2 holds" in published(EXERCISES, edit(f"{EXERCISES}.ExpectedSarsaStep.here", "'B2'"))


def test_sarsa_is_shown_picking_the_best_move():
    assert "↑ | -1 - 3 = -4" in published(STEP, edit(f"{STEP}.NEXT_VALUES", "-3, -4, -100, -8"))


def test_an_exercise_may_ignore_the_future():
    assert "answer -4.2" in published(
        EXERCISES, edit(f"{EXERCISES}.QLearningStep.gamma", "0.0")
    )  # −5 + 0.2 (−1 + 5)


def test_the_trip_is_as_told():
    assert "turns_back_once" in false_claims(TRIP, f"{TRIP}.MOVES", "FORWARD, FORWARD, FORWARD")
    assert "forward_is_best" in false_claims(TRIP, f"{TRIP}.BACK_VALUES", "-7, -1")


def test_the_step_risks_a_fall():
    assert "drop_is_rare" in false_claims(STEP, "cliff.EPSILON", "0.0")
    assert "on_the_edge" in false_claims(STEP, f"{STEP}.HERE", "GRID.state('A3')")


def test_ties_are_where_the_exercises_say():
    assert "expected" in false_claims(
        EXERCISES, f"{EXERCISES}.ExpectedSarsaStep.values", "-9, -4, -5, -9"
    )
    assert "double" in false_claims(EXERCISES, f"{EXERCISES}.DoubleStep.second", "-1, 4, 4")


def test_nonsense_is_refused_with_its_cause():
    assert "each of the 3 moves forward" in refusal(TRIP, f"{TRIP}.FORWARD_VALUES", "-6, -4")
    assert "BLOCK must divide the" in refusal("qlearning.curves", "qlearning.curves.BLOCK", "15")
