"""Backup diagrams: what an update draws on."""

from collections.abc import Callable

import numpy as np

from gen.draw.diagram import Diagram
from gen.draw.numbers import signed
from gen.draw.text import Content, Say, joined, maths
from gen.rl.episodes import Episodes
from gen.rl.machinery.arrays import Floats
from gen.rl.worlds import FORWARD
from gen.rl.worlds.house_trips import ARROWS


def one_step_backups(title: Callable[[str], Content], caption: Callable[[str], Content]) -> Diagram:
    """Side by side: `sarsa`, `q_learning` and `expected_sarsa`."""
    diagram = Diagram(380, 228)
    fan = (-40, 0, 40)
    columns = (("sarsa", 58, (0,)), ("q_learning", 178, fan), ("expected_sarsa", 312, fan))
    for method, x, offsets in columns:
        diagram.label((x, 12), title(method), "title")
        taken = diagram.action((x, 44))
        diagram.label((x + 12, 44), joined([maths("S_t"), maths("A_t")]), "left")
        reached = diagram.state((x, 114), maths("S_{t+1}"), radius=21)
        diagram.edge(taken, reached, maths("R_{t+1}"), label_offset=(24, 0))
        for offset in offsets:
            diagram.edge(reached, diagram.action((x + offset, 188), "red"), ink="target")
        diagram.label((x, 214), caption(method), "small target")
        if method == "q_learning":
            diagram.maximum(reached, 42, 0.62)
    return diagram


def backup_tree(
    q: Floats, episodes: Episodes, target: Floats, room: Callable[[int], Content]
) -> Diagram:
    """Of one trip in the house. Its moves run down the middle, and leaves hang to either side."""
    (trip,) = episodes.each()
    middle, level_height, reach = 190, 118, 78
    diagram = Diagram(380, 34 + level_height * trip.T)
    taken = diagram.action((middle, 14), "step")
    s, a = trip.s[0], trip.a[0]
    root = maths("Q(@{room}, @{move}) = @{q}", room=room(s), move=ARROWS[a], q=q[s, a])
    diagram.label((middle + 11, 14), root, "small left")
    for k in range(1, trip.T + 1):
        s, y = trip.s[k], 14 + level_height * k
        state = diagram.box((middle, y - 58), room(s), 70)
        diagram.edge(taken, state, signed(trip.r[k]), label_offset=(-17, 0))
        for a in np.flatnonzero(episodes.allowed[s]).tolist():
            if k < trip.T and a == trip.a[k]:
                taken = diagram.branch(state, (middle, y), target[s, a], ARROWS[a])
            else:
                x = middle + (reach if a == FORWARD else -reach)
                value = maths("Q(@{move}) = @{q}", move=ARROWS[a], q=q[s, a])
                diagram.branch(state, (x, y - 8), target[s, a], value, is_leaf=True)
    return diagram


def full_backup(
    over_actions: Content, over_outcomes: Content, at_leaves: Content, takes_best: bool = False
) -> Diagram:
    """A state, two actions and two outcomes of each, with what is done at each level."""
    diagram = Diagram(370, 196)
    top = diagram.state((108, 22), maths("s"), radius=16)
    for x in (54, 162):
        action = diagram.action((x, 92))
        diagram.edge(top, action)
        for side in (-1, 1):
            landing = diagram.state((x + 27 * side, 172), maths("s'"), "target", radius=16)
            diagram.edge(action, landing, maths("r"), label_offset=(10 * side, -2))
        diagram.label((x + (15 if x > top.center[0] else -15), 90), maths("a"))
    if takes_best:
        diagram.maximum(top, 44, 0.85)
    diagram.label((216, 54), over_actions, "small left")
    diagram.label((216, 126), over_outcomes, "small left")
    diagram.label((216, 172), at_leaves, "small target left")
    return diagram


def td_and_monte_carlo(say: Say) -> Diagram:
    diagram = Diagram(340, 300)
    beside = (26, 0)

    diagram.label((80, 12), say("td"), "title")
    now = diagram.state((80, 52), maths("S_t"), radius=21)
    borrowed = diagram.state((80, 134), maths("S_{t+1}"), "target", radius=21)
    diagram.chain([now, borrowed], [maths("R_{t+1}")], beside)
    diagram.label((80, 174), say("estimate"), "small target")

    diagram.label((240, 12), say("mc"), "title")
    episode = [
        diagram.state((240, 52), maths("S_t"), radius=21),
        diagram.state((240, 134), maths("S_{t+1}"), radius=21),
        diagram.gap((240, 205)),
        diagram.terminal((240, 274), maths("S_T")),
    ]
    diagram.chain(episode, [maths("R_{t+1}"), maths("R_{t+2}"), maths("R_T")], beside)
    diagram.label((214, 274), say("no_estimate"), "small muted right")
    return diagram


def expected_and_sample(say: Say) -> Diagram:
    diagram = Diagram(380, 190)
    for name, x, branches in (("expected", 122, (-82, 0, 82)), ("sample", 312, (0,))):
        diagram.label((x, 12), say(name), "title")
        pair = diagram.action((x, 46))
        diagram.label((x + 12, 42), joined([maths("s"), maths("a")]), "left")
        for dx in branches:
            state = diagram.state((x + dx, 116), maths("s'"), radius=16)
            diagram.edge(pair, state, ink="planned")
            for side in (-20, 20):
                diagram.edge(state, diagram.action((x + dx + side, 178), "red"), ink="target")
    return diagram
