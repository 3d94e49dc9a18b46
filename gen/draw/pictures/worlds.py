"""The small worlds that are not grids, drawn."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from gen.draw.canvas import arrowhead, polyline
from gen.draw.diagram import Diagram
from gen.draw.numbers import signed
from gen.draw.text import Content, Say, common, joined, maths
from gen.draw.vectors import weight_name
from gen.rl.machinery.arrays import Floats, Ints
from gen.rl.mdp import MDP, Outcome
from gen.rl.worlds import CHARGER, ROOM_NAMES
from gen.rl.worlds.doubling import LEAVE, STAY, B
from gen.rl.worlds.one_state import OneState

MACHINE_BENDS = (-32, -14, 32)  # of the machines that are drawn; a gap stands for the others


def casino_diagram(machines: int, mean: float, say: Say) -> Diagram:
    diagram = Diagram(380, 136)
    played, passed = diagram.terminal((20, 72)), diagram.terminal((360, 72))
    hall, door = diagram.state((150, 72), "B"), diagram.state((256, 72), "A")
    for end, way in ((hall, "left"), (passed, "right")):
        diagram.edge(door, end, 0)
        diagram.label(((door.center[0] + end.center[0]) / 2, 87), say(way), "small muted")
    diagram.label((256, 38), say("start"), "small muted")
    for bend in MACHINE_BENDS:
        diagram.edge(hall, played, bend=bend)
    diagram.gap((85, 80))
    diagram.label((85, 16), say("pays", mean=mean), "small step")
    diagram.label((85, 124), say("machines", count=machines), "small muted")
    return diagram


def one_state_diagram(world: OneState, say: Say) -> Diagram:
    def told(outcome: Outcome) -> Content:
        return joined([outcome.probability, signed(outcome.reward)])

    diagram = Diagram(380, 104)
    won, gave_up = diagram.terminal((20, 56)), diagram.terminal((360, 56))
    left, right = diagram.action((116, 56)), diagram.action((288, 56))
    state = diagram.state((208, 56), maths("s"))
    diagram.edge(state, left, say("left"), bend=16, label_offset=(0, 14))
    diagram.edge(left, state, told(world.stay), bend=24)
    diagram.edge(left, won, told(world.win))
    diagram.edge(state, right, say("right"), label_offset=(3, 14))
    diagram.edge(right, gave_up, told(world.quit))
    return diagram


def fitted_house(model: MDP, say: Say) -> Diagram:
    """A model of trips straight to the charger. Of two outcomes, the better is on top."""

    def label(s: int, k: int) -> Content:
        chance = Fraction(model.probability[s, 0, k]).limit_denominator()
        often = say("always") if chance == 1 else str(chance)
        return joined([often, signed(model.reward[s, 0, k])])

    diagram, visited = Diagram(380, 116), np.flatnonzero(~model.terminal).tolist()
    places = np.linspace(36, 354, len(visited) + 1)
    nodes = [
        diagram.box((x, 58), common(f"house.{ROOM_NAMES[s]}"), 68)
        for s, x in zip(visited, places, strict=False)
    ]
    nodes.append(diagram.terminal((places[-1], 58), say("end"), 46))
    for s, (start, end) in zip(visited, pairwise(nodes), strict=True):
        outcomes = np.flatnonzero(model.probability[s, 0]).tolist()
        # An arrow bows to make room for a twin, or for its label where the rooms stand close.
        bend = 22 if len(outcomes) > 1 or len(nodes) > 3 else 0
        for k in outcomes:
            side = 1 if model.reward[s, 0, k] == model.reward[s, 0, outcomes].max() else -1
            diagram.edge(start, end, label(s, k), bend=bend * side, label_offset=(0, -13 * side))
    return diagram


def doubling_diagram(feature: float, target: Floats, behavior: Floats, say: Say) -> Diagram:
    diagram = Diagram(360, 150)
    a = diagram.state((40, 100), maths("w"), radius=24)
    b = diagram.state((170, 100), maths("@{x}w", x=feature), radius=24)
    diagram.chain([a, b, diagram.terminal((330, 100))], ["", ""])
    for node, name in ((a, "A"), (b, "B")):
        diagram.label((node.center[0], 140), name, "title")

    tail, *controls, tip = (158, 76), (132, 22), (208, 22), (182, 76)
    loop = polyline([tail]) + polyline([*controls, tip]).replace("M", "C")
    diagram.path(loop + arrowhead(controls[-1], tip), "line step")
    for action, key, (x, y) in ((STAY, "stay", (170, 8)), (LEAVE, "leave", (254, 86))):
        chances = say("chances", target=target[B, action], behavior=behavior[B, action])
        diagram.label((x, y), say(key), "step")
        diagram.label((x, y + (16 if action == STAY else 29)), chances, "small muted")
    return diagram


def shared_weights(features: Ints) -> Diagram:
    """Two weights over the rooms, with each room's features on the arrows."""
    diagram = Diagram(360, 170)
    weights = [diagram.state((120 + 120 * i, 24), weight_name(i)) for i in (0, 1)]
    for s in range(CHARGER):
        box = diagram.box((50 + 130 * s, 148), common(f"house.{ROOM_NAMES[s]}"), 80)
        for weight, feature, ink in zip(weights, features[s], ("grey", "violet"), strict=True):
            diagram.edge(weight, box, ink=ink)
            x, y = np.average([box.center, weight.center], axis=0, weights=[2, 1])
            diagram.label((x, y), feature, f"title haloed {ink}")
    return diagram
