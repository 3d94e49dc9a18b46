"""A greedy agent keeps its first route, detour and all. One random move shows it a shorter one."""

import numpy as np

from gen.draw.arithmetic import averaged_in, rounded, term
from gen.draw.boards import ActionBoard
from gen.draw.canvas import Figure
from gen.draw.grid_canvas import Move
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes.cookie import GAMMA, GRID
from gen.notes.mc._exploration import EPSILON
from gen.notes.sheet import Sheet
from gen.rl.episodes import Episode
from gen.rl.exact import greedy_route
from gen.rl.grid import DOWN, MOVES, RIGHT, UP
from gen.rl.machinery.arrays import Floats
from gen.rl.monte_carlo import mc_control
from gen.rl.policies import epsilon_greedy_policy
from gen.rl.recording import Moment, at_line, recording
from gen.rl.routes import fewest_moves, rewards_on_the_way, walked
from gen.rl.script import Script
from gen.stories.monte_carlo import trail
from gen.stories.narrator import ARROWS, Narrator, direction

GREEDY_EPISODES = 100
DETOUR = [UP, UP, RIGHT, DOWN, RIGHT, UP]
SHORTCUT = [UP, UP, RIGHT, RIGHT]

say = phrases("mc.detour")
tell = Narrator(GRID)


def run(out: Sheet) -> None:
    out.claim("only_the_cookie_pays", rewards_on_the_way(GRID) == {0})
    cells, shortest = walked(GRID, DETOUR), fewest_moves(GRID)
    fork, missed = walked(GRID, SHORTCUT)[-2], SHORTCUT[-1]
    shared = len(SHORTCUT) - 1
    out.claim("is_a_detour", len(DETOUR) > shortest)
    out.claim("passes_the_cookie", DETOUR[:shared] == SHORTCUT[:-1] and DETOUR[shared] != missed)
    out.claim("one_move_a_cell", len(set(cells)) == len(cells))
    out.claim("detour_pays", GAMMA > 0 and GRID.goal_reward > 0)
    out.values(moves=len(DETOUR), shortest=shortest, fork=GRID.name(fork))
    out.values(taken=direction(DETOUR[shared]), missed=direction(missed))

    q = _add_greedy(out, (fork, missed))
    out.values(taken_value=fixed(q[fork, DETOUR[shared]]))
    _add_chances(out, q, (fork, missed))
    q = _add_shortcut(out)
    out.values(shortened=len(greedy_route(GRID.mdp, q)) - 1)
    out.claim("route_shortens", q[fork, missed] > q[fork, DETOUR[shared]])


def _add_greedy(out: Sheet, untried: Move) -> Floats:
    q = GRID.mdp.action_table()
    with recording(lambda at: at.variables.get("i") == 0) as moments:
        log = mc_control(GRID.mdp, q, GREEDY_EPISODES, GAMMA, epsilon=0, rng=Script(DETOUR))
    at = at_line(moments, "update")[0]
    board = ActionBoard(GRID, scale=GRID.goal_reward)
    scene = board.show(q, moves=trail(Episode(at.s, at.a, at.r, at.T)), window=[untried])
    out.add("stuck", Figure(board.panels, say("stuck_alt"), scene))

    out.values(episodes=GREEDY_EPISODES, first_pair=tell.q(*at.pair))
    first_return = term(GAMMA) ** (at.T - 1) * GRID.goal_reward
    out.values(first_return=first_return.equals(at.g[0], places=2))
    out.claim("never_improves", (log.steps == len(DETOUR)).all() and q[untried] == 0)
    return q


def _add_chances(out: Sheet, q: Floats, untried: Move) -> None:
    (fork, missed), share = untried, term(EPSILON) / len(MOVES)
    policy, cell = epsilon_greedy_policy(GRID.mdp, q, EPSILON)[fork], GRID.name(fork)
    rows: list[list[Content]] = [
        [
            ARROWS[a],
            maths("@{value}", value=fixed(q[fork, a])),
            (term(1) - EPSILON + share if a == np.argmax(q[fork]) else share).equals(policy[a]),
        ]
        for a in MOVES
    ]
    header = [maths(tex, cell=cell) for tex in ("a", "Q(@{cell}, a)", r"\pi(a \mid @{cell})")]
    out.add("chances", Table(header, rows))
    out.claim("explores", policy[missed] > 0)
    out.values(epsilon=EPSILON, wait=fixed(1 / float(policy[missed]), 0))


def _add_shortcut(out: Sheet) -> Floats:
    q, script = GRID.mdp.action_table(), Script(DETOUR + SHORTCUT)
    with recording(lambda at: at.variables.get("i") == 1) as moments:
        mc_control(GRID.mdp, q, episode_count=2, gamma=GAMMA, epsilon=EPSILON, rng=script)
    out.add("shortcut", Table([say("value"), say("update")], map(_row, at_line(moments, "update"))))
    return q


def _row(at: Moment) -> list[Content]:
    old, target = rounded(at.before.q[at.pair], 3), rounded(at.g[at.t], 3).ink("target")
    worked = averaged_in(old, target, at.count[at.pair])
    return [tell.q(*at.pair), worked.equals(at.q[at.pair], places=3)]
