"""Note 1's exercises, answered by the algorithms themselves."""

import numpy as np

from gen.draw.arithmetic import discounted_sum, term
from gen.draw.numbers import signed
from gen.draw.question import Answer
from gen.draw.text import Listed, phrases
from gen.notes.dp._lookahead import worked_action, worked_state
from gen.notes.dp._rug import SLIP, with_rug
from gen.notes.house import ARRIVAL_REWARD, DRIVING, MOVE_REWARD, WANDERING, WANDERING_GAMMA
from gen.notes.sheet import Sheet
from gen.rl.checks import check
from gen.rl.dynamic_programming import best_lookahead, lookahead, mean_lookahead
from gen.rl.exact import state_values
from gen.rl.policies import random_policy
from gen.rl.returns import returns
from gen.rl.worlds import BACK, FORWARD, HALLWAY, STUDY, drive_home
from gen.stories.mistakes import mistake as common_mistake

RETURN_GAMMA, RETURN_REWARDS = 0.5, (2.0, -1.0, 0.0, 8.0)
SOLVE_SLIP = 0.6
MEAN_GAMMA, MEAN_FORWARD, MEAN_KITCHEN, MEAN_STUDY = 0.8, 0.75, -6.0, -2.0
MAX_GAMMA, MAX_SLIP, MAX_HALLWAY, MAX_STUDY = 0.9, 0.4, 8.0, 5.0

mistake = phrases("dp.mistake")


def run(out: Sheet) -> None:
    _return(out)
    _bellman_equation(out)
    _evaluation_update(out)
    _value_iteration_update(out)


def _return(out: Sheet) -> None:
    gamma, rewards = RETURN_GAMMA, RETURN_REWARDS
    check(gamma=gamma)
    g = returns(np.array([0.0, *rewards]), gamma)[0]
    out.values(return_gamma=gamma, return_rewards=Listed(map(signed, rewards)))
    out.values(return_sum=discounted_sum(gamma, rewards).equals(g))
    mistakes = [
        (gamma * g, common_mistake("discounted_reward")),
        (sum(rewards), common_mistake("no_discount")),
        (rewards[0] + gamma * sum(rewards[1:]), mistake("discounted_once")),
    ]
    out.add("return", Answer(g, mistakes))


def _bellman_equation(out: Sheet) -> None:
    slip = SOLVE_SLIP
    out.claim("rug_is_worse", slip > SLIP)
    out.claim("undiscounted", WANDERING_GAMMA == 1)
    mdp = with_rug(WANDERING, slip, MOVE_REWARD)
    value = state_values(mdp, drive_home(mdp), WANDERING_GAMMA)[STUDY]
    out.values(solve_slip=slip, solve_grip=1 - slip)
    out.values(solve_value=(term(MOVE_REWARD) / (1 - slip)).equals(value))
    mistakes = [
        (MOVE_REWARD, mistake("no_slip")),
        (MOVE_REWARD * (1 + slip), mistake("one_slip")),
        (MOVE_REWARD / slip, mistake("swapped")),
    ]
    out.add("solve", Answer(value, mistakes))


def _evaluation_update(out: Sheet) -> None:
    gamma, forward, kitchen, study = MEAN_GAMMA, MEAN_FORWARD, MEAN_KITCHEN, MEAN_STUDY
    v, coin = np.array([kitchen, 0, study, 0]), random_policy(WANDERING)
    policy = coin.copy()
    policy[HALLWAY, BACK], policy[HALLWAY, FORWARD] = 1 - forward, forward
    check(mdp=WANDERING, policy=policy, gamma=gamma)
    new = mean_lookahead(WANDERING, v, policy, HALLWAY, gamma)

    out.values(mean_gamma=gamma, mean_forward=forward, mean_kitchen=kitchen, mean_study=study)
    out.values(mean_update=worked_state(WANDERING, v, policy, HALLWAY, gamma).equals(new))
    mistakes = [
        (mean_lookahead(WANDERING, v, coin, HALLWAY, gamma), mistake("even_weights")),
        (best_lookahead(WANDERING, v, HALLWAY, gamma), common_mistake("best_for_mean")),
        (mean_lookahead(WANDERING, v, policy, HALLWAY, 1), common_mistake("no_discount")),
        (new - MOVE_REWARD, common_mistake("no_reward")),
    ]
    out.add("mean", Answer(new, mistakes))


def _value_iteration_update(out: Sheet) -> None:
    gamma, slip, hallway, study = MAX_GAMMA, MAX_SLIP, MAX_HALLWAY, MAX_STUDY
    check(gamma=gamma)
    mdp, v = with_rug(DRIVING, slip, 0), np.array([0, hallway, study, 0])
    back, forward = (lookahead(mdp, v, STUDY, a, gamma) for a in (BACK, FORWARD))
    new = best_lookahead(mdp, v, STUDY, gamma)

    out.values(max_gamma=gamma, max_slip=slip, max_hallway=hallway, max_study=study, max_new=new)
    out.values(
        max_back=worked_action(mdp, v, STUDY, BACK, gamma).equals(back),
        max_forward=worked_action(mdp, v, STUDY, FORWARD, gamma).equals(forward),
    )
    mistakes = [
        (max(ARRIVAL_REWARD, gamma * study, back), mistake("best_outcome")),
        ((back + forward) / 2, common_mistake("mean_for_best")),
        (back, mistake("going_back")),
        (forward, mistake("going_forward")),
        ((1 - slip) * ARRIVAL_REWARD, mistake("slip_is_worthless")),
        (best_lookahead(mdp, v, STUDY, 1), common_mistake("no_discount")),
    ]
    out.add("max", Answer(new, mistakes))
