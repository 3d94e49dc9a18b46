"""What holds for each exercise, whatever its givens."""

import importlib
import pkgutil
import re

import numpy as np
import pytest

from gen import exercises
from gen.draw.question import Answer
from gen.errors import InputError
from gen.exercises.exercise import Exercise, Solution, Unmet, given, require
from tests.commands import ROOT

KINDS = {
    kind
    for module in pkgutil.iter_modules(exercises.__path__)
    for kind in vars(importlib.import_module(f"gen.exercises.{module.name}")).values()
    if isinstance(kind, type) and issubclass(kind, Exercise) and kind is not Exercise
}
WORDINGS = {
    name: wording
    for page in (ROOT / "docs/en").glob("*.md")
    for name, wording in re.findall(r"(?ms)^@exercise ([\w.]+)$(.*?)^@end", page.read_text("utf-8"))
}


@pytest.mark.parametrize("kind", sorted(KINDS, key=str), ids=lambda kind: kind.__name__)
def test_200_draws_meet_their_conditions_and_no_mistake_is_right(kind):
    rng = np.random.default_rng(0)
    drawn = [kind.draw(rng) for _ in range(200)]
    assert len(set(drawn)) >= 20
    for exercise in set(drawn):
        answer = exercise.solve().answer  # An unmet condition raises.
        assert all(abs(wrong - answer.value) > answer.tolerance for wrong, _ in answer.mistakes)


@pytest.mark.parametrize("name", WORDINGS)
def test_an_exercise_quotes_only_its_own_numbers(name):
    quoted = re.findall(r"@\{([a-z][\w.]*)", WORDINGS[name])
    assert [value for value in quoted if not value.startswith(f"{name}_")] == []
    assert quoted and "@claim" not in WORDINGS[name]


def test_every_exercise_with_an_answer_box_is_one_of_these():
    assert len(WORDINGS) == len(KINDS)


class Difference(Exercise):
    pair: tuple[int, int] = given((3, 1), range(4))

    def solve(self):
        larger, smaller = self.pair
        require(larger > smaller)
        return Solution(Answer(larger - smaller, [(larger + smaller, "added")]))


def test_drawing_goes_on_until_the_conditions_hold_and_the_mistakes_miss():
    rng = np.random.default_rng(0)
    assert {Difference.draw(rng).pair for _ in range(100)} == {(2, 1), (3, 1), (3, 2)}
    with pytest.raises(Unmet):
        Difference((1, 3)).solve()


def test_choices_that_never_suit_are_refused():
    class Hopeless(Difference):
        pair: tuple[int, int] = given((3, 1), [2])

    with pytest.raises(InputError, match="suited Hopeless"):
        Hopeless.draw(np.random.default_rng(0))
