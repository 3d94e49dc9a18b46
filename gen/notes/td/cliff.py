"""Sarsa on the cliff, one line at a time."""

from gen.draw.boards import ActionBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.text import Listed, common, phrases
from gen.notes import cliff
from gen.notes.cliff import ALPHA, EPISODE_COUNT, EPSILON, GAMMA, GRID, TELL
from gen.notes.sheet import Sheet
from gen.rl.exact import greedy_route
from gen.rl.grid import CLIFF, GOAL, START
from gen.rl.recording import Moment
from gen.rl.sarsa import sarsa

say = phrases("td.cliff")


def run(out: Sheet) -> None:
    box = Box("td.cliff.box", sarsa)
    stepper, learned = cliff.epsilon_stepper(sarsa, box, _frame, say("alt"), still=-7)
    route = greedy_route(GRID.mdp, learned[EPSILON])
    out.values(
        learned=say("arrives" if GRID.mdp.terminal[route[-1]] else "loops", moves=len(route) - 1)
    )

    bottom_row = GRID.kinds[-GRID.width :]
    out.claim("drop_lies_between", bottom_row == START + CLIFF * (GRID.width - 2) + GOAL)
    out.values(start=GRID.name(GRID.start), goal=Listed(map(GRID.name, GRID.cells(GOAL))))
    out.values(alpha=ALPHA, gamma=GAMMA, epsilon=EPSILON, episodes=EPISODE_COUNT)
    out.values(first_shown=cliff.FIRST_SHOWN, last_shown=cliff.LAST_SHOWN)
    out.values(move_reward=GRID.move_reward, fall_reward=GRID.cliff_reward)
    out.add("sarsa", box)
    out.add("run", stepper)


def _frame(board: ActionBoard, at: Moment) -> Frame:
    if at.line == "start":
        return cliff.start_frame(board, at, at.s, at.a)
    if at.line == "move":
        return cliff.move_frame(board, at)
    s, s_next, following = at.s, at.s_next, (at.s_next, at.a_next)
    if at.line == "pick":
        scene = board.show(
            at.q, s_next, [(s, at.a)], target=[following], picked=following, focus=[s, s_next]
        )
        return Frame(at.line, TELL.chapter(at), scene, TELL.pick(at.q, *following))
    maximum = (at.before.q[s_next].max(), common("mistake.maximum"))
    return cliff.update_frame(board, at, say, following, [maximum], picked=following)
