from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gen.draw.arithmetic import discounted_sum, moved_toward, rounded, term
from gen.draw.markup import to_tex
from gen.draw.numbers import finer, fixed, number, places_to_tell, read
from gen.draw.question import Answer, Question
from gen.errors import InputError


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (-0.001, "0.00"),
        (0.125, "0.13"),
        (-0.125, "−0.13"),
        (2.675, "2.68"),
        (12345, "12\xa0345.00"),
    ],
)
def test_two_places(x, text):
    assert fixed(x) == text


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (100, "100"),
        (-0.0, "0"),
        (0.005, "0.005"),
        (1e-5, "0.00001"),
        (1e-17, "0"),
    ],
)
def test_shortest_form(x, text):
    assert number(x) == text


@pytest.mark.parametrize("x", [float("nan"), float("inf")])
def test_no_page_gets_a_number_that_is_not_finite(x):
    with pytest.raises(InputError, match="cannot go on a page"):
        number(x)


@given(st.decimals(-(10**6), 10**6, places=3))
def test_rounding_is_to_the_nearest(x):
    assert abs(Decimal(str(read(fixed(float(x))))) - x) <= Decimal("0.005")


@pytest.mark.parametrize(
    ("worked", "result", "tex"),
    [
        (term(-1) + -5 - -4, -2, "-1 - 5 + 4 = -2"),
        (term(1) - rounded(-5.5), 6.5, "1 - (-5.50) = 6.5"),
        (term(1) - (term(2) - 3), 2, "1 - (2 - 3) = 2"),
        (term(-2) ** 2 * -1, -4, r"(-2)^{2} \cdot (-1) = -4"),
        (term(1) / (term(2) * 4), 0.125, r"1 / (2 \cdot 4) = 0.125"),
        (term(1) / 3, 1 / 3, r"1 / 3 \approx 0.3333"),
        (discounted_sum(0.9, [1, 2, 10]), 10.9, r"1 + 0.9 \cdot 2 + 0.81 \cdot 10 = 10.9"),
        (moved_toward(term(2), 0.5, term(4.6)), 3.3, r"2 + 0.5 \cdot (4.6 - 2) = 3.3"),
    ],
)
def test_worked_lines(worked, result, tex):
    assert to_tex(worked.equals(result)) == tex


def test_a_line_that_disagrees_with_the_run_is_refused():
    with pytest.raises(InputError, match="printed arithmetic"):
        moved_toward(term(2), 0.5, term(4.6)).equals(-1.3)


terms = st.recursive(
    st.integers(-9, 9).flatmap(lambda x: st.sampled_from([term(x), rounded(x)])),
    lambda inner: st.tuples(inner, inner).flatmap(
        lambda pair: st.sampled_from([pair[0] + pair[1], pair[0] - pair[1], pair[0] * pair[1]])
    ),
    max_leaves=4,
)


@given(terms)
def test_what_is_printed_evaluates_to_the_value(worked):
    python = to_tex(worked.pieces).replace(r"\cdot", "*").translate(str.maketrans("[]", "()"))
    assert eval(python) == worked.value


def test_a_mistake_too_close_to_tell_apart_is_not_named():
    answer = Answer(1.0, [(1.004, "near"), (2.0, "far"), (2.001, "as far")])
    assert answer.key() == [0.005, 1.0, 2.0]


@pytest.mark.parametrize(
    ("worked", "tex"),
    [
        (rounded(0.25) * 2, r"0.25 \cdot 2 = 0.50"),
        (rounded(0.25) * 0.5, r"0.25 \cdot 0.5 \approx 0.13"),
        (rounded(0.2501) * 2, r"0.25 \cdot 2 = 0.50"),  # as printed, whatever lies behind it
        (term(1) / 3 * 3, r"1 / 3 \cdot 3 = 1.00"),
        (rounded(0.014) + rounded(0.014), r"0.014 + 0.014 \approx 0.03"),
        # 0.125 rounds up, but no number of decimals of 0.08333… would get there.
        (rounded(1 / 12) * 1.5, r"0.083 \cdot 1.5 \approx 0.125"),
    ],
)
def test_a_line_has_the_decimals_to_add_up_and_says_equals_only_if_exact(worked, tex):
    assert to_tex(worked.worked_out(2)) == tex


@pytest.mark.parametrize(
    ("x", "extra", "text"),
    [
        (0.5, 2, "0.50"),
        (0.1236, 0, "0.12"),
        (0.1236, 1, "0.124"),
        (-0.1236, 3, "−0.1236"),
        (0.1749, 1, "0.1749"),  # 0.175 would round to 0.18, where the picture has 0.17.
        (100, 1, "100.00"),
    ],
)
def test_finer(x, extra, text):
    assert finer(x, 2, extra) == text


@pytest.mark.parametrize(
    ("old", "new", "places"),
    [
        (0, 0.5, 2),
        (0, 0.006, 2),
        (0, 0.004, 3),
        (0, -0.0004, 4),
        (0, 0.00004, 2),  # too small to speak of
        (0.3, 0.3, 2),
        (0.125, 0.12, 3),  # 0.125 is within half a digit of 0.12.
        (0.124999, 0.125001, 2),
        (0.125, 0.124999, 6),
    ],
)
def test_places_to_tell(old, new, places):
    assert places_to_tell(old, new, 2) == places


def test_a_question_accepts_only_what_rounds_to_its_result():
    question = Question("", 0.0149, [(0.004, "old"), (0.0101, "as good")])
    assert question.answer.key() == [0.005, 0.01, 0.0]
