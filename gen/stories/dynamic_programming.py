"""Policy evaluation and value iteration, one cell at a time. They leave nothing to chance."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gen.draw.arithmetic import largest, mean, rounded, term
from gen.draw.boards import StateBoard
from gen.draw.frames import Frame, Reel
from gen.draw.lookahead import brief_targets
from gen.draw.numbers import number, read
from gen.draw.text import joined, phrases
from gen.rl.dynamic_programming import policy_evaluation, value_iteration
from gen.rl.grid import CLIFF, MOVES, Grid
from gen.rl.machinery.arrays import Floats
from gen.rl.mdp import MDP
from gen.rl.policies import random_policy
from gen.rl.recording import Moment, recording
from gen.stories.mistakes import mistake
from gen.stories.narrator import ARROWS, DIRECTIONS, Narrator, empty
from gen.stories.story import Settings, Story
from gen.stories.update import Update

say = phrases("stories.sweeps")


def policy_evaluation_story(grid: Grid, settings: Settings, seed: int) -> Story:
    """Of the random policy."""
    mdp, v = _standing_room(grid), grid.mdp.state_table(settings.start)
    with recording() as moments:
        policy_evaluation(mdp, v, random_policy(mdp), settings.gamma, settings.theta)
    return _story(grid, settings, v, moments, takes_best=False)


def value_iteration_story(grid: Grid, settings: Settings, seed: int) -> Story:
    v = grid.mdp.state_table(settings.start)
    with recording() as moments:
        value_iteration(_standing_room(grid), v, settings.gamma, settings.theta)
    return _story(grid, settings, v, moments, takes_best=True)


def _standing_room(grid: Grid) -> MDP:
    """No move stays on the cliff, so its cells have no value to show and need no sweep."""
    terminal = grid.mdp.terminal.copy()
    terminal[grid.cells(CLIFF)] = True
    return grid.mdp._replace(terminal=terminal, allowed=grid.mdp.allowed & ~terminal[:, np.newaxis])


def _story(
    grid: Grid, settings: Settings, v: Floats, moments: list[Moment], takes_best: bool
) -> Story:
    board, theta = StateBoard(grid, places=3), settings.theta

    def frames() -> Iterator[Frame]:
        sweep = 1
        for at in moments:
            chapter = say("sweep", number=sweep)
            if at.line == "init":
                sentence = say("filled", value=settings.start) if settings.start else empty(v)
                yield Frame(at.line, chapter, board.show(at.v), sentence)
            elif at.line == "stop":
                key = "settled" if at.largest < theta else "again"
                sentence = say(key, delta=_beside(at.largest, theta), theta=theta)
                yield Frame(at.line, chapter, board.show(at.v), sentence)
                sweep += key == "again"
            elif at.line == "policy":
                yield Frame(at.line, chapter, board.show(at.v, policy=at.policy), say("greedy"))
            else:
                landings = grid.mdp.next_state[at.s, :, 0].tolist()
                show = partial(board.show, at.v, target=sorted(set(landings)))
                if at.line == "state":
                    names = dict(zip(DIRECTIONS, map(grid.name, landings), strict=True))
                    sentence = say("ways_out", cell=grid.name(at.s), **names)
                    yield Frame(at.line, chapter, show(moves=[(at.s, a) for a in MOVES]), sentence)
                else:
                    update = _update(grid, at, takes_best, board.places)
                    yield update.frame(at.line, chapter, show(changed=[at.s]))

    return Story(board.panels, Reel(frames()), v, moments, "sweep")


def _beside(change: float, theta: float) -> str:
    """With enough decimals to show on which side of θ it lies."""
    texts = [number(change, places) for places in range(5, 16)]
    return next((text for text in texts if (read(text) < theta) == (change < theta)), texts[-1])


def _update(grid: Grid, at: Moment, takes_best: bool, places: int) -> Update:
    s, v, gamma, mdp = at.s, at.before.v, at.gamma, grid.mdp
    rewards, landings = mdp.reward[s, :, 0], mdp.next_state[s, :, 0]
    options = brief_targets(mdp, v, s, gamma, write=partial(rounded, places=places))
    worked = largest(options) if takes_best else mean(options)
    update = Update(Narrator(grid).v(s), v[s], at.v[s], worked, places)

    ahead = np.array([update.seen(value) for value in v[landings]])
    paid, discount = np.array([*map(update.seen_given, rewards)]), update.seen_given(gamma)
    targets, combine = paid + discount * ahead, np.max if takes_best else np.mean
    leaving = targets[[grid.neighbor(s, a) != s for a in MOVES]]
    mistakes = [
        (targets.mean(), mistake("mean_for_best"))
        if takes_best
        else (targets.max(), mistake("best_for_mean")),
        (combine(paid + ahead), mistake("no_discount")),
        (combine(discount * ahead), mistake("no_reward")),
        (combine(discount * (paid + ahead)), mistake("discounted_reward")),
        (combine(leaving if len(leaving) else targets), mistake("no_walls")),
        *([] if takes_best else [(targets.sum(), mistake("sum"))]),
    ]
    listed = joined(
        say("pays" if r else "leads", arrow=a, value=update.shown(x), reward=update.shown(term(r)))
        for a, r, x in zip(ARROWS, rewards, v[landings], strict=True)
    )
    return update.ask(say("ask", cell=grid.name(s), seen=listed, gamma=gamma), mistakes)
