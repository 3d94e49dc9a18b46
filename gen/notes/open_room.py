"""The open room, where only the charger pays, and the robot's first walk across it."""

from gen.rl.grid import DOWN, LEFT, RIGHT, UP, Grid

ROOM = Grid(
    """
    ....
    ...G
    ....
    S...
    """,
    goal_reward=1.0,
)
ALPHA, GAMMA = 0.5, 1.0
FIRST_WALK = (RIGHT, UP, LEFT, UP, RIGHT, UP, RIGHT, DOWN, RIGHT)
