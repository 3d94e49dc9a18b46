"""Q-learning on the cliff, one line at a time."""

from dataclasses import replace

import numpy as np

from gen.draw.boards import ActionBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, joined, phrases
from gen.notes import cliff
from gen.notes.cliff import ALPHA, EPISODE_COUNT, EPSILON, GAMMA, GRID, TELL
from gen.notes.sheet import Sheet
from gen.rl.exact import best_epsilon_greedy, greedy_route
from gen.rl.grid import CLIFF, DOWN, MOVES, RIGHT, UP
from gen.rl.policies import best_value, expected_value
from gen.rl.q_learning import q_learning
from gen.rl.recording import Moment

say = phrases("qlearning.cliff")
mistake = phrases("qlearning.mistake")


def run(out: Sheet) -> None:
    box = Box("qlearning.cliff.box", q_learning, best_value)
    stepper, learned = cliff.epsilon_stepper(q_learning, box, _frame, say("alt"), still=-5)
    out.values(alpha=ALPHA, gamma=GAMMA, epsilon=EPSILON, episodes=EPISODE_COUNT)
    out.values(first_shown=cliff.FIRST_SHOWN, last_shown=cliff.LAST_SHOWN)
    out.values(move_reward=GRID.move_reward, fall_reward=GRID.cliff_reward)
    out.values(start=GRID.name(GRID.start))
    out.add("q_learning", box)
    out.add("run", stepper)

    optimal, q = best_epsilon_greedy(GRID.mdp, 0, GAMMA), learned[EPSILON]
    edge = greedy_route(GRID.mdp, optimal)
    brink = [s for s in range(len(q)) if any(_is_drop(s, a) for a in MOVES)]
    # No estimate sinks below its optimal value, so one fall puts a move behind for good.
    out.claim("one_fall_is_enough", ALPHA * GRID.cliff_reward < optimal[brink].max(axis=1).min())
    out.claim("edge_is_best", all(_is_drop(s, DOWN) for s in edge[2:-2]))
    out.claim("always_the_edge", all(greedy_route(GRID.mdp, x) == edge for x in learned.values()))

    corner, moves_left = edge[1], len(edge) - 2
    out.values(edge_moves=len(edge) - 1, corner=GRID.name(corner), moves_left=moves_left)
    rows: list[list[Content]] = [
        [say(move), fixed(q[corner, a]), optimal[corner, a]]
        for move, a in (("up", UP), ("right", RIGHT))
    ]
    header = [say("move", cell=GRID.name(corner)), say("learned"), say("optimal")]
    out.add("values", Table(header, rows))
    counted = GRID.move_reward * np.array([moves_left, moves_left + 2])
    out.claim("values_count_moves", np.allclose(optimal[corner, [RIGHT, UP]], counted))
    error = abs(q - optimal)[corner]
    out.claim("right_has_settled", error[RIGHT] < 0.005)
    out.claim("up_has_not", error[UP] >= 0.005)


def _is_drop(s: int, a: int) -> bool:
    return GRID.kinds[GRID.neighbor(s, a)] == CLIFF


def _frame(board: ActionBoard, at: Moment) -> Frame:
    s, chapter = at.s, TELL.chapter(at)
    if at.line == "start":
        return Frame(at.line, chapter, board.show(at.q, s, focus=[s]), TELL.start(at, s))
    if at.line == "pick":
        scene = board.show(at.q, s, picked=(s, at.a), focus=[s, GRID.neighbor(s, at.a)])
        return Frame(at.line, chapter, scene, TELL.pick(at.q, s, at.a))
    if at.line == "move":
        return cliff.move_frame(board, at)

    before, s_next = at.before.q, at.s_next
    confusions = [
        (before[s_next].min(), mistake("lowest")),
        (before[s_next, at.a], mistake("same_move")),
        (expected_value(GRID.mdp, before, s_next, at.epsilon), mistake("average")),
    ]
    frame = cliff.update_frame(board, at, say, (s_next, int(before[s_next].argmax())), confusions)
    if GRID.mdp.terminal[s_next]:
        return frame
    best = say("best", cell=GRID.name(s_next), value=fixed(before[s_next].max()))
    return replace(frame, sentence=joined([best, frame.sentence], " "))
