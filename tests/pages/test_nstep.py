"""Note 5, as built."""

import pytest

from tests.pages.reader import BuiltPage


@pytest.fixture
def page(site, language):
    return BuiltPage(site, language, "n-step")


def test_returns_from_the_kitchen(page):
    page.assert_says("8.1, 9 * 10", "2, 4 * 6")
    page.assert_table(
        "nstep.drive.returns",
        """
        1   | 0 + 0.9 · 4 = 3.6
        2   | 0 + 0.9 · 0 + 0.81 · 6 = 4.86
        3 * | 0 + 0.9 · 0 + 0.81 · 10 = 8.1
        """,
    )


def test_error_reduction(page):
    page.assert_table(
        "nstep.drive.errors",
        """
        1 | 4.5  | 0.9 · 6.1 = 5.49
        2 | 3.24 | 0.81 · 6.1 ≈ 4.94
        """,
    )


def test_two_step_td(page):
    page.assert_table(
        "nstep.drive.updates",
        """
        0 | 0, hallway   | n*
        1 | 0, study     | V(kitchen): 2 → 3.43, * 0.81 · 6 = 4.86
        2 | +10, charger | V(hallway): 4 → 6.5, * 0 + 0.9 · 10 = 9
        3 | epis*        | V(study): 6 → 8, * 10
        """,
    )
    page.assert_says("2 * 2.8 (* 3.6) * 4 * 4.7 (* 5.4)")


def test_sum_of_td_errors(page):
    page.assert_says(
        "δ0 = 0 + 0.9 · 4 − 2 = 1.6",
        "δ1 = 0 + 0.9 · 6 − 4 = 1.4",
        "1.6 + 0.9 · 1.4 = 2.86",
        "4.86 − 2 = 2.86",
    )


def test_figure_7_2(page):
    short, long = page.curves("nstep.walk.sweep")
    curves = dict(zip([2**k for k in range(10)], short + long, strict=True))
    error, n, alpha = min((e, n, a) for n, curve in curves.items() for a, e in curve.items())
    assert (n, alpha) == (4, 0.4)
    assert 0.245 <= error <= 0.284
    assert [round(curve[0], 4) for curve in curves.values()] == [0.5477] * 10


def test_open_room(page):
    panels = page.part("nstep.room.episode").select("svg.panel")
    counts = [(len(each.select(".changed")), len(each.select(".step"))) for each in panels]
    assert counts == [(1, 8), (4, 5)]
    page.assert_says("n = 4, * 4 val* 0.5")


def test_expected_sarsa_return(page):
    page.assert_says("0.9 · (−1) + 0.1 · (−6) = −1.5")
    page.assert_table(
        "nstep.expected.returns",
        """
        Sarsa          | −1 + (−1) + (−6) = −8
        Expected Sarsa | −1 + (−1) + (−1.5) = −3.5
        """,
    )


def test_ratios(page):
    page.assert_table(
        "nstep.ratios.greedy",
        """
        *         | 1/0.9 ≈ 1.11    | 0/0.1 = 0
        ρ t+1:t+3 | 1/0.9 3 ≈ 1.37 | 0 *
        """,
    )


def test_exercises(page):
    assert page.answer("nstep.exercises.two_step") == 4.4  # 2 − 0.8 + 0.64 · 5
    assert page.answer("nstep.exercises.late_update") == 3.6  # 3 + 0.25 (−1 + 6.4 − 3)
    assert page.answer("nstep.exercises.ratio") == 1.5625  # 1 / 0.8²
