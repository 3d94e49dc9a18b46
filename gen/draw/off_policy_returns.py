"""The worked lines of returns that one policy makes and another is judged by."""

from collections.abc import Iterator, Sequence

import numpy as np

from gen.draw.arithmetic import Pieces, Term, discounted, one_step_target, term, total
from gen.rl.machinery.arrays import Floats
from gen.rl.recording import Moment


def per_decision_sum(factors: Floats, rewards: Floats, gamma: float) -> Term:
    """Each reward times the ratio so far, until that ratio is 0."""
    scaled = enumerate(zip(np.cumprod(factors), rewards, strict=True))
    return total(discounted(gamma**t, term(rho) * r) for t, (rho, r) in scaled if rho)


def tree_levels(climb: Sequence[Moment]) -> Iterator[Pieces]:
    """A line for each level of a tree backup, from the bottom. The leaves are red."""
    for height, at in enumerate(climb):
        k = at.end - height
        s = at.s[k]
        branches = [
            term(at.target[s, a]) * at.before.g
            if height and a == at.a[k]
            else (term(at.target[s, a]) * at.q[s, a]).ink("target")
            for a in np.flatnonzero(at.episodes.allowed[s])
        ]
        worked = one_step_target(at.r[k], at.gamma, total(branches)) if branches else term(at.r[k])
        yield worked.equals(at.g)
