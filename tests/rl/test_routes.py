import pytest

from gen.rl.grid import Grid
from gen.rl.routes import fewest_moves, mean_moves_at_random, rewards_on_the_way, shortest_route


def test_the_shortest_route_ignores_the_rewards():
    grid = Grid("S#G\n...", move_reward=1.0, goal_reward=-5.0)
    assert shortest_route(grid) == [0, 3, 4, 5, 2]
    assert fewest_moves(grid) == 4


def test_wandering_next_to_the_goal():
    assert mean_moves_at_random(Grid("SG")) == pytest.approx(4)  # One move in four arrives.


def test_rewards_on_the_way_leave_out_the_arrival():
    assert rewards_on_the_way(Grid("S#G\n...", move_reward=-1.0, goal_reward=5.0)) == {-1}
    assert rewards_on_the_way(Grid("...\nSCG", goal_reward=5.0)) == {0, -100}
