"""Note 6's exercises, answered by the algorithms themselves."""

import numpy as np

from gen.draw.arithmetic import product, term, total, weighted_sum
from gen.draw.numbers import signed
from gen.draw.question import Answer
from gen.draw.text import common, joined, phrases
from gen.notes.house import WANDERING, WANDERING_GAMMA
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

FORWARD_CHANCE, GAMMA = 0.75, 0.9
TARGET = heading_home(FORWARD_CHANCE)

say = phrases("offpolicy.exercises")


def run(out: Sheet) -> None:
    out.values(forward=FORWARD_CHANCE, gamma=GAMMA)
    _one_ratio(out)
    _weighted_average(out)
    _per_decision(out)
    _tree_backup(out)


def _one_ratio(out: Sheet) -> None:
    target_chance, behavior_chance = 0.9, 0.6
    target, behavior = heading_home(target_chance), heading_home(behavior_chance)
    (trip,) = trips(robot.BACK_FROM_HALLWAY).each()
    rho = ratio(target, behavior, trip, 0, trip.T - 1)

    moves = (trip.s[:-1], trip.a)
    choices = [term(pi) / b for pi, b in zip(target[moves], behavior[moves], strict=True) if b < 1]
    factors = robot.factors(target, behavior, trip)
    out.values(ratio_target=target_chance, ratio_behavior=behavior_chance)
    out.values(ratio_back=choices[0].equals(factors[1]), ratio_on=choices[-1].equals(factors[-1]))
    out.values(ratio_product=product([term(x) for x in factors]).equals(rho))
    from_kitchen = int((trip.s == KITCHEN).sum())
    mistakes = [
        (1 / rho, say("inverted")),
        (target[moves].prod(), say("no_behavior")),
        (rho * factors[-1] ** from_kitchen, say("kitchen")),
        (rho / factors[1], say("no_turn")),
    ]
    out.add("ratio", Answer(rho, mistakes))


def _weighted_average(out: Sheet) -> None:
    episodes = trips(robot.DIRECT, robot.BACK_FROM_HALLWAY, "→←→←→→→")
    averages = new_averages(WANDERING)
    with recording(lambda at: at.variables.get("s") == KITCHEN) as moments:
        importance_sampling(averages, episodes, TARGET, WANDER, WANDERING_GAMMA)
    rho, g = np.array([(at.rho, at.g) for at in at_line(moments, "ratio")]).T

    answer, scaled, weight = averages.weighted[KITCHEN], weighted_sum(rho, g), rho.sum()
    out.values(weighted_count=episodes.total, weighted_ratios=joined(rho), weighted_g=joined(g))
    out.values(
        weighted_top=scaled.equals(scaled.value),
        weighted_bottom=total(map(term, rho)).equals(weight),
        weighted_answer=(term(scaled.value) / weight).equals(answer, places=2),
    )
    mistakes = [(averages.ordinary[KITCHEN], say("ordinary")), (g.mean(), say("plain"))]
    out.add("weighted", Answer(answer, mistakes))


def _per_decision(out: Sheet) -> None:
    move_reward, arrival_reward = -2.0, 10.0
    (trip,) = trips("→→", start=HALLWAY, mdp=house(move_reward, arrival_reward)).each()
    answer = per_decision_returns(TARGET, WANDER, trip, GAMMA)[0]

    factor, rho = (ratio(TARGET, WANDER, trip, 0, last) for last in (0, 1))
    out.values(decision_move=signed(move_reward), decision_arrival=signed(arrival_reward))
    out.values(decision_factor=factor, decision_ratio=rho)
    out.values(decision_sum=robot.per_decision_sum(TARGET, trip, GAMMA).equals(answer))
    g = returns(trip.r, GAMMA)[0]
    mistakes = [
        (rho * g, say("whole_ratio")),
        (factor * g, say("own_factor")),
        (per_decision_returns(TARGET, WANDER, trip, 1.0)[0], common("mistake.no_discount")),
    ]
    out.add("decision", Answer(answer, mistakes))


def _tree_backup(out: Sheet) -> None:
    q, moves = WANDERING.action_table(), trips("→←", start=HALLWAY)
    q[HALLWAY, [BACK, FORWARD]], q[STUDY, [BACK, FORWARD]] = (-8, -4), (-7, -2)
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
