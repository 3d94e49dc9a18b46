"""Two states that share one weight: A is estimated as w, and B as 2w. Nothing pays."""

from gen.errors import InputError
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.features import from_rows
from gen.rl.mdp import Outcome, make_mdp

A, B, END = range(3)
LEAVE, STAY = range(2)
WORLD = make_mdp(
    [
        {LEAVE: [Outcome(1, B, 0)]},
        {LEAVE: [Outcome(1, END, 0)], STAY: [Outcome(1, B, 0)]},
        {},
    ],
    start=A,
)
X = (1, 2, 0)
FEATURES = from_rows([[x] for x in X])


def staying(chance: float) -> Floats:
    """The policy that stays in B with this probability."""
    if not 0 <= chance < 1:
        raise InputError(f"the chance of staying in B must be at least 0 and below 1, not {chance}")
    policy = WORLD.action_table()
    policy[A, LEAVE], policy[B, LEAVE], policy[B, STAY] = 1, 1 - chance, chance
    return policy


def claim_the_world(out: Sheet) -> None:
    """The formulas about this world have its features and its rewards written in."""
    out.claim("doubles", (X[A], X[B]) == (1, 2))
    out.claim("nothing_pays", not WORLD.reward.any())
