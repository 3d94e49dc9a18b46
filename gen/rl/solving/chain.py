"""The Markov chain that a policy makes of a world.

A small chain is a dense matrix, so that the course's worlds need nothing but NumPy, which is also
quicker for them. A large one is sparse, and loads SciPy.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from gen.rl.machinery.arrays import Bools, Floats, Ints
from gen.rl.mdp import MDP

MOST_DENSE_STATES = 100
# Solves a system for a right-hand side; with `trans="T"`, its transpose.
Solver = Callable[..., Floats]


class Chain(ABC):
    """P_π. Transition k leads from `origin[k]` to `landing[k]` with probability `chance[k]`."""

    def __init__(self, origin: Ints, landing: Ints, chance: Floats, size: int) -> None:
        self.origin, self.landing, self.chance, self.size = origin, landing, chance, size
        self.matrix = self._matrix()

    @abstractmethod
    def _matrix(self) -> Any: ...

    @abstractmethod
    def steps_to(self, targets: Bools) -> Floats:
        """The fewest transitions from each state to one of the targets; ∞ if there is no way."""

    @abstractmethod
    def groups(self) -> Ints:
        """A number for each state, the same for states that can each reach the other."""

    @abstractmethod
    def solver(self, gamma: float) -> Solver | None:
        """For I − γ P, unless that is singular.

        With pivots on the diagonal, solving only adds terms of one sign. So a small value is
        never the difference of large ones, and it keeps all its digits.
        """


def transitions(mdp: MDP, policy: Floats) -> Chain:
    weight = np.asarray(policy)[:, :, np.newaxis] * mdp.probability
    possible, size = np.nonzero(weight), len(mdp.terminal)
    kind = _Dense if size <= MOST_DENSE_STATES else _Sparse
    return kind(possible[0], mdp.next_state[possible], weight[possible], size)


class _Dense(Chain):
    def _matrix(self) -> Floats:
        matrix = np.zeros((self.size, self.size))
        np.add.at(matrix, (self.origin, self.landing), self.chance)
        return matrix

    def steps_to(self, targets: Bools) -> Floats:
        steps, found, count = np.full(self.size, np.inf), targets, 0
        while found.any():
            steps[found], count = count, count + 1
            found = (self.matrix @ found > 0) & np.isinf(steps)
        return steps

    def groups(self) -> Ints:
        reaches = np.sign(np.eye(self.size) + self.matrix)
        for _ in range(self.size.bit_length()):
            reaches = np.sign(reaches @ reaches)
        return np.asarray((reaches * reaches.T).argmax(axis=1))

    def solver(self, gamma: float) -> Solver | None:
        # Transposed, each column's largest entry is on the diagonal, where LAPACK then pivots.
        # The margin keeps it there when rounding makes another entry as large.
        margin = 1 - 1e-6 * np.arange(self.size)
        try:
            inverse = np.linalg.inv(((np.eye(self.size) - gamma * self.matrix) * margin).T) * margin
        except np.linalg.LinAlgError:
            return None
        return lambda side, trans="N": inverse @ side if trans == "T" else side @ inverse


class _Sparse(Chain):
    def _matrix(self) -> Any:
        from scipy.sparse import csc_array

        return csc_array((self.chance, (self.origin, self.landing)), shape=(self.size, self.size))

    def steps_to(self, targets: Bools) -> Floats:
        from scipy.sparse.csgraph import dijkstra

        ends = np.flatnonzero(targets)
        steps: Floats = dijkstra(self.matrix.T, indices=ends, unweighted=True, min_only=True)
        return steps

    def groups(self) -> Ints:
        from scipy.sparse.csgraph import connected_components

        groups: Ints = connected_components(self.matrix, connection="strong")[1]
        return groups

    def solver(self, gamma: float) -> Solver | None:
        from scipy.sparse import eye_array, linalg

        system = eye_array(self.size, format="csc") - gamma * self.matrix
        try:
            factors = linalg.splu(
                system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, relax=1, panel_size=1
            )
        except RuntimeError:
            return None
        solve: Solver = factors.solve
        return solve
