"""The house with a rug in the study, on which a move toward the charger may go nowhere."""

from gen.notes.dp._lookahead import actions, outcomes
from gen.notes.house import MOVE_REWARD, WANDERING
from gen.rl.mdp import MDP, Outcome, make_mdp
from gen.rl.worlds import FORWARD, STUDY

SLIP = 0.2


def with_rug(house: MDP, slip: float, slip_reward: float) -> MDP:
    rooms = [
        {a: outcomes(house, s, a) for a in actions(house, s)} for s in range(len(house.terminal))
    ]
    (arrival,) = rooms[STUDY][FORWARD]
    rooms[STUDY][FORWARD] = [
        arrival._replace(probability=1 - slip),
        Outcome(slip, STUDY, slip_reward),
    ]
    return make_mdp(rooms, house.start)


RUG = with_rug(WANDERING, SLIP, MOVE_REWARD)
