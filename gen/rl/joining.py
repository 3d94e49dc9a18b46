"""Join batches of episodes."""

from gen.rl.episodes import Episodes, recorded
from gen.rl.mdp import MDP


def in_turn(mdp: MDP, *batches: Episodes) -> Episodes:
    trips = (trip for batch in batches for trip in batch.each())
    return recorded(mdp, ((s.tolist(), a.tolist(), r[1:].tolist()) for s, a, r, _ in trips))
