"""The robot's house, as the notes share it: its two tasks, its names and its picture."""

from collections.abc import Sequence

import numpy as np

from gen.draw.diagram import Diagram
from gen.draw.text import Content, Phrase, common, joined, maths
from gen.errors import InputError
from gen.rl.episodes import through
from gen.rl.machinery.arrays import Floats
from gen.rl.monte_carlo import mc_prediction
from gen.rl.worlds import CHARGER, HALLWAY, KITCHEN, ROOM_NAMES, STUDY, house

ROOMS = (KITCHEN, HALLWAY, STUDY)

# Wandering: the robot picks a neighboring room at random, and every move costs.
MOVE_REWARD = -1.0
WANDERING = house(MOVE_REWARD, MOVE_REWARD)
WANDERING_GAMMA = 1.0
LUCKY_TRIPS = through(
    WANDERING,
    [KITCHEN, HALLWAY, STUDY, CHARGER],
    [KITCHEN, HALLWAY, KITCHEN, HALLWAY, STUDY, HALLWAY, STUDY, CHARGER],
)

# Driving home: it heads straight for the charger, and is paid on arrival.
ARRIVAL_REWARD = 10.0
DRIVING = house(0.0, ARRIVAL_REWARD)
DRIVING_GAMMA = 0.9
DRIVING_ESTIMATES = (2.0, 4.0, 6.0)
THE_DRIVE = through(DRIVING, [KITCHEN, HALLWAY, STUDY, CHARGER])


def lucky_estimates() -> Floats:
    """Note 2's first-visit averages, which note 3 starts from."""
    v = WANDERING.state_table()
    mc_prediction(v, LUCKY_TRIPS, WANDERING_GAMMA)
    return v


def driving_estimates() -> Floats:
    """The rough table that notes 5 and 8 start from."""
    return table_of(DRIVING_ESTIMATES)


def table_of(estimates: Sequence[float]) -> Floats:
    if len(estimates) != len(ROOMS):
        raise InputError(f"give one estimate for each of the {len(ROOMS)} rooms, not {estimates}")
    return np.array([*estimates, 0.0])


def room(s: int) -> Phrase:
    return common(f"house.{ROOM_NAMES[s]}")


def passage(s: int, s_next: int) -> Phrase:
    return joined([room(s), room(s_next)], " → ")


def value_of(s: int) -> Phrase:
    return maths("V(@{room})", room=room(s))


def by_room(prefix: str, values: Floats) -> dict[str, Content]:
    """Values for a page, such as `true_kitchen`."""
    return {f"{prefix}_{ROOM_NAMES[s]}": values[s] for s in ROOMS}


def floor_plan(
    forward: Sequence[Content], back: Sequence[Content] = (), below: Sequence[Content] = ()
) -> Diagram:
    """The rooms in a row, with labels for the moves each way and a line under each room."""
    diagram = Diagram(380, 92 + 22 * bool(back) + 8 * bool(below))
    rooms = [
        diagram.box((38 + 101.3 * s, 56), room(s), 70, "terminal" if s == CHARGER else "")
        for s in range(len(ROOM_NAMES))
    ]
    for s, label in enumerate(forward):
        diagram.edge(rooms[s], rooms[s + 1], label, bend=22)
    for s, label in enumerate(back):
        diagram.edge(rooms[s + 1], rooms[s], label, bend=22, label_offset=(0, 13))
    for node, label in zip(rooms, below, strict=False):
        diagram.label((node.center[0], diagram.height - 12), label, "small")
    return diagram
