"""Two states that share one weight: A is estimated as w, and B as 2w. Nothing pays."""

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
    policy = WORLD.action_table()
    policy[A, LEAVE], policy[B, LEAVE], policy[B, STAY] = 1, 1 - chance, chance
    return policy
