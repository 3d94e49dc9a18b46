"""Note 3's trip through the house, learned from by Q-learning."""

from gen.draw.arithmetic import largest, one_step_target
from gen.draw.canvas import Figure
from gen.draw.table import Table
from gen.draw.text import Content, joined, maths, phrases
from gen.notes.house import MOVE_REWARD, WANDERING, floor_plan, passage
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.sheet import Sheet
from gen.rl.experiments.by_hand import one_each, updates
from gen.rl.q_learning import q_learning
from gen.rl.recording import Moment
from gen.rl.sarsa import sarsa
from gen.rl.worlds import BACK, CHARGER, FORWARD, HALLWAY, KITCHEN

ALPHA = 0.5
FORWARD_VALUES, BACK_VALUES = (-6, -4, -2), (-7, -5)
MOVES = (FORWARD, BACK, FORWARD, FORWARD, FORWARD)

say = phrases("qlearning.trip")


def run(out: Sheet) -> None:
    q = WANDERING.action_table()
    q[KITCHEN:CHARGER, FORWARD] = one_each(FORWARD_VALUES, 3, "moves forward")
    q[HALLWAY:CHARGER, BACK] = one_each(BACK_VALUES, 2, "moves back")
    out.claim("forward_is_best", (q[HALLWAY:CHARGER, FORWARD] > q[HALLWAY:CHARGER, BACK]).all())
    out.claim("turns_back_once", list(MOVES) == [FORWARD, BACK, FORWARD, FORWARD, FORWARD])
    out.values(alpha=ALPHA, gamma=GAMMA, reward=MOVE_REWARD)
    out.add("house", Figure([floor_plan(FORWARD_VALUES, BACK_VALUES)], say("house_alt")))

    learned = updates(q_learning, WANDERING, q, choices=MOVES, alpha=ALPHA, gamma=GAMMA)
    out.add("updates", Table([say("move"), say("target"), maths("Q")], map(_row, learned)))

    first = (KITCHEN, FORWARD)
    with_sarsa = updates(sarsa, WANDERING, q, choices=MOVES, alpha=ALPHA, gamma=GAMMA)[0].q[first]
    out.values(best=q[HALLWAY, FORWARD], picked=q[HALLWAY, BACK])
    out.values(q_learning=learned[0].q[first], sarsa=with_sarsa)
    out.claim("opposite_ways", with_sarsa < q[first] < learned[0].q[first])
    out.claim("back_stays_worse", learned[1].q[HALLWAY, BACK] < q[HALLWAY, FORWARD])


def _row(at: Moment) -> list[Content]:
    before, move = at.before.q, (at.s, at.a)
    choices = before[at.s_next, WANDERING.allowed[at.s_next]]
    target = one_step_target(at.r, GAMMA, largest(choices) if len(choices) else 0)
    change = joined([before[move], at.q[move]], " → ")
    return [passage(at.s, at.s_next), target.equals(at.target), change]
