"""The book's 4 × 4 grid (Figure 4.1): the greedy policy is optimal long before V settles."""

import numpy as np

from gen.draw.boards import StateBoard
from gen.draw.canvas import Figure, Scene
from gen.draw.numbers import number
from gen.draw.text import Listed, phrases
from gen.notes.sheet import Sheet
from gen.rl.dynamic_programming import policy_evaluation
from gen.rl.exact import state_values
from gen.rl.grid import GOAL, WALL, Grid
from gen.rl.machinery.arrays import Floats
from gen.rl.policies import random_policy
from gen.rl.recording import recording
from gen.rl.routes import leads_closer
from gen.rl.solving.settling import greedy_policy

GRID = Grid("G...\n....\n....\nS..G", move_reward=-1.0)
GAMMA, THETA = 1.0, 1e-9

say = phrases("dp.gridworld")


def run(out: Sheet) -> None:
    mdp, goals, width = GRID.mdp, GRID.cells(GOAL), GRID.width
    corners = {0, width - 1, len(GRID.kinds) - width, len(GRID.kinds) - 1}
    out.claim("goals_in_two_corners", len(goals) == 2 and corners.issuperset(goals))
    out.claim("moves_give_the_same", (mdp.reward[mdp.allowed] == GRID.move_reward).all())

    with recording(lambda at: at.line == "stop") as sweeps:
        policy_evaluation(mdp, mdp.state_table(), random_policy(mdp), GAMMA, THETA)
    true, last = state_values(mdp, random_policy(mdp), GAMMA), sweeps[-1]
    is_closer, scale = leads_closer(GRID), np.abs(true).max()
    out.claim("settles", np.allclose(last.v, true, rtol=0.001))
    out.claim("one_round_is_enough", is_closer[_greedy(last.v) > 0].all())
    early = next(at for at in sweeps if is_closer[_greedy(at.v) > 0].all())
    out.claim("early_values_are_poor", np.abs(early.v - true).max() > scale / 4)

    panels, scene, is_whole = [], Scene(), np.allclose(true, true.round())
    for name, at, places in (("early", early, 1), ("last", last, 0 if is_whole else 1)):
        title = say(name, sweeps=at.sweeps)
        board = StateBoard(GRID, scale, cell=76, places=places, title=title, name=name)
        panels += board.panels
        scene |= board.show(at.v, policy=_greedy(at.v))
    alt = say("alt", width=width, height=GRID.height, sweeps=early.sweeps)
    out.add("values", Figure(panels, alt, scene))

    top_row = Listed(number(true[s], 1) for s in range(width) if GRID.kinds[s] != WALL)
    out.values(width=width, height=GRID.height, reward=GRID.move_reward, gamma=GAMMA)
    out.values(early=early.sweeps, top_row=top_row)


def _greedy(v: Floats) -> Floats:
    return greedy_policy(GRID.mdp, v, GAMMA, THETA)
