import numpy as np
import pytest

from gen.errors import InputError
from gen.rl.grid import GOAL, UP, WALL, Grid
from gen.rl.worlds.mazes import blocking_mazes, dyna_maze, enlarged


def places(grid, kind):
    return {divmod(s, grid.width) for s in grid.cells(kind)}


def test_the_dyna_maze_is_the_books():
    maze = dyna_maze()
    assert (maze.height, maze.width, divmod(maze.start, 9)) == (6, 9, (2, 0))
    assert places(maze, GOAL) == {(0, 8)}
    assert places(maze, WALL) == {(1, 2), (2, 2), (3, 2), (0, 7), (1, 7), (2, 7), (4, 5)}


def test_a_larger_maze_has_the_same_shape():
    small, large = dyna_maze(), dyna_maze(3)
    assert divmod(large.start, 27) == (6, 0)
    for kind in (WALL, GOAL):
        assert {(row // 3, column // 3) for row, column in places(large, kind)} == places(
            small, kind
        )
        assert len(large.cells(kind)) == 9 * len(small.cells(kind))


def test_any_grid_is_enlarged_with_its_rewards():
    large = enlarged(Grid("SCG", move_reward=-1, goal_reward=5, cliff_reward=-9), 2)
    assert large.kinds == "S.CCGG..CCGG"
    assert (large.move_reward, large.goal_reward, large.cliff_reward) == (-1, 5, -9)


@pytest.mark.parametrize("scale", [0, -1, 1.5, 10**6])
def test_a_bad_scale_is_refused(scale):
    with pytest.raises(InputError):
        dyna_maze(scale)


def test_the_wall_moves_without_changing_the_states():
    before, after = blocking_mazes()
    assert divmod(before.start, 9) == (5, 3)
    assert places(before, WALL) == {(3, column) for column in range(8)}
    assert places(after, WALL) == {(3, column) for column in range(1, 9)}
    assert np.array_equal(before.mdp.allowed, after.mdp.allowed)


def test_an_agent_can_leave_a_gap_that_closes_on_it_but_not_enter():
    _, after = blocking_mazes()
    below, gap, above = map(after.state, ("I2", "I3", "I4"))
    assert after.mdp.next_state[[below, gap], UP, 0].tolist() == [below, above]
