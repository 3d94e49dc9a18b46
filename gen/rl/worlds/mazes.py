"""The book's mazes, in which only reaching the goal pays."""

import textwrap

from gen.errors import InputError
from gen.rl.grid import FLOOR, START, Grid
from gen.rl.mdp import check_size

_DYNA = """
    .......#G
    ..#....#.
    S.#....#.
    ..#......
    .....#...
    .........
"""
_BLOCKING = """
    ........G
    .........
    .........
    {wall}
    .........
    ...S.....
"""


def dyna_maze(scale: int = 1) -> Grid:
    return enlarged(Grid(_DYNA, goal_reward=1.0), scale)


def enlarged(grid: Grid, scale: int) -> Grid:
    """Each cell becomes `scale` × `scale` cells. The start is the top left one of its block."""
    if not isinstance(scale, int) or scale < 1:
        raise InputError(f"a maze's scale must be a whole number, 1 or more, not {scale!r}")
    check_size(len(grid.kinds) * scale**2)
    rows = textwrap.wrap(grid.kinds, grid.width)
    stretched = ["".join(kind * scale for kind in row) for row in rows for _ in range(scale)]
    before, start, after = "\n".join(stretched).partition(START)
    picture = before + start + after.replace(START, FLOOR)
    return Grid(picture, grid.move_reward, grid.goal_reward, grid.cliff_reward)


def blocking_mazes() -> tuple[Grid, Grid]:
    """Before and after the wall moves: its gap is on the right, and then on the left."""
    before, after = (
        Grid(_BLOCKING.format(wall=wall), goal_reward=1.0, movable_walls=True)
        for wall in ("########.", ".########")
    )
    return before, after
