"""One move along the cliff's edge, learned from by Sarsa, Q-learning and Expected Sarsa."""

import numpy as np

from gen.draw.arithmetic import Term, discounted, term, total
from gen.draw.box import Box
from gen.draw.canvas import Figure, polyline
from gen.draw.diagram import Diagram
from gen.draw.numbers import number
from gen.draw.table import Table
from gen.draw.text import Content, joined, maths, phrases
from gen.notes.cliff import ALPHA, EPSILON, GAMMA, GRID
from gen.notes.qlearning._worked import one_each, updates
from gen.notes.sheet import Sheet
from gen.rl.grid import CLIFF, DOWN, FLOOR, MOVES, RIGHT
from gen.rl.policies import epsilon_greedy_policy, expected_value
from gen.rl.q_learning import expected_sarsa, q_learning
from gen.rl.recording import Moment
from gen.rl.sarsa import sarsa
from gen.stories.narrator import ARROWS

HERE = GRID.state("A2")
THERE = GRID.neighbor(HERE, RIGHT)
OLD, NEXT_VALUES = -6.0, (-8.0, -4.0, -100.0, -8.0)

say = phrases("qlearning.transition")
name = phrases("qlearning.method")


def run(out: Sheet) -> None:
    out.claim("on_the_edge", GRID.kinds[GRID.neighbor(THERE, DOWN)] == CLIFF)
    out.claim("ordinary_move", GRID.kinds[HERE] == GRID.kinds[THERE] == FLOOR)
    mdp, q = GRID.mdp._replace(start=HERE), GRID.mdp.action_table()
    q[HERE, RIGHT], q[THERE] = OLD, one_each(NEXT_VALUES, len(MOVES), "moves")
    best, cell = int(q[THERE].argmax()), GRID.name(THERE)
    out.claim("one_best", (q[THERE] == q[THERE, best]).sum() == 1)
    out.values(here=GRID.name(HERE), there=cell)
    chances = epsilon_greedy_policy(mdp, q, EPSILON)[THERE]
    shares = [term(chance) * value for chance, value in zip(chances, q[THERE], strict=True)]
    rows: list[list[Content]] = [
        [ARROWS[a], q[THERE, a], chances[a], shares[a].value] for a in MOVES
    ]
    header = [say("move"), maths("Q(@{s}, a)", s=cell), maths(r"\pi(a \mid @{s})", s=cell)]
    out.add("average", Table([*header, say("product")], rows))
    average = total(term(share.value) for share in shares)
    out.values(old=OLD, average=average.equals(expected_value(mdp, q, THERE, EPSILON)))

    settings = (ALPHA, GAMMA, EPSILON)
    picking = [updates(sarsa, mdp, q, [RIGHT, a], *settings)[0] for a in MOVES]
    greedy = updates(q_learning, mdp, q, [RIGHT], *settings)[0]
    expected = updates(expected_sarsa, mdp, q, [RIGHT], *settings)[0]
    rows = [
        *(
            _row(say("sarsa_if", move=ARROWS[a]), picking[a], term(q[THERE, a]))
            for a in (best, DOWN)
        ),
        _row(name("q_learning"), greedy, term(q[THERE].max())),
        _row(name("expected_sarsa"), expected, term(average.value)),
    ]
    out.add("compared", Table([say("method"), say("target"), say("new")], rows))
    by_pick = np.array([at.q[HERE, RIGHT] for at in picking])
    out.claim("mostly_the_best", chances[best] > 0.5)
    out.claim("drop_is_rare", 0 < chances[DOWN] < chances[best])
    out.claim("drop_wrecks", by_pick[DOWN] < OLD - abs(OLD))
    out.claim("same_on_average", np.isclose(chances @ by_pick, expected.q[HERE, RIGHT]))
    out.values(sarsa_mean=chances @ by_pick, slip_odds=number(1 / chances[DOWN], 1))

    out.add("backups", Figure([_backups()], say("backups_alt")))
    swaps = {line: f"qlearning.transition.box_{line}" for line in ("title", "update")}
    out.add(
        "expected_sarsa", Box("qlearning.cliff.box", expected_sarsa, expected_value, swaps=swaps)
    )


def _row(method: Content, at: Moment, borrowed: Term) -> list[Content]:
    target = term(at.r) + discounted(GAMMA, borrowed)
    # The target is read back from the update, so that the printed sum is checked against the run.
    new = at.q[HERE, RIGHT]
    return [method, target.equals(OLD + (new - OLD) / ALPHA), new]


def _backups() -> Diagram:
    diagram = Diagram(380, 228)
    fan = (-40, 0, 40)
    columns = (("sarsa", 58, (0,)), ("q_learning", 178, fan), ("expected_sarsa", 312, fan))
    for method, x, offsets in columns:
        diagram.label((x, 12), name(method), "title")
        taken = diagram.action((x, 44))
        diagram.label((x + 12, 44), joined([maths("S_t"), maths("A_t")]), "left")
        reached = diagram.state((x, 114), maths("S_{t+1}"), radius=21)
        diagram.edge(taken, reached, maths("R_{t+1}"), label_offset=(24, 0))
        for offset in offsets:
            diagram.edge(reached, diagram.action((x + offset, 188), "red"), ink="target")
        diagram.label((x, 214), say(f"{method}_borrows"), "small target")
        if method == "q_learning":  # The book's sign for a maximum is an arc across the choices.
            angles = np.linspace(-0.62, 0.62, 13)
            arc = zip(x + 42 * np.sin(angles), 114 + 42 * np.cos(angles), strict=True)
            diagram.path(polyline(arc), "line red")
    return diagram
