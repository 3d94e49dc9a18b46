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
from gen.notes.mc._exploration import EPISODE_COUNT, EPSILON, SEED, rates
from gen.notes.mc._frames import averaging, episode_frames, trail, visit
from gen.notes.mc._working import claim_that_only_the_cookie_pays
from gen.notes.narration import Narrator, direction, first_and_last, run_key, setting
from gen.notes.routes import leads_closer
from gen.notes.sheet import Sheet
from gen.rl.episodes import Episode
from gen.rl.exact import greedy_route
from gen.rl.monte_carlo import mc_control, play_episode
from gen.rl.recording import Moment, recording

FIRST_SHOWN, LAST_SHOWN = 10, 3

say = phrases("mc.control")
tell = Narrator(GRID, EPISODE_COUNT)


def run(out: Sheet) -> None:
    claim_that_only_the_cookie_pays(out)
    out.claim("values_are_blue", GRID.goal_reward > 0)
    out.claim("shows_both_ends", all(1 <= n <= EPISODE_COUNT for n in (FIRST_SHOWN, LAST_SHOWN)))
    board, runs = ActionBoard(GRID, scale=GRID.goal_reward), []
    box = Box("mc.control.box", mc_control, play_episode)
    for epsilon in rates():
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
    q, count = last.q[GRID.start], last.count[GRID.start]
    ways = np.flatnonzero(leads_closer(GRID)[GRID.start]).tolist()
    out.claim("two_ways_to_start", len(ways) == 2)
    one, other = ways
    out.values(one_way=direction(one), one_value=fixed(q[one]), one_count=count[one])
    out.values(other_way=direction(other), other_value=fixed(q[other]), other_count=count[other])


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
