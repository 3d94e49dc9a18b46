"""The one kind of world: a finite MDP, which serves both planning and sampling."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gen.errors import InputError
from gen.rl.arrays import Bools, Floats, Ints
from gen.rl.compiler import helper
from gen.rl.limits import MAX_OUTCOMES, MAX_STATES


class Outcome(NamedTuple):
    probability: float
    next_state: int
    reward: float
    noise: float = 0.0  # Above 0, the reward is normal, with this standard deviation.


class MDP(NamedTuple):
    """States and actions are numbered from 0. Build one with `make_mdp`."""

    probability: Floats  # [state, action, outcome]
    next_state: Ints  # [state, action, outcome]
    reward: Floats  # [state, action, outcome]; the mean, where there is noise
    noise: Floats  # [state, action, outcome]
    allowed: Bools  # [state, action]
    terminal: Bools  # [state]
    start: int

    def state_table(self, fill: float = 0.0) -> Floats:
        return np.full(len(self.terminal), float(fill))

    def action_table(self, fill: float = 0.0) -> Floats:
        return np.full(self.allowed.shape, float(fill))


def check_size(state_count: int) -> None:
    if not 1 <= state_count <= MAX_STATES:
        raise InputError(f"a world must have from 1 to {MAX_STATES:,} states, not {state_count:,}")


def make_mdp(states: Sequence[Mapping[int, Sequence[Outcome]]], start: int) -> MDP:
    """`states[s][a]` lists what action `a` may lead to. A state with no actions is terminal."""
    check_size(len(states))
    if not 0 <= start < len(states) or not states[start]:
        raise InputError(f"the start, {start}, must be a state that has an action")
    action_count = 1 + max(a for actions in states for a in actions)
    most_outcomes = max(len(outcomes) for actions in states for outcomes in actions.values())
    shape = (len(states), action_count, most_outcomes)
    if len(states) * action_count * most_outcomes > MAX_OUTCOMES:
        raise InputError(f"states × actions × outcomes is {shape}; the limit is {MAX_OUTCOMES:,}")

    probability, reward, noise = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    next_state = np.zeros(shape, dtype=np.int64)
    allowed = np.zeros(shape[:2], dtype=np.bool_)
    for s, actions in enumerate(states):
        for a, given in actions.items():
            outcomes = [Outcome(*outcome) for outcome in given]
            _check_outcomes(s, a, outcomes, len(states))
            allowed[s, a] = True
            for k, outcome in enumerate(outcomes):
                at = s, a, k
                probability[at], next_state[at], reward[at], noise[at] = outcome
    terminal = np.array([not actions for actions in states])
    return MDP(probability, next_state, reward, noise, allowed, terminal, int(start))


def _check_outcomes(s: int, a: int, outcomes: Sequence[Outcome], state_count: int) -> None:
    where = f"action {a} in state {s}"
    if a < 0:
        raise InputError(f"{where}: actions are numbered from 0")
    total = sum(outcome.probability for outcome in outcomes)
    if not abs(total - 1) <= 1e-9:
        raise InputError(f"{where}: the probabilities sum to {total:g}, not 1")
    for probability, next_state, reward, noise in outcomes:
        if probability < 0:
            raise InputError(f"{where}: the probability {probability} is negative")
        if next_state not in range(state_count):
            raise InputError(f"{where}: there is no state {next_state}")
        if not abs(reward) < np.inf:
            raise InputError(f"{where}: the reward {reward} is not finite")
        if not 0 <= noise < np.inf:
            raise InputError(f"{where}: the noise must be finite and 0 or more, not {noise}")


def from_gymnasium(
    table: Mapping[int, Mapping[int, Sequence[tuple[float, int, float, bool]]]], start: int
) -> MDP:
    """Load a toy-text `env.unwrapped.P`. Every move that ends an episode leads to one new state."""
    end = len(table)
    states = [
        {
            a: [Outcome(p, end if done else int(s_next), r) for p, s_next, r, done in outcomes]
            for a, outcomes in table[s].items()
        }
        for s in range(end)
    ]
    return make_mdp([*states, {}], start)


@helper
def step(mdp: MDP, s: int, a: int, rng: Generator) -> tuple[float, int]:
    """Take action `a` in state `s`; return the reward and the next state."""
    if not mdp.allowed[s, a]:
        raise InputError("an action was taken in a state that does not have it")
    k = 0 if mdp.probability[s, a, 0] == 1 else draw(mdp.probability[s, a], rng)
    r = mdp.reward[s, a, k]
    if mdp.noise[s, a, k] > 0:
        # Box–Muller. NumPy's own normal draws may change between versions, and compile slowly.
        radius = math.sqrt(-2 * math.log(1 - rng.random()))
        r += mdp.noise[s, a, k] * radius * math.cos(2 * math.pi * rng.random())
    return r, mdp.next_state[s, a, k]


@helper
def draw(probabilities: Floats, rng: Generator) -> int:
    """Pick an index with the given probabilities."""
    left = rng.random()
    chosen = 0
    for k in range(len(probabilities)):
        if probabilities[k] > 0:
            chosen = k
            left -= probabilities[k]
            if left < 0:
                break
    return chosen


@helper
def zero_terminal(table: Floats, terminal: Bools) -> None:
    """Nothing follows a terminal state, so it is worth 0 whatever the table started with."""
    for s in range(len(terminal)):
        if terminal[s]:
            table[s] = 0.0
