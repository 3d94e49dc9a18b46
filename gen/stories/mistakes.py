"""The slips that each shape of update invites, with where they lead and what to tell the reader."""

from collections.abc import Iterable

from gen.draw.question import Mistake
from gen.draw.text import phrases

mistake = phrases("stories.mistake")


def backup_mistakes(
    old: float, alpha: float, target: float, wrong_targets: Iterable[Mistake] = ()
) -> list[Mistake]:
    """Of old + α (target − old). `wrong_targets` are others that a reader might aim at."""
    return [
        (old, mistake("unchanged")),
        *((old + alpha * (wrong - old), reply) for wrong, reply in wrong_targets),
        (target, mistake("target")),
        (old + alpha * target, mistake("no_subtraction")),
        (target - old, mistake("error")),
        (old - alpha * (target - old), mistake("sign")),
    ]


def wrong_targets(
    reward: float, gamma: float, ahead: float, confusions: Iterable[Mistake] = ()
) -> list[Mistake]:
    """Of r + γ · ahead. `confusions` are other values that a reader might borrow."""
    confused = [(reward + gamma * wrong, reply) for wrong, reply in confusions]
    return [*confused, (reward + ahead, mistake("no_discount"))]


def averaging_mistakes(old: float, target: float, count: float) -> list[Mistake]:
    """Of old + (target − old) / count."""
    return [
        (old, mistake("old_average")),
        (target, mistake("latest")),
        ((old + target) / 2, mistake("midpoint")),
        (old + (target - old) / max(count - 1, 1), mistake("old_count")),
        (old + target / count, mistake("divided_first")),
    ]


def credit_mistakes(
    old: float, alpha: float, delta: float, trace: float, target: float
) -> list[Mistake]:
    """Of old + α δ z. `target` is that of the latest move, whose TD error is `delta`."""
    return [
        (old, mistake("no_share")),
        (old + alpha * delta, mistake("no_trace")),
        (old + alpha * trace * (target - old), mistake("chases_target")),
        (old + delta * trace, mistake("no_alpha")),
        (old + alpha * trace, mistake("no_error")),
    ]
