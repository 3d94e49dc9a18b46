"""The house when its charger is sometimes taken."""

from collections.abc import Sequence

from gen.errors import InputError
from gen.notes.house import WANDERING
from gen.rl.arrays import Floats
from gen.rl.batch import batch_mc, batch_td0
from gen.rl.episodes import Episodes, recorded
from gen.rl.worlds import CHARGER, FORWARD

WALK, FREE, TAKEN = -1, 1, 0  # the rewards


def as_episodes(seen: Sequence[Sequence[float]]) -> Episodes:
    """Episodes from their rewards. One means a start in the study; two, in the hallway."""
    if not seen or not all(isinstance(r, Sequence) and 1 <= len(r) <= CHARGER for r in seen):
        raise InputError(
            f"a batch needs at least one episode, each of 1 to {CHARGER} rewards on the way to "
            "the charger, as in [(WALK, TAKEN), (FREE,)]"
        )
    trips = [(range(CHARGER - len(r), CHARGER + 1), [FORWARD] * len(r), r) for r in seen]
    return recorded(WANDERING, trips)


def batch_answers(episodes: Episodes, gamma: float) -> tuple[Floats, Floats]:
    """Where batch TD(0) and batch Monte Carlo settle."""
    alpha = 1 / episodes.total  # small enough, since an episode visits a room once at most
    td, mc = WANDERING.state_table(), WANDERING.state_table()
    batch_td0(td, episodes, alpha, gamma)
    batch_mc(mc, episodes, alpha, gamma)
    return td.round(8), mc.round(8)
