"""A chart's curves and bands are where their numbers say, and its download explains itself."""

import csv
import re
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from gen.draw.axis import Axis
from gen.draw.chart import Chart, Panel, Series, family
from gen.draw.words import Words
from gen.publish.pages.catalog import Catalog
from tests.commands import ROOT

ACROSS, UP = Axis("Episode", [0, 1]), Axis("Error", [0, 10], crops="above")


def drawn(panel, css):
    path = fromstring(panel.svg(Words({}), "")).find(f".//{{*}}path[@class='{css}']")
    shift = np.array(re.findall(r"[-\d.]+", path.get("transform", "0 0")), float)
    corners = np.array(re.findall(r"[-\d.]+", path.get("d")), float).reshape(-1, 2) + shift
    return set(map(tuple, corners.round(1).tolist()))


def test_a_band_lies_evenly_around_its_curve():
    # The frame runs from x = 44 to 364, and from y = 232 up to 32: 20 for each unit.
    panel = Panel(ACROSS, UP, [Series("", [0, 1], [3, 6], spread=[1, 2])], height=276)
    assert drawn(panel, "curve blue") == {(44, 172), (364, 112)}
    assert drawn(panel, "band blue") == {(44, 152), (44, 192), (364, 72), (364, 152)}


def test_eight_curves_look_different_and_the_last_two_have_dashes_of_their_own():
    inks = [series.ink for series in family("n", [0], dict.fromkeys(range(8), (0,)))]
    assert inks[:6] == ["blue", "violet dashed", "green", "amber dashed", "red", "grey dashed"]
    styles = (ROOT / "docs/theme/assets/styles/figures.css").read_text("utf-8")
    dashes = {
        re.search(rf"\.{ink.split()[1]} {{[^}}]*dasharray:(.*);", styles)[1] for ink in inks[5:]
    }
    assert len(dashes) == 3


def download(y, language="en", title=""):
    chart = Chart([Panel(ACROSS, UP, [Series("TD", [0, 1], y)], title=title)], "")
    words = Catalog(ROOT / "docs" / language).words()
    return list(csv.reader(chart.files("", words)[".csv"][1:].splitlines()))


@pytest.mark.parametrize(
    ("title", "heading"), [("", "x: Episode; y: Error"), ("Left", "Left (x: Episode; y: Error)")]
)
def test_the_download_names_x_and_y(title, heading):
    assert download([3, 6], title=title) == [
        ["panel", "series", "x", "y", "half-width of the band"],
        [heading, "TD", "0", "3", ""],
        [heading, "TD", "1", "6", ""],
    ]


@pytest.mark.parametrize("lost", [np.inf, np.nan])
def test_the_download_says_why_a_value_is_blank(language, lost):
    header, kept, blank = download([3, lost], language)
    assert (len(header), kept[3:], blank[3]) == (6, ["3", "", ""], "")
    assert blank[5].startswith({"en": "diverged", "es": "divergió"}[language])


def test_a_point_lies_on_the_curve_through_it_on_logarithmic_axes():
    decades = Axis("", [1, 10, 100], is_log=True)
    panel = Panel(decades, decades, [Series("", [1, 10], [100, 10])], height=276)
    assert drawn(panel, "curve blue") == {(44, 32), (204, 132)}
    assert panel.point(10, 10) == pytest.approx((204, 132))
