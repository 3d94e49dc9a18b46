"""One three-step tree backup in the house, drawn and worked out."""

import numpy as np

from gen.draw.arithmetic import moved_toward, term
from gen.draw.box import Box
from gen.draw.canvas import Figure
from gen.draw.diagram import Diagram
from gen.draw.numbers import signed
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes.house import WANDERING, room
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.offpolicy import _robot as robot
from gen.notes.offpolicy._robot import ARROWS, DISTRACTED, DRIVE, WANDER
from gen.notes.offpolicy._tree import first_backup
from gen.notes.sheet import Sheet
from gen.rl.off_policy import ratio
from gen.rl.tree_backup import n_step_tree_backup, untaken_value
from gen.rl.worlds import BACK, FORWARD, KITCHEN

ALPHA = 0.5
MOVES = robot.trips("→→←")
(TRIP,) = MOVES.each()
Q = np.array([[0.0, -5.0], [-6.0, -3.0], [-4.0, -1.0], [0.0, 0.0]])  # back, forward

say = phrases("offpolicy.tree")


def run(out: Sheet) -> None:
    out.claim("from_the_kitchen", TRIP.s[0] == KITCHEN)
    out.claim("turns_back", BACK in TRIP.a)
    levels, new = first_backup(Q, MOVES, DISTRACTED, ALPHA, GAMMA)
    rows: list[list[Content]] = [
        [maths("G_{@{t}:@{n}}", t=t, n=TRIP.T), worked.equals(value)] for t, worked, value in levels
    ]
    out.add("levels", Table([say("return"), say("worked")], rows))
    out.add("diagram", Figure([_drawn()], say("alt")))
    out.add("box", Box("offpolicy.tree.box", n_step_tree_backup, untaken_value))

    old = Q[KITCHEN, FORWARD]
    update = moved_toward(term(old), ALPHA, term(levels[-1].value).ink("target"))
    out.values(n=TRIP.T, alpha=ALPHA, update=update.equals(new))
    out.values(moves=robot.spaced("".join(ARROWS[a] for a in TRIP.a)))

    turned_in = TRIP.s[TRIP.a.tolist().index(BACK)]
    strict, _ = first_backup(Q, MOVES, DRIVE, ALPHA, GAMMA)
    out.values(turn=DISTRACTED[turned_in, BACK], turned_in=room(turned_in), strict=strict[-1].value)
    out.claim("turning_is_unlikely", 0 < DISTRACTED[turned_in, BACK] < 1 / 3)
    out.claim("sarsa_learns_nothing", ratio(DRIVE, WANDER, TRIP, 1, TRIP.T) == 0)


def _drawn() -> Diagram:
    """The moves that were made run down the middle, and the leaves hang to either side."""
    middle, level_height, reach = 190, 118, 78
    diagram = Diagram(380, 34 + level_height * TRIP.T)
    taken = diagram.action((middle, 14), "step")
    diagram.label((middle + 11, 14), _pair(TRIP.s[0], TRIP.a[0]), "small left")
    for k in range(1, TRIP.T + 1):
        s, y = TRIP.s[k], 14 + level_height * k
        state = diagram.box((middle, y - 58), room(s), 70)
        diagram.edge(taken, state, signed(TRIP.r[k]), label_offset=(-17, 0))
        for a in np.flatnonzero(WANDERING.allowed[s]).tolist():
            if k < TRIP.T and a == TRIP.a[k]:
                taken = diagram.branch(state, (middle, y), DISTRACTED[s, a], ARROWS[a])
            else:
                x = middle + (reach if a == FORWARD else -reach)
                value = maths("Q(@{move}) = @{q}", move=ARROWS[a], q=Q[s, a])
                diagram.branch(state, (x, y - 8), DISTRACTED[s, a], value, is_leaf=True)
    return diagram


def _pair(s: int, a: int) -> Content:
    return maths("Q(@{room}, @{move}) = @{q}", room=room(s), move=ARROWS[a], q=Q[s, a])
