"""The n-step return, written out with its numbers."""

from collections.abc import Sequence

from gen.draw.arithmetic import Term, discounted_sum, term


def written_return(rewards: Sequence[float], estimate: Term | None, gamma: float) -> Term:
    """Rewards in blue and then, unless the episode has ended, the borrowed estimate in red."""
    terms = [term(r).ink("step") for r in rewards]
    return discounted_sum(gamma, [*terms, estimate.ink("target")] if estimate else terms)
