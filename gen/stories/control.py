"""What the stories about action values share."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import numpy as np

from gen.draw.arithmetic import one_step_target, rounded
from gen.draw.boards import ActionBoard
from gen.draw.frames import Frame
from gen.draw.grid_canvas import Move
from gen.draw.question import Mistake
from gen.draw.text import Phrase, joined, phrases
from gen.rl.exact import greedy_route
from gen.rl.grid import Grid
from gen.rl.machinery.arrays import Floats
from gen.rl.recording import Moment
from gen.stories.mistakes import wrong_targets
from gen.stories.narrator import Narrator, by_direction, empty
from gen.stories.update import Backup

say = phrases("stories.control")


def whole_run(
    board: ActionBoard,
    tell: Narrator,
    moments: list[Moment],
    q: Floats,
    frame: Callable[[Moment], Frame],
) -> Iterator[Frame]:
    """The empty table, `frame` for each later moment, and the route that `q` has learned."""
    first, grid = moments[0], tell.grid
    yield Frame("init", tell.chapter(first), board.show(first.q, focus=[grid.start]), empty(q))
    yield from map(frame, moments[1:])
    route = greedy_route(grid.mdp, q)
    scene = board.show(q, route=route, focus=route_focus(grid, route))
    yield Frame("", tell.last_chapter(), scene, tell.route(route))


def first_pick(board: ActionBoard, tell: Narrator, at: Moment, s: int, a: int) -> Frame:
    """The start of an episode, for a method that picks its first move at once."""
    scene = board.show(at.q, s, picked=(s, a), focus=[s])
    return Frame(
        "start", tell.chapter(at), scene, joined([tell.start(at), tell.pick(at.q, s, a)], " ")
    )


def move_frame(board: ActionBoard, tell: Narrator, at: Moment) -> Frame:
    scene = board.show(at.q, at.s_next, [(at.s, at.a)], focus=[at.s, at.s_next])
    return Frame("move", tell.chapter(at), scene, tell.move(at.s, at.a, at.r, at.s_next))


def one_step_update(
    tell: Narrator, at: Moment, borrowed: int, prompt: Phrase, confusions: Iterable[Mistake]
) -> Backup:
    """An update whose target borrows the value of action `borrowed` in the next cell.

    `confusions` are other values that a reader might borrow.
    """
    move, ahead = (at.s, at.a), at.before.q[at.s_next]
    target = one_step_target(at.r, at.gamma, rounded(ahead[borrowed]))
    update = Backup(tell.q(*move), at.before.q[move], at.q[move], at.alpha, target)
    if tell.grid.mdp.terminal[at.s_next]:
        return update.ask(say("ask_at_end", reward=at.r))
    values = by_direction(ahead, update.shown)
    prompt = prompt.given(
        reward=at.r, next=tell.grid.name(at.s_next), values=values, gamma=at.gamma
    )
    seen = [(update.seen(wrong), reply) for wrong, reply in confusions]
    r, gamma = map(update.seen_given, (at.r, at.gamma))
    return update.ask(prompt, wrong_targets(r, gamma, update.seen(ahead[borrowed]), seen))


def route_focus(grid: Grid, route: list[int]) -> list[int]:
    """The cells to enlarge: where the route sets out or, if it never ends, where it loops."""
    return route[:2] if grid.mdp.terminal[route[-1]] else route[-2:]


def moves_along(grid: Grid, q: Floats, route: list[int]) -> list[Move]:
    """The greedy move that takes a route from each of its cells to the next."""
    return [
        (s, int(np.where(grid.mdp.next_state[s, :, 0] == s_next, q[s], -np.inf).argmax()))
        for s, s_next in pairwise(route)
    ]
