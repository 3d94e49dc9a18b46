"""Each exercise's answer, against a formula that uses nothing from `gen/`."""

import importlib
import pkgutil

import numpy as np
import pytest

from tests.exercises import formulas
from tests.exercises.test_every_exercise import KINDS

FORMULAS = {
    kind: formula
    for module in pkgutil.iter_modules(formulas.__path__)
    for kind, formula in importlib.import_module(
        f"{formulas.__name__}.{module.name}"
    ).BY_HAND.items()
}


@pytest.mark.parametrize("kind", sorted(KINDS, key=str), ids=lambda kind: kind.__name__)
def test_answer(kind):
    rng = np.random.default_rng(1)
    for exercise in (kind(), *(kind.draw(rng) for _ in range(10))):
        expected = FORMULAS[kind.__name__](exercise)
        assert exercise.solve().answer.value == pytest.approx(expected), exercise
