"""A grid as a reader first meets it: the names of its cells, and the moves out of one."""

from collections.abc import Mapping

from gen.draw.grid_canvas import GridCanvas
from gen.draw.text import Content
from gen.rl.grid import FLOOR, MOVES, START, Grid


def crossroads(grid: Grid) -> int:
    """The cell with the most ways out, other than the start if there is a choice."""
    return max(grid.cells(FLOOR) or [grid.start], key=lambda s: len(_exits(grid, s)))


def grid_map(grid: Grid, captions: Mapping[int, Content], hub: int) -> GridCanvas:
    canvas = GridCanvas(grid, 76).finish()
    for s in grid.cells(FLOOR, START):
        canvas.label(canvas.center(s), grid.name(s))
    for s, caption in captions.items():
        x, y = canvas.center(s)
        canvas.label((x, y + 20), caption, "small muted")
    canvas.path("".join(canvas.stride(hub, a) for a in _exits(grid, hub)), "line step")
    return canvas


def _exits(grid: Grid, s: int) -> list[int]:
    return [a for a in MOVES if grid.neighbor(s, a) != s]
