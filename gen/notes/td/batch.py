"""Batch updating on the cookie grid's shared episodes, through to convergence."""

from collections.abc import Iterator

import numpy as np

from gen.draw.arithmetic import discounted, rounded, term
from gen.draw.boards import StateBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.numbers import fixed, number
from gen.draw.question import Question
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Phrase, common, joined, maths, phrases
from gen.notes.cookie import EPISODES, GAMMA, GRID, TRIPS
from gen.notes.narration import Narrator, assignment
from gen.notes.sheet import Sheet
from gen.rl.batch import apply_totals, batch_mc, batch_td0
from gen.rl.recording import Moment, recording

ALPHA, THETA = 0.005, 0.001
DETAILED_PASSES = (1, 2, 3)  # These show their first episode's errors one by one.
SHOWN_PASSES = (*range(1, 11), 20, 50, 100, 200)

MOVES = sum(trip.T for trip in TRIPS)
say = phrases("td.batch")
tell = Narrator(GRID, EPISODES.total)


def run(out: Sheet) -> None:
    board = StateBoard(GRID, scale=1, places=3)
    td_box = Box("td.batch.box", batch_td0, apply_totals)
    mc_box = Box("td.batch.box", swaps={"title": "td.batch.mc_title", "add": "td.batch.mc_add"})
    runs, answers = [], []
    for key, method, box in (("td", batch_td0, td_box), ("mc", batch_mc, mc_box)):
        v = GRID.mdp.state_table()
        with recording(_is_shown) as moments:
            passes = method(v, EPISODES, ALPHA, GAMMA, THETA)
        frames = list(_frames(board, moments))
        worked = [frame.line for frame in frames if frame.formula]
        second_update = [i for i, line in enumerate(worked) if line == "apply"][:2][-1]
        runs.append(Run(key, say(key), frames, box, still=second_update))
        out.values(**{f"{key}_passes": number(passes), f"{key}_start": fixed(v[GRID.start], 3)})
        answers.append(v)

    visits = np.bincount(np.concatenate([trip.s[:-1] for trip in TRIPS]))
    out.values(alpha=ALPHA, moves=MOVES, from_start=visits[GRID.start])
    out.claim(
        "answers_differ", fixed(answers[0][GRID.start], 3) != fixed(answers[1][GRID.start], 3)
    )
    out.add("td0", td_box)
    out.add("run", Stepper(board.panels, say("alt"), runs, unit="pass"))


def _is_shown(at: Moment) -> bool:
    if at.line == "add":
        return at.i == 0 and at.passes in DETAILED_PASSES
    return at.line in ("init", "stop") or at.passes in (1, *DETAILED_PASSES, *SHOWN_PASSES)


def _frames(board: StateBoard, moments: list[Moment]) -> Iterator[Frame]:
    scene = board.show(moments[0].v, GRID.start)
    yield Frame("init", say("pass", number=1), scene, common("story.empty_v"))
    for at in moments[1:]:
        chapter = say("pass", number=at.passes)
        totals = {s: f"Δ {fixed(at.total[s])}" for s in board.cells}
        scene = board.show(at.v, GRID.start, notes=totals)
        if at.line == "clear":
            yield Frame(at.line, chapter, scene, _after_jump(at, say("clear")))
        elif at.line == "add":
            yield _add_frame(board, at, chapter, totals)
        elif at.line == "apply":
            shown = at.before.t + 1 if at.before.line == "add" else 0
            sentence = say("rest" if shown else "all", count=MOVES - shown)
            if shown < MOVES:
                scene = board.show(at.before.v, GRID.start, notes=totals)
                yield Frame("add", chapter, scene, sentence)
            yield _apply_frame(board, at, chapter, totals)
        else:
            yield Frame(at.line, chapter, scene, _after_jump(at, say("stop", theta=THETA)))


def _after_jump(at: Moment, sentence: Phrase) -> Phrase:
    if at.passes - at.before.variables.get("passes", 0) > 1:
        return joined([say("jump", number=at.passes), sentence], " ")
    return sentence


def _add_frame(board: StateBoard, at: Moment, chapter: Phrase, totals: dict[int, str]) -> Frame:
    s, a, r, s_next = at.s[at.t], TRIPS[at.i].a[at.t], at.r[at.t + 1], at.s[at.t + 1]
    is_td = "g" not in at.variables
    target = (
        term(r) + discounted(GAMMA, rounded(at.v[s_next], 3)) if is_td else rounded(at.g[at.t], 3)
    )
    worked = rounded(at.before.total[s]) + (target.ink("target") - rounded(at.v[s], 3))
    cell = GRID.name(s)
    return Frame(
        "add",
        chapter,
        board.show(at.v, GRID.start, [(s, a)], window=[s], target=[s_next] * is_td, notes=totals),
        say("add_td" if is_td else "add_mc", number=at.t + 1, cell=cell, next=GRID.name(s_next)),
        maths(r"\Delta(@{cell}) \gets @{worked}", cell=cell, worked=worked.equals(at.total[s], 2)),
    )


def _apply_frame(board: StateBoard, at: Moment, chapter: Phrase, totals: dict[int, str]) -> Frame:
    changed = [s for s in board.cells if at.v[s] != at.before.v[s]]
    s = int(np.abs(at.total).argmax())
    old, total, name = at.before.v[s], at.total[s], tell.v(s)
    worked = (rounded(old, 3) + term(ALPHA) * rounded(total)).equals(at.v[s], places=3)
    prompt = say("ask", name=name, old=fixed(old, 3), total=fixed(total), alpha=ALPHA)
    mistakes = [(old + total, say("forgot_alpha")), (ALPHA * total, say("only_change"))]
    return Frame(
        "apply",
        chapter,
        board.show(at.v, GRID.start, changed=changed, notes=totals),
        say("apply", cell=GRID.name(s)),
        assignment(name, worked),
        Question(prompt, at.v[s], mistakes, places=3),
    )
