"""Backup diagrams for action values."""

from collections.abc import Callable

import numpy as np

from gen.draw.canvas import polyline
from gen.draw.diagram import Diagram
from gen.draw.numbers import signed
from gen.draw.text import Content, joined, maths
from gen.rl.arrays import Floats
from gen.rl.episodes import Episodes
from gen.rl.house_trips import ARROWS
from gen.rl.worlds import FORWARD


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
        if method == "q_learning":  # The book's sign for a maximum is an arc across the choices.
            angles = np.linspace(-0.62, 0.62, 13)
            arc = zip(x + 42 * np.sin(angles), 114 + 42 * np.cos(angles), strict=True)
            diagram.path(polyline(arc), "line red")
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
