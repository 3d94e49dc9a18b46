"""Sarsa on the cliff, one line at a time."""

from functools import partial

import numpy as np

from gen.draw.arithmetic import discounted, rounded, term
from gen.draw.boards import ActionBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.numbers import fixed
from gen.draw.question import Question
from gen.draw.stepper import Run, Stepper
from gen.draw.text import common, phrases
from gen.notes import cliff
from gen.notes.cliff import ALPHA, EPISODE_COUNT, EPSILON, GAMMA, GRID, TELL
from gen.notes.narration import direction, run_key, setting, update_line, update_mistakes
from gen.notes.sheet import Sheet
from gen.rl.exact import greedy_route
from gen.rl.recording import Moment, recording
from gen.rl.sarsa import sarsa

OTHER_EPSILONS = (0.01, 0.3)

say = phrases("td.cliff")


def run(out: Sheet) -> None:
    board, box = cliff.new_board(), Box("td.cliff.box", sarsa)
    runs = []
    for epsilon in sorted({EPSILON, *OTHER_EPSILONS}):
        q, rng = GRID.mdp.action_table(), np.random.default_rng(cliff.SEED)
        with recording(cliff.SHOWN) as moments:
            sarsa(GRID.mdp, q, EPISODE_COUNT, ALPHA, GAMMA, epsilon, rng)
        frames = cliff.story(board, moments, partial(_frame, board))
        label = setting(r"\varepsilon", epsilon)
        runs.append(Run(run_key("epsilon", epsilon), label, frames, box, still=-7))
        if epsilon == EPSILON:
            route = greedy_route(GRID.mdp, q)
            out.values(learned_moves=len(route) - 1)
            out.claim("avoids_edge", GRID.mdp.terminal[route[-1]] and len(route) > GRID.width + 2)

    out.values(alpha=ALPHA, gamma=GAMMA, epsilon=EPSILON, episodes=EPISODE_COUNT)
    out.values(first_shown=cliff.FIRST_SHOWN, last_shown=cliff.LAST_SHOWN)
    out.values(move_reward=GRID.move_reward, fall_reward=GRID.cliff_reward)
    out.add("sarsa", box)
    out.add("run", Stepper(board.panels, say("alt"), runs, default=run_key("epsilon", EPSILON)))


def _frame(board: ActionBoard, at: Moment) -> Frame:
    if at.line == "start":
        return cliff.start_frame(board, at, at.s, at.a)
    s, a, s_next, chapter = at.s, at.a, at.s_next, TELL.chapter(at)
    show = partial(board.show, at.q, s_next, [(s, a)], focus=[s, s_next])
    if at.line == "move":
        return Frame(at.line, chapter, show(), TELL.move(s, a, at.r, s_next))

    is_over, following = GRID.mdp.terminal[s_next], (s_next, at.a_next)
    show = partial(show, picked=following, target=[following])
    if at.line == "pick":
        return Frame(at.line, chapter, show(), TELL.pick(at.q, *following))

    before, name = at.before.q, TELL.q(s, a)
    old, new = before[s, a], at.q[s, a]
    target = term(at.r) + discounted(GAMMA, rounded(before[following]))
    prompt = say(
        "ask_at_end" if is_over else "ask",
        name=name,
        old=fixed(old),
        reward=at.r,
        next=GRID.name(s_next),
        values=TELL.values_in(before, s_next),
        direction=direction(at.a_next),
        alpha=ALPHA,
        gamma=GAMMA,
    )
    with_maximum = old + ALPHA * (at.r + GAMMA * before[s_next].max() - old)
    mistakes = [
        (with_maximum, common("mistake.maximum")),
        *update_mistakes(old, ALPHA, target.value),
    ]
    return Frame(
        at.line,
        chapter,
        show(changed=[(s, a)]),
        TELL.change(name, old, new),
        update_line(name, old, ALPHA, target.ink("target"), new),
        Question(prompt, new, mistakes),
    )
