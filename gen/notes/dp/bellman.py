"""The Bellman equations of the house: solved by hand, swept, and with a maximum in them."""

import math

import numpy as np

from gen.draw.arithmetic import term
from gen.draw.lookahead import worked_action, worked_state
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, Listed, Phrase, joined, maths, phrases
from gen.notes.dp._rug import ACTION_NAMES, RUG
from gen.notes.house import MOVE_REWARD, ROOMS, WANDERING, by_room, room
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.sheet import Sheet
from gen.rl.dynamic_programming import policy_evaluation
from gen.rl.exact import action_values, best_epsilon_greedy, state_values
from gen.rl.machinery.arrays import Floats
from gen.rl.mdp import MDP, actions, outcomes
from gen.rl.policies import epsilon_greedy_policy, random_policy
from gen.rl.recording import at_line, recording
from gen.rl.solving.chain import transitions
from gen.rl.worlds import FORWARD, HALLWAY, KITCHEN, STUDY, drive_home

POLICY = random_policy(WANDERING)
THETA = 0.001

say = phrases("dp.bellman")


def run(out: Sheet) -> None:
    out.claim("moves_cost", MOVE_REWARD < 0)
    v = state_values(WANDERING, POLICY, GAMMA)
    out.values(**by_room("true", v))
    _solve_by_hand(out, v)
    _sweep(out, v)

    q = action_values(WANDERING, v, GAMMA)
    out.add("choices", _choices(WANDERING, v, q, r"q_\pi(s, a)"))
    out.values(**by_room("improved", state_values(WANDERING, drive_home(WANDERING), GAMMA)))
    out.claim("forward_beats_wandering", (q[:, FORWARD] > v)[[HALLWAY, STUDY]].all())

    q = best_epsilon_greedy(RUG, epsilon=0, gamma=GAMMA)
    best = state_values(RUG, epsilon_greedy_policy(RUG, q, epsilon=0), GAMMA)
    out.values(**by_room("best", best))
    out.add("optimal", _choices(RUG, best, q, "q_*(s, a)"))
    out.claim("one_move_worse", math.isclose(best[KITCHEN], best[HALLWAY] + MOVE_REWARD))


def _solve_by_hand(out: Sheet, v: Floats) -> None:
    header = [maths("s"), maths(r"v_\pi(s)")]
    out.add("equations", Table(header, ([room(s), _equation(s)] for s in ROOMS)))

    # Both neighbors of the hallway depend on the hallway alone, so two steps close its equation.
    moves = transitions(WANDERING, POLICY).matrix
    constant = MOVE_REWARD * (1 + GAMMA * moves[HALLWAY].sum())
    factor = GAMMA**2 * (moves @ moves)[HALLWAY, HALLWAY]
    solved = (term(constant) / (1 - factor)).equals(v[HALLWAY])
    out.values(constant=constant, factor=factor, solved=solved)


def _equation(s: int) -> Phrase:
    """The right-hand side for room `s`, where every move costs the same."""
    parts: list[Content] = [maths("@{reward}", reward=MOVE_REWARD)]
    for a in actions(WANDERING, s):
        ((_, s_next, *_),) = outcomes(WANDERING, s, a)
        ahead = maths("0" if WANDERING.terminal[s_next] else r"v_\pi(@{room})", room=room(s_next))
        weight = GAMMA * POLICY[s, a]
        parts.append(ahead if weight == 1 else maths(r"@{p} \cdot @{v}", p=weight, v=ahead))
    return joined(parts, "$+$")


def _sweep(out: Sheet, true: Floats) -> None:
    v = WANDERING.state_table()
    with recording() as moments:
        sweeps = policy_evaluation(WANDERING, v, POLICY, GAMMA, THETA)
    rows: list[list[Content]] = [
        [room(at.s), worked_state(WANDERING, at.before.v, POLICY, at.s, GAMMA).equals(at.v[at.s])]
        for at in at_line(moments, "update")[: len(ROOMS)]
    ]
    out.add("sweep", Table([maths("s"), say("new_value")], rows))
    out.values(theta=THETA, sweeps=sweeps, swept=Listed(fixed(v[s], 3) for s in ROOMS))
    out.claim("sweeps_come_close", np.allclose(v, true, rtol=0.01))


def _choices(mdp: MDP, v: Floats, q: Floats, heading: str) -> Table:
    """Both actions of each room that has a choice."""
    rows: list[list[Content]] = [
        [room(s), ACTION_NAMES[a], worked_action(mdp, v, s, a, GAMMA).equals(q[s, a])]
        for s in (HALLWAY, STUDY)
        for a in actions(mdp, s)
    ]
    return Table([maths("s"), maths("a"), maths(heading)], rows)
