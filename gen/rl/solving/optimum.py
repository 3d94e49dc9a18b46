"""The best actions of a world, by policy iteration with each policy solved exactly.

Far from a goal, two actions can differ by much less than the last bit of their values. Two things
keep such differences, and where they do not suffice the world is refused:

- The rewards are scaled up to the top of the range of doubles, which delays underflow.
- Values are also measured from baselines, as if the most common rewards were 0. A stream of −1 then
  adds nothing, and only the distant goal is left. Each state uses the baseline that leaves least.
"""

import math
from typing import NamedTuple

import numpy as np

from gen.errors import InputError
from gen.rl.machinery.arrays import Bools, Floats
from gen.rl.machinery.limits import MAX_PASSES, NEVER_SETTLED
from gen.rl.mdp import MDP
from gen.rl.policies import evenly
from gen.rl.solving.bellman import TOO_LARGE, Equations, Lookahead
from gen.rl.solving.chain import transitions
from gen.rl.solving.precision import ROUNDING, SMALLEST, largest
from gen.rl.solving.solvable import (
    PayingLoop,
    action_rewards,
    check_that_it_can_end,
    check_that_it_ends,
    endless_states,
    expected_rewards,
    over_outcomes,
    trapped_states,
)

_TOP_EXPONENT = 900  # Doubles end at 2¹⁰²⁴; the rest is room for sums of rewards.
_COMMON = 0.1  # the share of all outcomes that makes a reward a baseline
_FAINT = 1000 * ROUNDING  # A gap this narrow is about to be lost in rounding.
_NEGLIGIBLE = 1e-8  # as a share of a value's size


class Optimum(NamedTuple):
    actions: Bools  # [state, action]: whether it is among the best
    v: Floats
    sizes: Floats


class _Comparison(NamedTuple):
    """The actions of each state, compared by the values of one policy."""

    gap: Floats  # [state, action], behind the best
    size: Floats  # [state, action], of that gap
    best_size: Floats  # [state]

    def within(self, share: float) -> Bools:
        return self.gap <= share * self.size + SMALLEST


def best_actions(
    mdp: MDP, gamma: float, epsilon: float = 0.0, hunch: Bools | None = None
) -> Optimum:
    """For the best ε-greedy policy; at γ = 1, the best that ends. A `hunch` only saves time."""
    exponent = _TOP_EXPONENT - math.frexp(largest(mdp.reward))[1]
    mdp = mdp._replace(reward=np.ldexp(mdp.reward, exponent))
    worlds = [mdp, *_from_baselines(mdp, gamma)]
    exploring = epsilon * evenly(mdp.allowed)
    choice = _first_choice(mdp, mdp.allowed if hunch is None else hunch, gamma)
    if gamma == 1:
        check_that_it_ends(mdp, transitions(mdp, exploring + (1 - epsilon) * choice))

    tried = set()
    for _ in range(MAX_PASSES):
        tried.add(hash(choice.tobytes()))
        equations = Equations(mdp, exploring + (1 - epsilon) * choice, gamma)
        solved = [equations.values(world.reward) for world in worlds]
        comparison = _compare(worlds, solved, gamma)
        improved = _improved(choice, comparison)
        if gamma == 1 and epsilon == 0:
            improved = _still_ending(mdp, improved, choice)
        if hash(improved.tobytes()) in tried:
            break
        choice = improved
    else:
        raise InputError(NEVER_SETTLED)

    is_best = comparison.within(ROUNDING)
    if gamma < 1:
        _check_for_faded_gaps(mdp, is_best, comparison, equations)
    if 1 - gamma < ROUNDING / _NEGLIGIBLE and comparison.gap[is_best].any():
        sharing = Equations(mdp, exploring + (1 - epsilon) * evenly(is_best), gamma)
        _check_that_ties_cost_nothing(sharing.values(mdp.reward)[0], *solved[0])
    with np.errstate(over="ignore"):
        v, sizes = (np.ldexp(each, -exponent) for each in solved[0])
    if not np.isfinite(sizes).all():
        raise InputError(TOO_LARGE)
    return Optimum(is_best, v, sizes)


def check_that_a_best_exists(mdp: MDP) -> None:
    """At γ = 1: every state has a way out, and no loop pays."""
    check_that_it_can_end(mdp)
    may_end = ((mdp.probability > 0) & mdp.terminal[mdp.next_state]).any(axis=2)
    if (action_rewards(mdp)[~may_end] > 0).any():
        best_actions(mdp, 1)  # Improving on a policy that ends is how such a loop is found.


def _from_baselines(mdp: MDP, gamma: float) -> list[MDP]:
    """Worlds with a common reward c taken from every step, also from those after the end.

    Every value is then lower by c / (1 − γ), so the same actions are best.
    """
    if gamma == 1:
        return []
    rewards, counts = np.unique(mdp.reward[mdp.probability > 0], return_counts=True)
    steps_after = mdp.terminal[mdp.next_state] * (gamma / (1 - gamma))
    common = rewards[(counts >= _COMMON * counts.sum()) & (rewards != 0)]
    return [mdp._replace(reward=mdp.reward - c - c * steps_after) for c in common]


def _first_choice(mdp: MDP, actions: Bools, gamma: float) -> Floats:
    """Mostly head for the nearest end, which a random walk may take too long to find.

    The rest goes to all of `actions`, so that every reward shows in the first values.
    """
    steps = transitions(mdp, evenly(actions)).steps_to(mdp.terminal)
    if gamma == 1 and np.isinf(steps).any():
        actions = np.where(np.isinf(steps)[:, np.newaxis], mdp.allowed, actions)
        steps = transitions(mdp, evenly(actions)).steps_to(mdp.terminal)
    is_closer = steps[mdp.next_state] < steps[:, np.newaxis, np.newaxis]
    progress = actions * over_outcomes(mdp, is_closer.astype(np.float64))
    heading = evenly(actions & (progress == progress.max(axis=1, keepdims=True)))
    straying = 1 / (1 + largest(steps[np.isfinite(steps)]))
    return heading + straying * (evenly(actions) - heading)


def _compare(worlds: list[MDP], solved: list[tuple[Floats, Floats]], gamma: float) -> _Comparison:
    found = []
    for world, (v, sizes) in zip(worlds, solved, strict=True):
        gap, size = Lookahead.of(world, v, gamma, sizes).gaps(world.allowed)
        found.append(_Comparison(gap, size, size[np.arange(len(v)), gap.argmin(axis=1)]))
    sharpest, *others = found
    for other in others:
        is_sharper = other.best_size < sharpest.best_size
        for kept, offered in zip(sharpest, other, strict=True):
            kept[is_sharper] = offered[is_sharper]
    return sharpest


def _improved(choice: Floats, comparison: _Comparison) -> Floats:
    """A state keeps its choice unless it gains, or policies could take turns forever."""
    gains = ((choice > 0) & ~comparison.within(ROUNDING / 4)).any(axis=1)
    # One that sees nothing ahead tries everything, so that news reaches it in one round.
    changes = gains | (gains.any() & (comparison.best_size == 0))
    return np.where(changes[:, np.newaxis], evenly(comparison.within(0)), choice)


def _still_ending(mdp: MDP, improved: Floats, choice: Floats) -> Floats:
    """Only a loop that pays, or rounding, can make an endless policy look like a gain."""
    moves = transitions(mdp, improved)
    endless = endless_states(mdp, moves)
    if endless:
        rewards = expected_rewards(mdp, improved)
        for s in trapped_states(mdp, moves):
            if rewards[s] > 0:
                raise PayingLoop(s)
        improved[endless] = choice[endless]
    return improved


def _check_for_faded_gaps(
    mdp: MDP, is_best: Bools, comparison: _Comparison, equations: Equations
) -> None:
    """Refuse ties that are only gaps too faint to see.

    The discount narrows a gap move by move. So such a tie has a barely visible gap downstream,
    and it lies so far from any end that ending no longer counts. A true tie has neither sign.
    """
    is_tied = is_best.sum(axis=1) > 1
    is_tiny = comparison.best_size < SMALLEST / ROUNDING
    is_underflowing = is_tiny & (comparison.best_size > 0)
    is_faint = (comparison.within(_FAINT) & ~is_best).any(axis=1)
    if not is_tied.any() or not (is_faint | is_underflowing).any():
        return
    ending, _ = equations.values(np.where(mdp.terminal[mdp.next_state], largest(mdp.reward), 0.0))
    is_remote = ending < _NEGLIGIBLE * comparison.best_size
    moves = transitions(mdp, evenly(is_best))
    for is_suspect, sign in ((is_remote, is_faint & is_remote), (is_tiny, is_underflowing)):
        for s in np.flatnonzero(is_tied & is_suspect & np.isfinite(moves.steps_to(sign))):
            raise _cannot_tell(int(s), "what sets them apart is too many moves away; raise γ")


def _check_that_ties_cost_nothing(shared: Floats, v: Floats, sizes: Floats) -> None:
    """Gaps that pass for rounding can add up, over a horizon that is long enough."""
    for s in np.flatnonzero(v - shared > _NEGLIGIBLE * sizes + SMALLEST):
        raise _cannot_tell(int(s), "they differ only over a great many moves; lower γ")


def _cannot_tell(s: int, reason: str) -> InputError:
    return InputError(f"floating point cannot tell which action is best from state {s}: {reason}")
