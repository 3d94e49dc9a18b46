"""Note 2 follows an edit, or names the claim that it breaks."""

import pytest

from gen.rl.grid import LEFT
from tests.notes.edited import false_claims, refusal
from tests.sweep.parameters import edit
from tests.sweep.trial import published

ONE_TRIP = "through(WANDERING, [0, 1, 2, 3])"
STRAIGHT_TRIPS = "through(WANDERING, [0, 1, 0, 1, 2, 3], [0, 1, 2, 3])"


def test_the_detour_names_its_own_cells_and_directions():
    detour = edit("mc.detour.DETOUR", f"[RIGHT, RIGHT, UP, {LEFT}, UP, RIGHT]")
    text = published("mc.detour", detour, edit("mc.detour.SHORTCUT", "[RIGHT, RIGHT, UP, UP]"))
    assert "In C2 it stands next to the cookie" in text
    assert "going left is worth 0.81 and going up is still at 0" in text
    assert "Q(C2, a)" in text


def test_the_wait_is_a_whole_number_of_visits():
    assert "once in 13 visits" in published("mc.detour", edit("mc._exploration.EPSILON", "0.3"))


def test_weights_forgive_binary_noise():
    text = published("mc.means", edit("mc.means.ALPHA", "0.3"))
    assert "weights 0.3, 0.21, 0.147 and 0.1029." in text


def test_one_earlier_return_is_not_an_average():
    text = published("mc.exercises", edit("mc.exercises.RepeatedPair.earlier", "1"))
    assert "0.729, from a single return" in text


def test_the_exercises_do_not_lean_on_the_examples():
    costly = edit("house.DRIVING", "house(-1.0, 10.0)")
    assert published("mc.exercises", costly) == published("mc.exercises")


def test_equal_rates_of_exploration_merge():
    assert published("mc.control", edit("mc._exploration.EPSILONS", "(0.2, 0.2)"))


@pytest.mark.parametrize(
    ("example", "parameter", "value", "claim"),
    [
        ("mc.trips", "house.LUCKY_TRIPS", ONE_TRIP, "two_trips"),
        ("mc.trips", "house.LUCKY_TRIPS", STRAIGHT_TRIPS, "second_revisits_the_hallway"),
        ("mc.detour", "mc._exploration.EPSILON", "0.0", "explores"),
        ("mc.detour", "mc.detour.DETOUR", "[UP, RIGHT, UP, RIGHT]", "is_a_detour"),
        ("mc.exercises", "mc.exercises.FirstVisits.one", "'SC'", "visits"),
        ("mc.exercises", "mc.exercises.TiedChance.values", "1, 0, 0, 0", "chance"),
        ("mc.exercises", "mc.exercises.RepeatedPair.route", "'→↑→↑'", "pair"),
    ],
)
def test_a_false_sentence_is_refused(example, parameter, value, claim):
    assert claim in false_claims(example, parameter, value)


@pytest.mark.parametrize(
    ("example", "parameter", "value", "cause"),
    [
        ("mc.detour", "mc.detour.DETOUR", "[UP, UP]", "the route A1, A2, A3 does not end"),
        ("mc.detour", "mc.detour.DETOUR", "[UP, RIGHT] * 3", "goal in C3 before its last move"),
        ("mc.control", "mc._exploration.EPSILON", "0.0", "needs ε > 0"),
    ],
)
def test_senseless_input_is_explained(example, parameter, value, cause):
    assert cause in refusal(example, parameter, value)
