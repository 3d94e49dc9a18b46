"""The house with a rug in the study, on which a move toward the charger may go nowhere."""

from gen.rl.mdp import MDP, Outcome, actions, make_mdp, outcomes
from gen.rl.worlds import CHARGER, FORWARD, STUDY, house


def house_with_rug(move_reward: float, arrival_reward: float, slip: float) -> MDP:
    """A slip gives `move_reward`, like any other move that does not arrive."""
    bare = house(move_reward, arrival_reward)
    rooms = [{a: outcomes(bare, s, a) for a in actions(bare, s)} for s in range(CHARGER + 1)]
    rooms[STUDY][FORWARD] = [
        Outcome(1 - slip, CHARGER, arrival_reward),
        Outcome(slip, STUDY, move_reward),
    ]
    return make_mdp(rooms, bare.start)
