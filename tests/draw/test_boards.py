"""Colours and marks land where a reader expects them. The coordinates are worked out by hand."""

import re
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from gen.draw.boards import ActionBoard, StateBoard, heat
from gen.draw.maze_board import MazeBoard
from gen.publish.pages.catalog import Catalog
from gen.rl.grid import DOWN, LEFT, RIGHT, UP, Grid
from tests.commands import ROOT

# Its top left corner is drawn at (26, 14), and y grows downward. Cell 4 is the middle one.
GRID, MIDDLE = Grid("..G\n...\nS..", goal_reward=1), 4
WIDE = Grid("S...G", move_reward=-1)


def points(path):
    return [(float(x), float(y)) for x, y in re.findall(r"([-\d.]+),([-\d.]+)", path)]


@pytest.mark.parametrize(
    ("value", "style"),
    [
        (-10, "fill:var(--below);fill-opacity:1"),
        (50, "fill:var(--above);fill-opacity:1"),
        (1, "fill:var(--above);fill-opacity:0.25"),  # 0.1 ^ 0.6
        (-1, "fill:var(--below);fill-opacity:0.25"),
        (0, "fill:var(--above);fill-opacity:0"),
    ],
)
def test_heat(value, style):
    assert heat(value, 10) == style


def test_the_theme_makes_below_zero_warm_and_above_it_blue():
    styles = "".join(f.read_text("utf-8") for f in (ROOT / "docs/theme/assets").rglob("*.css"))
    for side, is_warm in (("below", True), ("above", False)):
        colours = re.findall(r"#(\w\w)\w\w(\w\w)", "".join(re.findall(f"--{side}:.*", styles)))
        assert {int(red, 16) > int(blue, 16) for red, blue in colours} == {is_warm}


def test_each_board_colours_a_value_by_its_sign():
    q = np.zeros((9, 4))
    q[3], q[5] = -1, 1
    for scene, suffix in (
        (StateBoard(GRID).show(q[:, 0]), ""),
        (ActionBoard(GRID).show(q), "-2"),
        (MazeBoard(GRID, "").show(q, 0), ""),
    ):
        assert (scene[f"v3{suffix}", "text"], scene[f"v5{suffix}", "text"]) == ("−1.00", "1.00")
        assert "below" in scene[f"h3{suffix}", "style"] and "above" in scene[f"h5{suffix}", "style"]


@pytest.mark.parametrize(
    ("a", "corners"),
    [
        (UP, {(116, 104), (206, 104)}),
        (RIGHT, {(206, 104), (206, 194)}),
        (DOWN, {(116, 194), (206, 194)}),
        (LEFT, {(116, 104), (116, 194)}),
    ],
)
def test_a_wedge_is_on_the_side_that_its_move_leaves_by_and_holds_its_number(a, corners):
    board = ActionBoard(GRID)
    marked = board.show(np.zeros((9, 4)), changed=[(MIDDLE, a)])["changed", "d"]
    assert set(points(marked)) == {(161, 149), *corners}
    assert board.canvas.shapes.find(f"*[@data-slot='h4-{a}']").get("d") == marked

    (label,) = (each for each, _ in board.canvas._labels if each.get("data-slot") == f"v4-{a}")
    offset = np.array([float(label.get("x")), float(label.get("y"))]) - (161, 149)
    assert np.array_equal(np.sign(offset), np.sign(np.mean([*corners], axis=0) - (161, 149)))


@pytest.mark.parametrize(("a", "neighbor"), [(UP, 1), (RIGHT, 5), (DOWN, 7), (LEFT, 3)])
def test_an_arrow_runs_from_its_cell_into_the_next(a, neighbor):
    q, move = np.zeros((9, 4)), [(MIDDLE, a)]
    for size, scene in (
        (92, StateBoard(GRID).show(q[:, 0], moves=move)),
        (90, ActionBoard(GRID).show(q, moves=move)),
        (38, MazeBoard(GRID, "").show(q, 0, moves=move)),
    ):
        tail, tip, barb, point, other_barb = points(scene["moves", "d"])
        cells = [3 * ((y - 14) // size) + (x - 26) // size for x, y in (tail, tip)]
        assert (cells, point) == ([MIDDLE, neighbor], tip)
        along = np.subtract(tip, tail)
        assert all(along @ np.subtract(each, tip) < 0 for each in (barb, other_barb))


def test_pointers_and_policy_arrows_go_the_best_way():
    q = np.zeros((9, 4))
    q[MIDDLE, LEFT] = 1
    pointer = points(MazeBoard(GRID, "").show(q, 0)["p4", "d"])
    assert min(pointer) == (65.5, 71)  # 0.46 of 38 to the left of (83, 71)
    tail, tip, *_ = points(StateBoard(GRID, cell=100).show(q[:, 0], policy=q)["policy", "d"])
    assert (tail, tip) == ((147, 164), (131, 164))


def test_a_value_that_has_changed_is_not_marked_as_borrowed():
    q, pair = np.zeros((9, 4)), [(MIDDLE, UP)]
    for show, marked in (
        (lambda **marks: StateBoard(GRID).show(q[:, 0], **marks), [MIDDLE]),
        (lambda **marks: ActionBoard(GRID).show(q, **marks), pair),
        (lambda **marks: MazeBoard(GRID, "").show(q, 0, **marks), [MIDDLE]),
    ):
        assert show(target=marked)["target", "d"]
        assert not show(target=marked, changed=marked)["target", "d"]


def test_the_enlarged_cells_have_the_boards_numbers_and_marks():
    q = np.arange(20.0).reshape(5, 4)
    scene = ActionBoard(WIDE).show(q, changed=[(1, RIGHT)], focus=[3, 1])
    assert [scene[slot, "text"] for slot in ("L0", "vL0-0", "L1", "vL1-1")] == [
        *("D1", "12.00"),
        *("B1", "5.00"),
    ]
    assert set(points(scene["Lchanged", "d"])) == {(276, 94), (344, 26), (344, 162)}


@pytest.mark.parametrize(
    ("picture", "x", "y", "text"),
    [
        (".....\nSCCCG", 151, 89, "cliff: −100"),
        ("C.CC.\nS.C.G", 176, 39, "−100"),
        ("S...C\nC...G", 251, 39, "−100"),
    ],
)
def test_a_cliff_is_labelled_on_its_longest_stretch(picture, x, y, text):
    words = Catalog(ROOT / "docs/en").words()
    drawing = fromstring(StateBoard(Grid(picture), cell=50).panels[0].svg(words, ""))
    label = drawing.find(".//{*}text[@class='on-cliff']")
    assert (float(label.get("x")), float(label.get("y")), label.text) == (x, y, text)
