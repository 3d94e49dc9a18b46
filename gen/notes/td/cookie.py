"""TD(0) on the cookie grid's shared episodes, one line at a time."""

import numpy as np

from gen.draw.arithmetic import discounted, rounded, term
from gen.draw.boards import StateBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Listed, common, maths, phrases
from gen.notes.cookie import EPISODES, GAMMA, GRID, TRIPS
from gen.notes.narration import Narrator, assignment, run_key, setting
from gen.notes.sheet import Sheet
from gen.notes.td._cookie_moves import td_question
from gen.rl.grid import GOAL
from gen.rl.recording import Moment, recording
from gen.rl.td import td0, td_error

ALPHA = 0.5
OTHER_ALPHAS = (0.1, 0.9)

say = phrases("td.cookie")
tell = Narrator(GRID, EPISODES.total)


def run(out: Sheet) -> None:
    board, box = StateBoard(GRID, scale=1), Box("td.cookie.box", td0, td_error)
    runs = []
    for alpha in sorted({ALPHA, *OTHER_ALPHAS}):
        with recording() as moments:
            history = td0(GRID.mdp.state_table(), EPISODES, alpha, GAMMA)
        runs.append(
            Run(
                run_key("alpha", alpha),
                setting(r"\alpha", alpha),
                (_frame(board, at) for at in moments),
                box,
            )
        )
        if alpha == ALPHA:
            learned = np.count_nonzero(history, axis=1)
            out.claim("one_cell_learns_first", learned[0] == 1 < learned[-1])

    out.claim("only_cookie_pays", GRID.move_reward == 0 < GRID.goal_reward)
    out.claim("has_other_alphas", len(runs) > 1)
    out.values(start=GRID.name(GRID.start), goal=Listed(map(GRID.name, GRID.cells(GOAL))))
    out.values(alpha=ALPHA, gamma=GAMMA, episodes=EPISODES.total, reward=GRID.goal_reward)
    out.add("td0", box)
    out.add("run", Stepper(board.panels, say("alt"), runs, default=run_key("alpha", ALPHA)))


def _frame(board: StateBoard, at: Moment) -> Frame:
    chapter = tell.chapter(at)
    if at.line == "init":
        return Frame(at.line, chapter, board.show(at.v), common("story.empty_v"))
    if at.line == "start":
        return Frame(at.line, chapter, board.show(at.v, at.s[0]), tell.start(at, at.s[0]))

    s, a, r, s_next = at.s[at.t], TRIPS[at.i].a[at.t], at.r[at.t + 1], at.s[at.t + 1]
    if at.line == "move":
        scene = board.show(at.v, s_next, [(s, a)])
        return Frame(at.line, chapter, scene, tell.move(s, a, r, s_next))

    old, borrowed = at.before.v[s], at.before.v[s_next]
    if at.line == "error":
        scene = board.show(at.v, s_next, [(s, a)], target=[s_next])
        error = (term(r) + discounted(GAMMA, rounded(borrowed))).ink("target") - rounded(old)
        kind = "error_at_end" if GRID.mdp.terminal[s_next] else "error"
        sentence = say(kind, borrowed=tell.v(s_next), own=tell.v(s))
        formula = maths(r"\delta \gets @{error}", error=error.equals(at.delta, places=2))
        return Frame(at.line, chapter, scene, sentence, formula)

    worked = (rounded(old) + term(at.alpha) * rounded(at.delta)).equals(at.v[s], places=2)
    return Frame(
        at.line,
        chapter,
        board.show(at.v, s_next, [(s, a)], changed=[s]),
        tell.change(tell.v(s), old, at.v[s]),
        assignment(tell.v(s), worked),
        td_question(tell, at),
    )
