"""What goes wrong when an earlier move is given its share of a TD error."""

from gen.draw.question import Mistake
from gen.draw.text import phrases

say = phrases("traces.mistake")


def credit_mistakes(
    old: float, alpha: float, delta: float, trace: float, target: float
) -> list[Mistake]:
    """`target` is that of the latest move, whose TD error is `delta`."""
    return [
        (old, say("unchanged")),
        (old + alpha * delta, say("no_trace")),
        (old + alpha * trace * (target - old), say("chases_target")),
        (old + delta * trace, say("no_alpha")),
        (old + alpha * trace, say("no_error")),
    ]
