"""Data is never clipped or overdrawn in silence."""

import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gen.draw.axis import Axis
from gen.draw.bars import Bars
from gen.draw.chart import Panel, Series
from gen.draw.words import Words
from gen.errors import InputError

UNIT = Axis("", [0, 0.5, 1])


def test_ticks_that_hold_the_data_are_kept():
    assert UNIT.covering([[0, 0.3], [1]]) is UNIT


@given(st.lists(st.floats(-1e9, 1e9), min_size=1), st.booleans())
def test_an_axis_grows_to_hold_any_data(values, is_log):
    data = 1e-6 + np.abs(values) if is_log else np.array(values)
    ticks = Axis("", [1, 10], is_log=is_log).covering([data]).ticks
    slack = 1e-9 * (ticks[-1] - ticks[0])
    assert ticks[0] - slack <= data.min() and data.max() <= ticks[-1] + slack
    assert 2 <= len(ticks) <= 9


def test_a_panel_holds_its_curves_and_their_bands():
    panel = Panel(UNIT, UNIT, [Series("", [0, 3], [0.5, 0.9], spread=[0.1, 1.1])])
    assert panel.x.holds([0, 3]) and panel.y.holds([-0.2, 2])


def test_a_cropped_axis_grows_only_to_keep_each_curve_in_sight():
    cropped = Axis("", [0, 1], crops="above")
    assert cropped.covering([[0.5, 80, np.inf, np.nan]]) is cropped
    assert cropped.covering([[-2, 80]]).span == (-2, 1)
    assert cropped.covering([[0.5, 80], [3, 80]]).span == (0, 3)


@pytest.mark.parametrize(("axis", "value"), [(UNIT, np.nan), (Axis("", [1, 10], is_log=True), 0)])
def test_what_no_axis_could_show_is_refused(axis, value):
    with pytest.raises(InputError, match="cannot show"):
        axis.covering([[1, value]])


def test_a_curve_of_a_stepper_must_fit_its_frame():
    with pytest.raises(InputError, match="leaves its chart"):
        Panel(UNIT, UNIT, []).curve([0, 1], [0, 1.5])


@pytest.mark.parametrize("share", [0.6, -0.1])
def test_a_bar_must_fit_its_scale(share):
    with pytest.raises(InputError, match=r"outside its scale, 0 to 0\.5"):
        Bars(1, "", "grey", scale=0.5).show([("a", share)])


def test_the_users_matplotlib_settings_change_nothing():
    def drawn():
        curve = Series("", np.linspace(0, 1, 200), np.linspace(0, 1, 200) ** 2, spread=0.1)
        return Panel(UNIT, UNIT, [curve]).svg(Words({}), "")

    usual = drawn()
    settings = {"savefig.bbox": "tight", "lines.marker": "o", "path.simplify": False}
    with matplotlib.rc_context(settings):
        assert drawn() == usual
        assert matplotlib.rcParams["lines.marker"] == "o"
