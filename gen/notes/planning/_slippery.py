"""The house with a slippery hallway, from which going forward may end in any room."""

from gen.draw.arithmetic import Term, discounted, term
from gen.notes.house import ROOMS
from gen.rl.arrays import Floats
from gen.rl.exact import action_values
from gen.rl.mdp import Outcome, make_mdp
from gen.rl.worlds import FORWARD, HALLWAY


def expected_update(outcomes: list[Outcome], best: Floats, gamma: float) -> float:
    """The new value of that move, if `best` holds each room's best action value."""
    mdp = make_mdp([*({FORWARD: outcomes} for _ in ROOMS), {}], HALLWAY)
    return float(action_values(mdp, best, gamma)[HALLWAY, FORWARD])


def target(outcome: Outcome, best: Floats, gamma: float) -> Term:
    return term(outcome.reward) + discounted(gamma, best[outcome.next_state])
