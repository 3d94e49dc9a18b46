"""The charger that is sometimes taken: where batch TD(0) and batch Monte Carlo disagree."""

from collections import Counter
from fractions import Fraction

import numpy as np

from gen.draw.arithmetic import discounted, term
from gen.draw.canvas import Figure
from gen.draw.diagram import Diagram
from gen.draw.numbers import signed
from gen.draw.table import Table
from gen.draw.text import Content, joined, phrases
from gen.notes.house import WANDERING, room, value_of
from gen.notes.sheet import Sheet
from gen.notes.td._busy_charger import FREE, TAKEN, WALK, as_episodes
from gen.rl.batch import batch_mc, batch_td0, fitted_model
from gen.rl.exact import state_values
from gen.rl.mdp import MDP
from gen.rl.policies import random_policy
from gen.rl.worlds import CHARGER, HALLWAY, STUDY

ALPHA, GAMMA = 0.1, 1.0
SEEN: list[tuple[int, ...]] = [(WALK, TAKEN), (FREE,), (FREE,), (FREE,), (TAKEN,)]

say = phrases("td.charger")


def run(out: Sheet) -> None:
    episodes = as_episodes(SEEN)
    td, mc = WANDERING.state_table(), WANDERING.state_table()
    batch_td0(td, episodes, ALPHA, GAMMA)
    batch_mc(mc, episodes, ALPHA, GAMMA)
    model = fitted_model(episodes)

    rows: list[list[Content]] = [[count, _told(r)] for r, count in Counter(SEEN).items()]
    out.add("batch", Table([say("episodes"), say("happened")], rows))
    out.values(gamma=GAMMA, walk=signed(WALK), free=signed(FREE), taken=signed(TAKEN))
    out.values(visits=len(SEEN), study=td[STUDY], study_returns=joined(r[-1] for r in SEEN))
    out.claim("study_agrees", np.isclose(td[STUDY], mc[STUDY]))

    (from_hallway,) = (r for r in SEEN if len(r) == 2)
    seen_return = (term(WALK) + discounted(GAMMA, from_hallway[1])).equals(mc[HALLWAY])
    bootstrapped = (term(WALK) + discounted(GAMMA, td[STUDY])).equals(td[HALLWAY])
    rows = [[say("mc"), seen_return, say("mc_finds")], [say("td"), bootstrapped, say("td_finds")]]
    out.add("answers", Table([say("method"), value_of(HALLWAY), say("finds")], rows))
    out.claim("hallway_was_unlucky", from_hallway[1] == TAKEN and mc[HALLWAY] < td[HALLWAY])

    out.add("model", Figure([_drawn(model)], say("model_alt")))
    out.claim("td_solves_model", np.allclose(td, state_values(model, random_policy(model), GAMMA)))


def _told(rewards: tuple[int, ...]) -> Content:
    steps = enumerate(rewards, CHARGER - len(rewards))
    return joined(item for s, r in steps for item in (room(s), signed(r)))


def _drawn(model: MDP) -> Diagram:
    def label(s: int, k: int) -> Content:
        chance = Fraction(model.probability[s, 0, k]).limit_denominator()
        return joined(
            [say("always") if chance == 1 else str(chance), signed(model.reward[s, 0, k])]
        )

    diagram = Diagram(380, 116)
    hallway = diagram.box((36, 58), room(HALLWAY), 68)
    study = diagram.box((200, 58), room(STUDY), 68)
    end = diagram.terminal((354, 58), say("end"), 46)
    diagram.edge(hallway, study, label(HALLWAY, 0))
    for k in np.flatnonzero(model.probability[STUDY, 0]).tolist():
        side = 1 if model.reward[STUDY, 0, k] == FREE else -1
        diagram.edge(study, end, label(STUDY, k), bend=20 * side, label_offset=(0, -13 * side))
    return diagram
