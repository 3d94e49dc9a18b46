"""What this note's examples share: the maze's settings, and the names of moves in the house."""

from gen.draw.arithmetic import Term, discounted, term
from gen.draw.text import Phrase, joined
from gen.notes.house import room
from gen.rl.policies import best_value
from gen.rl.recording import Moment

GAMMA, EPSILON, KAPPA = 0.95, 0.1, 1e-4
SEED = 0


def passage(s: int, s_next: int) -> Phrase:
    return joined([room(s), room(s_next)], " → ")


def target_of(at: Moment) -> Term:
    """The target of the update that has just been made."""
    return term(at.r) + discounted(at.gamma, best_value(at.mdp, at.before.q, at.s_next))
