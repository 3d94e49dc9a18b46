"""The small cliff and its settings, for every note that learns on it."""

from collections.abc import Callable, Iterator

from gen.draw.boards import ActionBoard
from gen.draw.frames import Frame
from gen.draw.text import common, joined
from gen.notes.narration import Narrator, first_and_last
from gen.rl.exact import greedy_route
from gen.rl.recording import Moment
from gen.rl.worlds import cliff

GRID = cliff()
ALPHA, GAMMA, EPSILON = 0.5, 1.0, 0.1
SEED = 0
EPISODE_COUNT, FIRST_SHOWN, LAST_SHOWN = 300, 2, 3

TELL = Narrator(GRID, EPISODE_COUNT)
SHOWN = first_and_last(FIRST_SHOWN, LAST_SHOWN, EPISODE_COUNT)


def new_board(places: int = 2) -> ActionBoard:
    return ActionBoard(GRID, scale=60, places=places)


def start_frame(board: ActionBoard, at: Moment, s: int, a: int) -> Frame:
    """The start of an episode, for a method that picks its first move at once."""
    scene = board.show(at.q, s, picked=(s, a), focus=[s])
    sentence = joined([TELL.start(at, s), TELL.pick(at.q, s, a)], " ")
    return Frame("start", TELL.chapter(at), scene, sentence)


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
