"""Without discounting, values may not exist. These checks say so before any sweep is spent."""

import numpy as np

from gen.errors import InputError
from gen.rl.machinery.arrays import Floats
from gen.rl.mdp import MDP
from gen.rl.policies import random_policy
from gen.rl.solving.chain import Chain, transitions
from gen.rl.solving.precision import ROUNDING


class PayingLoop(InputError):
    def __init__(self, s: int) -> None:
        super().__init__(
            f"a loop through state {s} earns reward forever, so values grow without bound "
            "at γ = 1; change the rewards or use γ < 1"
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


def endless_states(mdp: MDP, moves: Chain) -> list[int]:
    """The states from which these transitions have no chance of ending an episode."""
    return [int(s) for s in np.flatnonzero(np.isinf(moves.steps_to(mdp.terminal)))]


def trapped_states(mdp: MDP, moves: Chain) -> list[int]:
    """The endless states that are returned to forever, and not just on the way to such states."""
    group = moves.groups()
    origin, landing = group[moves.origin], group[moves.landing]
    is_left = np.isin(group, origin[origin != landing])
    return [int(s) for s in np.flatnonzero(~is_left & ~mdp.terminal)]


def check_that_it_ends(mdp: MDP, moves: Chain) -> None:
    for s in trapped_states(mdp, moves):
        raise InputError(
            f"the policy never ends an episode from state {s}, so it has no value at γ = 1; "
            f"{_remedy(mdp, s, 'change the policy')} or use γ < 1"
        )


def check_that_it_can_end(mdp: MDP) -> None:
    for s in trapped_states(mdp, transitions(mdp, random_policy(mdp))):
        raise InputError(
            f"no policy ends an episode from state {s}, so it has no value at γ = 1; "
            f"{_remedy(mdp, s, 'give it a way out')} or use γ < 1"
        )


def _remedy(mdp: MDP, s: int, usual: str) -> str:
    """Many books write the end of an episode as a state that only leads to itself."""
    if (mdp.next_state[s][mdp.probability[s] > 0] != s).any():
        return usual
    return "it only leads to itself, but a terminal state has no actions: remove them"
