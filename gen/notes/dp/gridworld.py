"""The book's 4 × 4 grid (Figure 4.1): the greedy policy is optimal long before V settles."""

import numpy as np

from gen.draw.boards import StateBoard
from gen.draw.canvas import Figure, Scene
from gen.draw.numbers import number
from gen.draw.text import joined, phrases
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.dynamic_programming import make_greedy, policy_evaluation
from gen.rl.exact import best_epsilon_greedy
from gen.rl.grid import Grid
from gen.rl.policies import epsilon_greedy_policy, random_policy
from gen.rl.recording import recording

GRID = Grid("G...\n....\n....\nS..G", move_reward=-1.0)
GAMMA, THETA = 1.0, 1e-9

say = phrases("dp.gridworld")


def run(out: Sheet) -> None:
    mdp = GRID.mdp
    with recording(lambda at: at.line == "stop") as sweeps:
        policy_evaluation(mdp, mdp.state_table(), random_policy(mdp), GAMMA, THETA)
    is_best = epsilon_greedy_policy(mdp, best_epsilon_greedy(mdp, 0, GAMMA), 0) > 0
    early = next(at for at in sweeps if is_best[_greedy(at.v) > 0].all())
    last = sweeps[-1]

    panels, scene = [], Scene()
    for name, at, places in (("early", early, 1), ("last", last, 0)):
        title = say(name, sweeps=at.sweeps)
        board = StateBoard(GRID, -last.v.min(), cell=76, places=places, title=title, name=name)
        panels += board.panels
        scene |= board.show(at.v, policy=_greedy(at.v))
    out.add("values", Figure(panels, say("alt"), scene))

    out.values(width=GRID.width, height=GRID.height, reward=GRID.move_reward, gamma=GAMMA)
    out.values(early=early.sweeps, top_row=joined(number(x, 0) for x in last.v[: GRID.width]))
    out.claim("one_round_is_enough", is_best[_greedy(last.v) > 0].all())
    out.claim("early_values_are_poor", np.abs(early.v - last.v).max() > -last.v.min() / 2)


def _greedy(v: Floats) -> Floats:
    policy = GRID.mdp.action_table()
    make_greedy(GRID.mdp, v, policy, GAMMA)
    return policy
