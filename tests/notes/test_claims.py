"""A false claim explains itself, and a lead is measured in standard errors."""

import math
from pathlib import Path

import numpy as np
import pytest

from gen.errors import InputError
from gen.notes.sheet import Sheet
from gen.rl.experiments import lead


@pytest.fixture
def out():
    return Sheet("note.example")


def test_a_false_claim_gives_its_line_its_condition_and_its_values(out):
    route, width = [3, 4, 5], 6
    out.claim("holds", width > 0)
    out.claim(
        "long",
        route[-1] == 5 and len(route) > width + 2,
    )
    (claim,) = out.false_claims
    assert (claim.name, claim.file) == ("note.example.long", Path(__file__))
    assert claim.file.read_text("utf-8").splitlines()[claim.line - 1] == "    out.claim("
    assert claim.evidence == [
        "route[-1] == 5 and len(route) > width + 2",
        "route[-1] = 5",
        "len(route) = 3",
        "width + 2 = 8",
    ]


def test_it_looks_inside_arrays_and_loops(out):
    errors, bounds = np.array([0.5, 2 / 3]), {0: np.float64(0.25)}
    out.claim("arrays", holds=(errors < 0.6).all())
    out.claim("loops", all(errors[n] < bounds[n] for n in bounds))
    arrays, loops = (claim.evidence[1:] for claim in out.false_claims)
    assert arrays == ["errors = array([0.5 , 0.6667])"]
    assert loops == [*arrays, "bounds = {0: 0.25}"]


def test_a_part_that_was_never_reached_does_not_hide_the_claim(out):
    found = []
    out.claim("first", found and found[0] > 1)
    assert out.false_claims[0].evidence[1:] == ["found = []"]


@pytest.mark.parametrize(
    ("higher", "lower", "expected"),
    [
        ([3, 5, 7, 9], [2, 4, 4, 6], 2 * math.sqrt(3)),  # gaps 1, 1, 3, 3: mean 2, error 1/√3
        ([True, True, True, False], 0.5, 1),  # mean 1/4, error 1/4
        ([1, 1], [2, 2], -math.inf),
        ([1, 2], [1, 2], 0),
    ],
)
def test_lead(higher, lower, expected):
    assert lead(higher, lower) == pytest.approx(expected)


def test_one_run_shows_nothing():
    with pytest.raises(InputError, match="at least two runs"):
        lead([1.0], 0)
