"""Without discounting, values may not exist. These checks say so before any sweep is spent."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gen.errors import InputError
from gen.rl.arrays import Bools, Floats
from gen.rl.mdp import MDP
from gen.rl.policies import random_policy
from gen.rl.precision import ROUNDING


class PayingLoop(InputError):
    def __init__(self, s: int) -> None:
        super().__init__(
            f"a loop through state {s} earns reward forever, so values grow without bound "
            "at γ = 1; change the rewards or use γ < 1"
        )


def transitions(mdp: MDP, policy: Floats) -> sparse.csc_array:
    """P_π: the probability of going from each state to each other in one step."""
    weight = np.asarray(policy)[:, :, np.newaxis] * mdp.probability
    possible, size = np.nonzero(weight), len(mdp.terminal)
    return sparse.csc_array(
        (weight[possible], (possible[0], mdp.next_state[possible])), shape=(size, size)
    )


def over_outcomes(mdp: MDP, amounts: Floats) -> Floats:
    """Σ p · amount, for each state and action."""
    means: Floats = np.einsum("sak,sak->sa", mdp.probability, amounts)
    return means


def action_rewards(mdp: MDP) -> Floats:
    """r(s, a). A fair gamble is worth exactly 0, though its terms may not cancel to the bit."""
    means, sizes = over_outcomes(mdp, mdp.reward), over_outcomes(mdp, np.abs(mdp.reward))
    return np.where(np.abs(means) > ROUNDING * sizes, means, 0.0)


def expected_rewards(mdp: MDP, policy: Floats) -> Floats:
    """r_π: the reward to expect from one step out of each state."""
    rewards: Floats = (policy * action_rewards(mdp)).sum(axis=1)
    return rewards


def steps_to(targets: Bools, moves: sparse.csc_array) -> Floats:
    """The fewest transitions from each state to one of the targets; ∞ if there is no way."""
    ends = np.flatnonzero(targets)
    steps: Floats = csgraph.dijkstra(moves.T, indices=ends, unweighted=True, min_only=True)
    return steps


def endless_states(mdp: MDP, moves: sparse.csc_array) -> list[int]:
    """The states from which these transitions have no chance of ending an episode."""
    return [int(s) for s in np.flatnonzero(np.isinf(steps_to(mdp.terminal, moves)))]


def trapped_states(mdp: MDP, moves: sparse.csc_array) -> list[int]:
    """The endless states that are returned to forever, and not just on the way to such states."""
    _, group = csgraph.connected_components(moves, connection="strong")
    origin, landing = (group[states] for states in moves.nonzero())
    is_left = np.isin(group, origin[origin != landing])
    return [int(s) for s in np.flatnonzero(~is_left & ~mdp.terminal)]


def check_that_it_ends(mdp: MDP, moves: sparse.csc_array) -> None:
    for s in trapped_states(mdp, moves):
        raise InputError(
            f"the policy never ends an episode from state {s}, so it has no value at γ = 1; "
            f"{_remedy(mdp, s, 'change the policy')} or use γ < 1"
        )


def check_that_a_best_exists(mdp: MDP) -> None:
    for s in trapped_states(mdp, transitions(mdp, random_policy(mdp))):
        raise InputError(
            f"no policy ends an episode from state {s}, so it has no value at γ = 1; "
            f"{_remedy(mdp, s, 'give it a way out')} or use γ < 1"
        )
    for s in _paying_loop(mdp):
        raise PayingLoop(s)


def _remedy(mdp: MDP, s: int, usual: str) -> str:
    """Many books write the end of an episode as a state that only leads to itself."""
    if (mdp.next_state[s][mdp.probability[s] > 0] != s).any():
        return usual
    return "it only leads to itself, but a terminal state has no actions: remove them"


def _paying_loop(mdp: MDP) -> list[int]:
    """The states of the endless loop that pays most per step, if any loop clearly pays.

    One that pays too little for a linear program to see is found by `best_actions`.
    """
    may_end = ((mdp.probability > 0) & mdp.terminal[mdp.next_state]).any(axis=2)
    s, a = np.nonzero(mdp.allowed & ~may_end)
    reward = action_rewards(mdp)[s, a]
    if not (reward > 0).any():
        return []
    from scipy.optimize import linprog  # Slow to import, and few worlds get this far.

    # Share out time among the pairs (s, a), so that each state is entered as often as it is left.
    size, pairs = len(mdp.terminal), np.arange(len(s))
    landings = (mdp.next_state[s, a].ravel(), pairs.repeat(mdp.probability.shape[2]))
    entered = sparse.csr_array((mdp.probability[s, a].ravel(), landings), shape=(size, len(s)))
    left = sparse.csr_array((np.ones(len(s)), (s, pairs)), shape=(size, len(s)))
    best = linprog(
        -reward / reward.max(),
        A_ub=np.ones((1, len(s))),
        b_ub=[1],
        A_eq=entered - left,
        b_eq=np.zeros(size),
    )
    pays = best.success and best.x @ reward > ROUNDING * (best.x @ np.abs(reward))
    return [int(state) for state in s[best.x > 0]] if pays else []
