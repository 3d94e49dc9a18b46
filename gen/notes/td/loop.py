"""Sarsa escapes a loop in which Monte Carlo would wait forever."""

from gen.draw.arithmetic import discounted, term
from gen.notes.house import MOVE_REWARD, WANDERING_GAMMA
from gen.notes.sheet import Sheet
from gen.rl.recording import updates_of
from gen.rl.sarsa import sarsa
from gen.rl.script import Script
from gen.rl.worlds import BACK, FORWARD, HALLWAY, house

ALPHA = 0.5


def run(out: Sheet) -> None:
    out.claim("moves_cost", MOVE_REWARD < 0)
    mdp = house(MOVE_REWARD, MOVE_REWARD, start=HALLWAY)
    # Only the first tie is dictated; from there on the robot is greedy.
    first, second, *_ = updates_of(
        sarsa, mdp, mdp.action_table(), 1, ALPHA, WANDERING_GAMMA, 0.0, Script([BACK])
    )

    before = first.before.q
    borrowed = discounted(WANDERING_GAMMA, before[first.s_next, first.a_next])
    worked = term(ALPHA) * (term(first.r) + borrowed - before[HALLWAY, BACK])
    out.values(alpha=ALPHA, gamma=WANDERING_GAMMA, update=worked.equals(first.q[HALLWAY, BACK]))
    out.claim("escapes", (second.s_next, second.a_next) == (HALLWAY, FORWARD))
