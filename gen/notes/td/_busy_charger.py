"""The house when its charger is sometimes taken."""

from gen.notes.house import WANDERING
from gen.rl.episodes import Episodes, recorded
from gen.rl.worlds import CHARGER, FORWARD

WALK, FREE, TAKEN = -1, 1, 0  # the rewards


def as_episodes(seen: list[tuple[int, ...]]) -> Episodes:
    """Episodes from their rewards. Two mean a start in the hallway; one, in the study."""
    trips = [(range(CHARGER - len(r), CHARGER + 1), [FORWARD] * len(r), r) for r in seen]
    return recorded(WANDERING, trips)
