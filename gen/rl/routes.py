"""Routes across a grid: where they lead, how long they are and what they pay."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from gen.errors import InputError
from gen.rl.exact import greedy_route, state_values
from gen.rl.grid import Grid
from gen.rl.machinery.arrays import Bools, Ints
from gen.rl.policies import random_policy


def walked(grid: Grid, moves: Sequence[int]) -> list[int]:
    """The cells of the episode that these moves make, from the start to a goal."""

    def land(s: int, a: int) -> int:
        if grid.mdp.terminal[s]:
            raise InputError(f"a route reaches the goal in {grid.name(s)} before its last move")
        return int(grid.mdp.next_state[s, a, 0])

    cells = list(accumulate(moves, land, initial=grid.start))
    if not grid.mdp.terminal[cells[-1]]:
        raise InputError(f"the route {', '.join(map(grid.name, cells))} does not end at a goal")
    return cells


def distances(grid: Grid) -> Ints:
    """The fewest moves from each cell to a goal."""
    landings, too_far = grid.mdp.next_state[:, :, 0], len(grid.kinds)
    moves = np.full(too_far, too_far)
    for _ in range(too_far):
        moves = np.where(grid.mdp.terminal, 0, 1 + moves[landings].min(axis=1))
    for s in np.flatnonzero(moves >= too_far).tolist():
        raise InputError(f"no route leads from {grid.name(s)} to a goal")
    return moves


def leads_closer(grid: Grid) -> Bools:
    """By cell and move: whether the move is on a shortest route to a goal."""
    moves = distances(grid)
    return np.asarray(moves[grid.mdp.next_state[:, :, 0]] < moves[:, np.newaxis])


def shortest_route(grid: Grid) -> list[int]:
    return greedy_route(grid.mdp, leads_closer(grid).astype(np.float64))


def fewest_moves(grid: Grid) -> int:
    return int(distances(grid)[grid.start])


def mean_moves_at_random(grid: Grid) -> float:
    counting = grid.mdp._replace(reward=grid.mdp.probability)
    return float(state_values(counting, random_policy(counting), 1)[grid.start])


def rewards_on_the_way(grid: Grid) -> set[float]:
    """Of the moves that do not end the episode."""
    mdp = grid.mdp
    return set(mdp.reward[(mdp.probability > 0) & ~mdp.terminal[mdp.next_state]].tolist())
