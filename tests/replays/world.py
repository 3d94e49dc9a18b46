"""Grids, written a second time, and the slots in which a board shows a table."""

import math
from dataclasses import dataclass

import numpy as np

ARROWS, DIRECTIONS = "↑→↓←", ("up", "right", "down", "left")
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


class TooLong(Exception):
    """A run has used up its world's patience."""


@dataclass
class World:
    picture: str  # with a blank between rows
    move_reward: float = 0.0
    goal_reward: float = 1.0
    cliff_reward: float = -100.0
    patience: float = math.inf  # in moves

    def __post_init__(self):
        rows = self.picture.split()
        self.width, self.height, self.kinds = len(rows[0]), len(rows), "".join(rows)
        self.size, self.start = len(self.kinds), self.kinds.index("S")
        self.cells = [s for s, kind in enumerate(self.kinds) if kind in ".S"]

    def ends(self, s):
        return self.kinds[s] == "G"

    def neighbor(self, s, a):
        row, column = s // self.width + STEPS[a][0], s % self.width + STEPS[a][1]
        is_inside = 0 <= row < self.height and 0 <= column < self.width
        landing = row * self.width + column
        return landing if is_inside and self.kinds[landing] != "#" else s

    def outcome(self, s, a):
        landing = self.neighbor(s, a)
        if self.kinds[landing] == "C":
            return self.cliff_reward, self.start
        return self.goal_reward if self.ends(landing) else self.move_reward, landing

    def wait(self):
        self.patience -= 1
        if self.patience < 0:
            raise TooLong

    def step(self, s, a):
        self.wait()
        return self.outcome(s, a)

    def cell(self, s):
        return f"{chr(ord('A') + s % self.width)}{self.height - s // self.width}"

    def state(self, cell):
        return (self.height - int(cell[1:])) * self.width + ord(cell[0]) - ord("A")

    def estimate(self, s, a=None):
        return f"V({self.cell(s)})" if a is None else f"Q({self.cell(s)},{ARROWS[a]})"

    def slots(self, table, prefix="v"):
        if np.ndim(table) == 1:
            return {f"{prefix}{s}": table[s] for s in self.cells}
        return {f"{prefix}{s}-{a}": table[s, a] for s in self.cells for a in range(4)}


COOKIE = World("..G ... S..")
CLIFF = World("...... ...... ...... SCCCCG", move_reward=-1, goal_reward=-1)
