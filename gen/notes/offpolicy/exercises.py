"""Note 6's exercises, answered by the algorithms themselves."""

import numpy as np

from gen.draw.arithmetic import product, term, total, weighted_sum
from gen.draw.numbers import signed
from gen.draw.question import Answer
from gen.draw.text import Listed, joined, phrases
from gen.notes.house import WANDERING, WANDERING_GAMMA, room
from gen.notes.offpolicy import _robot as robot
from gen.notes.offpolicy._robot import WANDER, heading_home, trips
from gen.notes.offpolicy._tree import first_backup
from gen.notes.sheet import Sheet
from gen.rl.importance_sampling import importance_sampling, new_averages, per_decision_returns
from gen.rl.off_policy import ratio
from gen.rl.policies import policy_value
from gen.rl.recording import at_line, recording
from gen.rl.returns import returns
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN, STUDY, house
from gen.stories.mistakes import mistake as slip

FORWARD_CHANCE, GAMMA = 0.75, 0.9
TARGET = heading_home(FORWARD_CHANCE)

RATIO_TARGET, RATIO_BEHAVIOR, RATIO_ROUTE = 0.9, 0.6, robot.BACK_FROM_HALLWAY
WEIGHTED_ROUTES = (robot.DIRECT, robot.BACK_FROM_HALLWAY, "→←→←→→→")
DECISION_MOVE, DECISION_ARRIVAL = -2.0, 10.0
HALLWAY_BACK, HALLWAY_ON, STUDY_BACK, STUDY_ON = -8, -4, -7, -2

say = phrases("offpolicy.exercises")


def run(out: Sheet) -> None:
    out.values(forward=FORWARD_CHANCE, gamma=GAMMA)
    _one_ratio(out)
    _weighted_average(out)
    _per_decision(out)
    _tree_backup(out)


def _one_ratio(out: Sheet) -> None:
    target, behavior = heading_home(RATIO_TARGET), heading_home(RATIO_BEHAVIOR)
    (trip,) = trips(RATIO_ROUTE).each()
    turns, from_kitchen = int((trip.a == BACK).sum()), int((trip.s[:-1] == KITCHEN).sum())
    out.claim("ratio_turns_back", turns > 0)
    rho = ratio(target, behavior, trip, 0, trip.T - 1)

    back, on = (term(target[HALLWAY, a]) / behavior[HALLWAY, a] for a in (BACK, FORWARD))
    factors = np.array(robot.factors(target, behavior, trip))
    out.values(ratio_target=RATIO_TARGET, ratio_behavior=RATIO_BEHAVIOR)
    out.values(ratio_trip=joined(map(room, trip.s)), ratio_turns=turns)
    out.values(ratio_back=back.worked_out(), ratio_on=on.worked_out())
    out.values(ratio_product=product(map(term, factors)).equals(rho))
    mistakes = [
        (1 / rho if rho else 0, say("inverted")),
        (target[trip.s[:-1], trip.a].prod(), say("no_behavior")),
        (rho * on.value**from_kitchen, say("kitchen")),
        (factors[trip.a != BACK].prod(), say("no_turn", turns=turns)),
    ]
    out.add("ratio", Answer(rho, mistakes))


def _weighted_average(out: Sheet) -> None:
    episodes = trips(*WEIGHTED_ROUTES)
    out.claim("weighted_several", episodes.total > 1)
    averages = new_averages(WANDERING)
    with recording(lambda at: at.variables.get("s") == KITCHEN) as moments:
        importance_sampling(averages, episodes, TARGET, WANDER, WANDERING_GAMMA)
    rho, g = np.array([(at.rho, at.g) for at in at_line(moments, "ratio")]).T

    out.claim("weighted_has_weight", rho.any())
    answer, scaled, weight = averages.weighted[KITCHEN], weighted_sum(rho, g), total(map(term, rho))
    out.values(weighted_count=episodes.total, weighted_ratios=Listed(rho), weighted_g=Listed(g))
    out.values(
        weighted_top=scaled.worked_out(),
        weighted_bottom=weight.worked_out(),
        weighted_answer=(term(scaled.value) / weight.value).equals(answer, places=2),
    )
    mistakes = [(averages.ordinary[KITCHEN], say("ordinary")), (g.mean(), say("plain"))]
    out.add("weighted", Answer(answer, mistakes))


def _per_decision(out: Sheet) -> None:
    (trip,) = trips("→→", start=HALLWAY, mdp=house(DECISION_MOVE, DECISION_ARRIVAL)).each()
    answer = per_decision_returns(TARGET, WANDER, trip, GAMMA)[0]

    factor, rho = (ratio(TARGET, WANDER, trip, 0, last) for last in (0, 1))
    out.values(decision_move=signed(DECISION_MOVE), decision_arrival=signed(DECISION_ARRIVAL))
    out.values(decision_factor=factor, decision_ratio=rho)
    out.values(decision_sum=robot.per_decision_sum(TARGET, trip, GAMMA).equals(answer))
    g = returns(trip.r, GAMMA)[0]
    mistakes = [
        (rho * g, say("whole_ratio")),
        (factor * g, say("own_factor")),
        (per_decision_returns(TARGET, WANDER, trip, 1.0)[0], slip("no_discount")),
    ]
    out.add("decision", Answer(answer, mistakes))


def _tree_backup(out: Sheet) -> None:
    q, moves = WANDERING.action_table(), trips("→←", start=HALLWAY)
    q[HALLWAY, [BACK, FORWARD]] = HALLWAY_BACK, HALLWAY_ON
    q[STUDY, [BACK, FORWARD]] = STUDY_BACK, STUDY_ON
    (bottom, top), _ = first_backup(q, moves, TARGET, 1.0, GAMMA)
    (_, with_behavior), _ = first_backup(q, moves, WANDER, 1.0, GAMMA)

    reward = moves.rewards[1]
    out.values(hallway_back=q[HALLWAY, BACK], hallway_on=q[HALLWAY, FORWARD])
    out.values(study_back=q[STUDY, BACK], study_on=q[STUDY, FORWARD], tree_reward=reward)
    out.values(
        tree_bottom=bottom.worked.equals(bottom.value), tree_top=top.worked.equals(top.value)
    )
    mistakes = [
        (reward + GAMMA * policy_value(TARGET, q, STUDY), say("one_step")),
        (reward + GAMMA * bottom.value, say("no_leaf")),
        (with_behavior.value, say("behavior")),
    ]
    out.add("tree", Answer(top.value, mistakes))
