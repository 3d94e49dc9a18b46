"""A curve that leaves the frame is labelled on its way out."""

import numpy as np
import pytest

from gen.draw.axis import Axis
from gen.draw.chart import Series
from gen.draw.cropped import CroppedPanel


def labelled(curves, crops="above", **options):
    """The panel, and where each of its words stands."""
    series = [Series(name, [0, 1, 2], y) for name, y in curves.items()]
    panel = CroppedPanel(Axis("x", [0, 2]), Axis("y", [-10, 10], crops=crops), series, **options)
    places = [(text, (float(at.get("x")), float(at.get("y")))) for at, text in panel._labels]
    assert all([text for text, _ in places].count(name) <= 1 for name in curves)
    return panel, dict(places)


@pytest.mark.parametrize(("crops", "sign"), [("above", 1), ("below", -1)])
def test_labels_stand_on_their_curves_at_different_heights(crops, sign):
    curves = {"steep": [0, 20, 40], "stays": [0, 1, 2], "late": [0, 0, 16]}
    panel, places = labelled({name: sign * np.array(y) for name, y in curves.items()}, crops)
    assert places["steep"] == pytest.approx(panel.point(0.2, sign * 4), abs=0.1)
    assert places["late"] == pytest.approx(panel.point(1.5, sign * 8), abs=0.1)
    assert places["stays"][0] > panel.point(2, 0)[0]


@pytest.mark.parametrize("y", [[0, 0, np.nan], [0, 0, np.inf], [30, 0, 1e9]])
def test_a_curve_may_overflow_or_start_outside(y):
    panel, places = labelled({"wild": y})
    assert places["wild"] == pytest.approx(panel.point(1, 4), abs=0.1)


def test_only_curves_that_leave_take_their_short_labels():
    _, places = labelled({"leaves": [0, 5, 50], "returns": [0, 50, 5]}, short_labels=["a", "b"])
    assert {"leaves", "returns", "a", "b"} & set(places) == {"a", "returns"}
