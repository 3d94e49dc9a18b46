"""The two policies of the house, and the factor that each move brings to the ratio."""

from gen.draw.canvas import Figure
from gen.draw.text import Content, maths, phrases
from gen.notes import house
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.offpolicy._robot import DRIVE, WANDER, kitchen_value
from gen.notes.offpolicy.summary import coverage
from gen.notes.sheet import Sheet
from gen.rl.worlds import BACK, FORWARD, HALLWAY, STUDY

say = phrases("offpolicy.coverage")


def run(out: Sheet) -> None:
    rewards = house.WANDERING.reward[house.WANDERING.allowed]
    out.claim("every_move_costs", (rewards == house.MOVE_REWARD).all() and house.MOVE_REWARD < 0)
    out.claim("wanders_evenly", (WANDER[[HALLWAY, STUDY]] == 0.5).all())
    out.claim("drives_forward", not DRIVE[:, BACK].any())
    out.values(reward=house.MOVE_REWARD, gamma=GAMMA, wander=WANDER[HALLWAY, FORWARD])
    out.values(v_behavior=kitchen_value(WANDER), v_target=kitchen_value(DRIVE))
    out.claim("one_way_only", coverage(pi=DRIVE, b=WANDER) and not coverage(pi=WANDER, b=DRIVE))

    forward = [_factor(s, FORWARD) for s in house.ROOMS]
    back = [_factor(s, BACK) for s in (HALLWAY, STUDY)]
    out.add("house", Figure([house.floor_plan(forward, back)], say("alt")))


def _factor(s: int, a: int) -> Content:
    pi, b = DRIVE[s, a], WANDER[s, a]
    return maths("@{pi} / @{b} = @{factor}", pi=pi, b=b, factor=pi / b)
