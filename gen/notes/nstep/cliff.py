"""n-step Sarsa on the cliff, one line at a time."""

from functools import partial

import numpy as np

from gen.draw.arithmetic import rounded, written_return
from gen.draw.boards import ActionBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.grid_canvas import Move
from gen.draw.numbers import fixed
from gen.draw.question import Question
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Listed, joined, maths, phrases
from gen.notes import cliff
from gen.notes.cliff import ALPHA, EPISODE_COUNT, EPSILON, GAMMA, GRID, TELL
from gen.notes.narration import first_and_last, run_key, setting, update_line, update_mistakes
from gen.notes.sheet import Sheet
from gen.rl.arrays import Ints
from gen.rl.n_step import n_step_sarsa
from gen.rl.recording import Moment, recording

N = 4
OTHER_LENGTHS = (1, 2, 8)
# An episode longer than this shows only its opening and closing moves.
LONGEST_SHOWN, OPENING, CLOSING = 300, 150, 30

say = phrases("nstep.cliff")
_is_in_view = first_and_last(1, cliff.LAST_SHOWN, EPISODE_COUNT)


def run(out: Sheet) -> None:
    board, box = cliff.new_board(), Box("nstep.cliff.box", n_step_sarsa)
    runs = []
    for n in sorted({N, *OTHER_LENGTHS}):
        q, rng = GRID.mdp.action_table(), np.random.default_rng(cliff.SEED)
        with recording(_is_shown) as moments:
            log = n_step_sarsa(GRID.mdp, q, EPISODE_COUNT, n, ALPHA, GAMMA, EPSILON, rng)
        moments = [at for at in moments if not _is_skipped(at, log.steps)]
        frames = cliff.story(board, moments, partial(_frame, board, log.steps))
        runs.append(Run(run_key("n", n), setting("n", n), frames, box, still=-2 * (n + 2)))

    out.claim("some_wait", max({N, *OTHER_LENGTHS}) > 1)
    out.claim("has_other_lengths", len(runs) > 1)
    out.values(n=N, alpha=ALPHA, gamma=GAMMA, epsilon=EPSILON, episodes=EPISODE_COUNT)
    out.values(last_shown=cliff.LAST_SHOWN)
    out.add("n_step_sarsa", box)
    out.add("run", Stepper(board.panels, say("alt"), runs, default=run_key("n", N)))


def _is_shown(at: Moment) -> bool:
    """Setting τ gets a frame only when it is news: too early to update, or after the end."""
    return _is_in_view(at) and (at.line != "tau" or at.tau < 0 or at.t >= at.T)


def _is_skipped(at: Moment, steps: Ints) -> bool:
    if at.line in ("init", "start") or steps[at.i] <= LONGEST_SHOWN:
        return False
    return bool(OPENING <= at.t < steps[at.i] - CLOSING)


def _pair(at: Moment, t: int) -> Move:
    return int(at.s[t % at.m]), int(at.a[t % at.m])


def _frame(board: ActionBoard, steps: Ints, at: Moment) -> Frame:
    if at.line == "start":
        return cliff.start_frame(board, at, *_pair(at, 0))

    now, tau = min(at.t + 1, at.T), at.t - at.n + 1
    (s, a), picked = _pair(at, now - 1), _pair(at, now)
    window = [_pair(at, t) for t in range(max(tau, 0), now)]
    oldest = window[0]
    show = partial(board.show, at.q, picked[0], [(s, a)], window, focus=[oldest[0], picked[0]])
    frame = partial(Frame, at.line, TELL.chapter(at))
    if at.line == "move":
        sentence = TELL.move(s, a, at.r[now % at.m], picked[0])
        if _is_skipped(at.before, steps):
            sentence = joined([say("jump", count=at.t - OPENING), sentence], " ")
        return frame(show(focus=[s, picked[0]]), sentence)
    if at.line == "end":
        return frame(show(), say("end", time=at.T))

    show = partial(show, picked=picked, target=[picked])
    if at.line == "pick":
        return frame(show(), TELL.pick(at.q, *picked))
    if at.line == "tau":
        key = "catch_up" if tau >= 0 else "wait" if now < at.T else "too_early"
        return frame(show(), say(key, tau=tau, have=now, n=at.n))

    name, has_ended = TELL.q(*oldest), now == at.T
    rewards = [at.r[t % at.m] for t in range(tau + 1, now + 1)]
    if at.line == "return":
        worked = written_return(rewards, None if has_ended else rounded(at.estimate), GAMMA)
        sentence = say(
            "return_at_end" if has_ended else "return", name=name, borrowed=TELL.q(*picked)
        )
        return frame(show(), sentence, maths(r"G \gets @{worked}", worked=worked.equals(at.g, 2)))

    old, new = at.before.q[oldest], at.q[oldest]
    prompt = say(
        "ask_at_end" if has_ended else "ask",
        name=name,
        old=fixed(old),
        count=len(rewards),
        rewards=Listed(rewards),
        borrowed=fixed(at.estimate),
        alpha=ALPHA,
        gamma=GAMMA,
    )
    one_reward, no_estimate = (
        old + ALPHA * (written_return(kept, estimate, GAMMA).value - old)
        for kept, estimate in ((rewards[:1], rounded(at.estimate)), (rewards, None))
    )
    mistakes = [(no_estimate, say("no_estimate")), (one_reward, say("one_reward"))]
    return frame(
        show(changed=[oldest]),
        TELL.change(name, old, new),
        update_line(name, old, ALPHA, rounded(at.g).ink("target"), new),
        Question(prompt, new, mistakes + update_mistakes(old, ALPHA, at.g)),
    )
