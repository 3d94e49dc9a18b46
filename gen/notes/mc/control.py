"""Monte Carlo control on the cookie grid, one line at a time."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gen.draw.boards import ActionBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.numbers import fixed
from gen.draw.stepper import Run, Stepper
from gen.draw.text import common, phrases
from gen.notes.cookie import GAMMA, GRID
from gen.notes.mc._exploration import EPISODE_COUNT, EPSILON, EPSILONS, SEED
from gen.notes.mc._frames import averaging, episode_frames, trail, visit
from gen.notes.narration import Narrator, first_and_last, run_key, setting
from gen.notes.sheet import Sheet
from gen.rl.episodes import Episode
from gen.rl.exact import best_epsilon_greedy, greedy_route
from gen.rl.grid import RIGHT, UP
from gen.rl.monte_carlo import mc_control, play_episode
from gen.rl.recording import Moment, recording

FIRST_SHOWN, LAST_SHOWN = 10, 3

say = phrases("mc.control")
tell = Narrator(GRID, EPISODE_COUNT)


def run(out: Sheet) -> None:
    board, box = ActionBoard(GRID, scale=1), Box("mc.control.box", mc_control, play_episode)
    runs = []
    for epsilon in EPSILONS:
        q, rng = GRID.mdp.action_table(), np.random.default_rng(SEED)
        with recording(first_and_last(FIRST_SHOWN, LAST_SHOWN, EPISODE_COUNT)) as moments:
            mc_control(GRID.mdp, q, EPISODE_COUNT, GAMMA, epsilon, rng)
        label = setting(r"\varepsilon", epsilon)
        runs.append(Run(run_key("epsilon", epsilon), label, _story(board, moments), box, still=-5))
        if epsilon == EPSILON:
            _add_outcome(out, moments[-1])

    out.values(gamma=GAMMA, epsilon=EPSILON, episodes=EPISODE_COUNT)
    out.values(first_shown=FIRST_SHOWN, last_shown=LAST_SHOWN)
    out.add("box", box)
    out.add("run", Stepper(board.panels, say("alt"), runs, default=run_key("epsilon", EPSILON)))


def _add_outcome(out: Sheet, last: Moment) -> None:
    route = greedy_route(GRID.mdp, last.q)
    shortest = greedy_route(GRID.mdp, best_epsilon_greedy(GRID.mdp, 0, GAMMA))
    out.values(learned_moves=len(route) - 1)
    out.claim("finds_a_shortest_route", route[-1] == shortest[-1] and len(route) == len(shortest))
    out.claim("some_are_untried", (last.count[GRID.mdp.allowed] == 0).any())

    q, count = last.q[GRID.start], last.count[GRID.start]
    out.values(up=fixed(q[UP]), up_count=count[UP], right=fixed(q[RIGHT]), right_count=count[RIGHT])
    out.claim("up_is_favored", q[UP] > q[RIGHT] and count[UP] > 3 * count[RIGHT])


def _story(board: ActionBoard, moments: list[Moment]) -> Iterator[Frame]:
    first, last = moments[0], moments[-1]
    yield Frame(first.line, tell.chapter(first), board.show(first.q), common("story.empty_q"))
    for at in moments[1:]:
        trip, show = Episode(at.s, at.a, at.r, at.T), partial(board.show, at.q)
        if at.line == "episode":
            yield from episode_frames(tell, at, trip, show, choice=partial(tell.pick, at.q))
        else:
            name, old, new = tell.q(*at.pair), at.before.q[at.pair], at.q[at.pair]
            yield Frame(
                at.line,
                tell.chapter(at),
                show(at.s[at.T], trail(trip), changed=[at.pair]),
                visit(tell, at, name, old, new),
                *averaging(name, old, at.g[at.t], at.count[at.pair], new),
            )
    route = greedy_route(GRID.mdp, last.q)
    # Arrows, since the board's blue band for a route would vanish among these blue values.
    scene = board.show(last.q, route[-1], [(s, int(last.q[s].argmax())) for s in route[:-1]])
    yield Frame("", tell.chapter(last), scene, tell.route(route))
