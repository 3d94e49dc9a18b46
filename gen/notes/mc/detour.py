"""A greedy agent keeps its first route, detour and all. One random move shows it a shorter one."""

import numpy as np

from gen.draw.arithmetic import rounded, term
from gen.draw.boards import ActionBoard
from gen.draw.canvas import Figure
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes.cookie import GAMMA, GRID
from gen.notes.mc._exploration import EPSILON
from gen.notes.mc._frames import trail
from gen.notes.mc._working import averaged_in, final_reward_discounted
from gen.notes.narration import ARROWS, Narrator
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.episodes import Episode
from gen.rl.exact import best_epsilon_greedy, greedy_route
from gen.rl.grid import DOWN, MOVES, RIGHT, UP
from gen.rl.monte_carlo import mc_control
from gen.rl.policies import epsilon_greedy_policy
from gen.rl.recording import Moment, at_line, recording
from gen.rl.script import Script

GREEDY_EPISODES = 100
DETOUR = [UP, UP, RIGHT, DOWN, RIGHT, UP]
SHORTCUT = [UP, UP, RIGHT, RIGHT]
B3 = GRID.state("B3")

say = phrases("mc.detour")
tell = Narrator(GRID, total=2)


def run(out: Sheet) -> None:
    _add_greedy(out)
    _add_shortcut(out)


def _add_greedy(out: Sheet) -> None:
    q = GRID.mdp.action_table()
    with recording(lambda at: at.variables.get("i") == 0) as moments:
        log = mc_control(GRID.mdp, q, GREEDY_EPISODES, GAMMA, 0.0, Script(DETOUR))
    at = at_line(moments, "update")[0]
    board = ActionBoard(GRID, scale=1)
    scene = board.show(q, moves=trail(Episode(at.s, at.a, at.r, at.T)), window=[(B3, RIGHT)])
    out.add("stuck", Figure(board.panels, say("stuck_alt"), scene))

    shortest = len(greedy_route(GRID.mdp, best_epsilon_greedy(GRID.mdp, 0, GAMMA))) - 1
    out.values(moves=len(DETOUR), shortest=shortest, episodes=GREEDY_EPISODES)
    out.values(first_return=final_reward_discounted(at).equals(at.g[0], places=2))
    out.values(down=fixed(q[B3, DOWN]))
    out.claim("never_improves", (log.steps == len(DETOUR)).all() and q[B3, RIGHT] == 0)
    _add_chances(out, q)


def _add_chances(out: Sheet, q: Floats) -> None:
    policy = epsilon_greedy_policy(GRID.mdp, q, EPSILON)[B3]
    share = term(EPSILON) / len(MOVES)
    rows: list[list[Content]] = [
        [
            ARROWS[a],
            maths("@{value}", value=fixed(q[B3, a])),
            (term(1) - EPSILON + share if a == np.argmax(q[B3]) else share).equals(policy[a]),
        ]
        for a in MOVES
    ]
    header = [maths("a"), maths(r"Q(\text{B3}, a)"), maths(r"\pi(a \mid \text{B3})")]
    out.add("chances", Table(header, rows))
    out.values(epsilon=EPSILON, wait=1 / policy[RIGHT])


def _add_shortcut(out: Sheet) -> None:
    q = GRID.mdp.action_table()
    with recording(lambda at: at.variables.get("i") == 1) as moments:
        mc_control(GRID.mdp, q, 2, GAMMA, EPSILON, Script(DETOUR + SHORTCUT))
    out.add("shortcut", Table([say("value"), say("update")], map(_row, at_line(moments, "update"))))
    out.claim("route_shortens", len(greedy_route(GRID.mdp, q)) - 1 == len(SHORTCUT))


def _row(at: Moment) -> list[Content]:
    old, target = rounded(at.before.q[at.pair], 3), rounded(at.g[at.t], 3).ink("target")
    worked = averaged_in(old, target, at.count[at.pair])
    return [tell.q(*at.pair), worked.equals(at.q[at.pair], places=3)]
