"""The random walk that moves in jumps, and the staircase that its groups of states make."""

import numpy as np

from gen.rl.arrays import Floats
from gen.rl.mdp import MDP, Outcome, make_mdp

LEFT, RIGHT = range(2)
LEFT_REWARD, RIGHT_REWARD, GAMMA = -1.0, 1.0, 1.0


def jumping_walk(size: int, reach: int) -> MDP:
    """States 1 to `size` between two terminal ends. A jump left or right covers 1 to `reach`."""

    def jumps(s: int, way: int, end: int, reward: float) -> list[Outcome]:
        landings = range(s + way, end, way)[:reach]
        inside = [Outcome(1 / reach, s_next, 0.0) for s_next in landings]
        overshoots = reach - len(landings)
        return [*inside, Outcome(overshoots / reach, end, reward)] if overshoots else inside

    inner = [
        {LEFT: jumps(s, -1, 0, LEFT_REWARD), RIGHT: jumps(s, 1, size + 1, RIGHT_REWARD)}
        for s in range(1, size + 1)
    ]
    return make_mdp([{}, *inner, {}], start=(size + 1) // 2)


def staircase(w: Floats, width: int) -> tuple[Floats, Floats]:
    """The corners of one step per weight, each as wide as its group of states."""
    edges = 0.5 + width * np.arange(len(w) + 1)
    return np.repeat(edges, 2)[1:-1], np.repeat(w, 2)
