"""The small cliff and its settings, for every note that learns on it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from numpy.random import Generator, default_rng

from gen.draw.arithmetic import discounted, rounded, term
from gen.draw.boards import ActionBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.grid_canvas import Move
from gen.draw.numbers import fixed
from gen.draw.question import Mistake, Question
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Content, Phrase, common, joined
from gen.notes.narration import (
    Narrator,
    borrowing_mistakes,
    direction,
    first_and_last,
    run_key,
    setting,
    update_line,
    update_mistakes,
)
from gen.rl.arrays import Floats
from gen.rl.exact import greedy_route
from gen.rl.mdp import MDP
from gen.rl.progress import Log
from gen.rl.recording import Moment, recording
from gen.rl.worlds import cliff

GRID = cliff()
ALPHA, GAMMA, EPSILON = 0.5, 1.0, 0.1
OTHER_EPSILONS = (0.01, 0.3)
SEED = 0
EPISODE_COUNT, FIRST_SHOWN, LAST_SHOWN = 300, 2, 3

TELL = Narrator(GRID, EPISODE_COUNT)
SHOWN = first_and_last(FIRST_SHOWN, LAST_SHOWN, EPISODE_COUNT)

# A one-step control method, called as `sarsa` is.
Control = Callable[[MDP, Floats, int, float, float, float, Generator], Log]


def new_board(places: int = 2) -> ActionBoard:
    return ActionBoard(GRID, scale=60, places=places)


def start_frame(board: ActionBoard, at: Moment, s: int, a: int) -> Frame:
    """The start of an episode, for a method that picks its first move at once."""
    scene = board.show(at.q, s, picked=(s, a), focus=[s])
    sentence = joined([TELL.start(at, s), TELL.pick(at.q, s, a)], " ")
    return Frame("start", TELL.chapter(at), scene, sentence)


def move_frame(board: ActionBoard, at: Moment) -> Frame:
    scene = board.show(at.q, at.s_next, [(at.s, at.a)], focus=[at.s, at.s_next])
    return Frame("move", TELL.chapter(at), scene, TELL.move(at.s, at.a, at.r, at.s_next))


def update_frame(
    board: ActionBoard,
    at: Moment,
    say: Callable[..., Phrase],
    borrowed: Move,
    confusions: Iterable[Mistake],
    picked: Move | None = None,
) -> Frame:
    """A one-step update whose target borrows the value of `borrowed`.

    `say` has the prompts `ask` and `ask_at_end`. `confusions` are other values that a reader
    might borrow, each with what to tell them.
    """
    move, s_next, before = (at.s, at.a), at.s_next, at.before.q
    name, old, new = TELL.q(*move), before[move], at.q[move]
    target = term(at.r) + discounted(GAMMA, rounded(before[borrowed]))
    prompt = say(
        "ask_at_end" if GRID.mdp.terminal[s_next] else "ask",
        name=name,
        old=fixed(old),
        reward=at.r,
        next=GRID.name(s_next),
        values=TELL.values_in(before, s_next),
        direction=direction(borrowed[1]),
        alpha=ALPHA,
        gamma=GAMMA,
    )
    mistakes = [
        *borrowing_mistakes(old, ALPHA, at.r, GAMMA, confusions),
        *update_mistakes(old, ALPHA, target.value),
    ]
    scene = board.show(
        at.q, s_next, [move], target=[borrowed], changed=[move], picked=picked, focus=[at.s, s_next]
    )
    return Frame(
        "update",
        TELL.chapter(at),
        scene,
        TELL.change(name, old, new),
        update_line(name, old, ALPHA, target.ink("target"), new),
        Question(prompt, new, mistakes),
    )


def story(
    board: ActionBoard, moments: list[Moment], frame: Callable[[Moment], Frame]
) -> Iterator[Frame]:
    """A whole run: the empty table, `frame` for each later moment, and the route learned."""
    first, last = moments[0], moments[-1]
    scene = board.show(first.q, focus=[GRID.start])
    yield Frame("init", TELL.chapter(first), scene, common("story.empty_q"))
    yield from map(frame, moments[1:])
    route = greedy_route(GRID.mdp, last.q)
    scene = board.show(last.q, route=route, focus=route[:2])
    yield Frame("", TELL.chapter(last), scene, TELL.route(route))


def epsilon_stepper(
    learn: Control,
    box: Box,
    frame: Callable[[ActionBoard, Moment], Frame],
    alt: Content,
    still: int,
) -> tuple[Stepper, dict[float, Floats]]:
    """A stepper with one run for each ε, and the table that each run ended with."""
    board, runs = new_board(), []
    learned = {epsilon: GRID.mdp.action_table() for epsilon in sorted({EPSILON, *OTHER_EPSILONS})}
    for epsilon, q in learned.items():
        with recording(SHOWN) as moments:
            learn(GRID.mdp, q, EPISODE_COUNT, ALPHA, GAMMA, epsilon, default_rng(SEED))
        frames = story(board, moments, partial(frame, board))
        label = setting(r"\varepsilon", epsilon)
        runs.append(Run(run_key("epsilon", epsilon), label, frames, box, still))
    return Stepper(board.panels, alt, runs, default=run_key("epsilon", EPSILON)), learned
