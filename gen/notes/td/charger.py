"""The charger that is sometimes taken: where batch TD(0) and batch Monte Carlo disagree."""

from collections import Counter

import numpy as np

from gen.draw.arithmetic import mean, one_step_target
from gen.draw.canvas import Figure
from gen.draw.numbers import signed
from gen.draw.pictures.worlds import fitted_house
from gen.draw.table import Table
from gen.draw.text import Content, joined, phrases
from gen.notes.house import room, value_of
from gen.notes.sheet import Sheet
from gen.rl.batch import batch_mc, batch_td0, fitted_model
from gen.rl.exact import state_values
from gen.rl.policies import random_policy
from gen.rl.worlds import CHARGER, HALLWAY, STUDY, straight_trips

GAMMA = 1.0
WALK, FREE, TAKEN = -1, 1, 0  # the rewards
SEEN: list[tuple[int, ...]] = [(WALK, TAKEN), (FREE,), (FREE,), (FREE,), (TAKEN,)]

say = phrases("td.charger")


def run(out: Sheet) -> None:
    episodes = straight_trips(SEEN)
    td, mc = np.zeros((2, CHARGER + 1))
    for learn, v in ((batch_td0, td), (batch_mc, mc)):
        learn(v, episodes, alpha=1 / episodes.total, gamma=GAMMA)  # small enough for any batch
    out.values(gamma=GAMMA, walk=signed(WALK), free=signed(FREE), taken=signed(TAKEN))
    out.claim(
        "rewards_are_as_told", all({*r[:-1]} <= {WALK} and r[-1] in (FREE, TAKEN) for r in SEEN)
    )
    out.claim("free_pays_more", FREE > TAKEN)
    rows: list[list[Content]] = [[count, _told(r)] for r, count in Counter(SEEN).items()]
    out.add("batch", Table([say("episodes"), say("happened")], rows))
    out.values(visits=len(SEEN), study=td[STUDY], study_returns=joined(r[-1] for r in SEEN))

    endings = [r[-1] for r in SEEN if len(r) > 1]  # of the episodes that met the hallway
    worked: list[Content] = [say("unseen")] * 2
    if endings:
        worked = [
            one_step_target(WALK, GAMMA, rest).equals(v[HALLWAY])
            for rest, v in ((mean(endings), mc), (td[STUDY], td))
        ]
    rows = [[say("mc"), worked[0], say("mc_finds")], [say("td"), worked[1], say("td_finds")]]
    out.add("answers", Table([say("method"), value_of(HALLWAY), say("finds")], rows))
    out.values(
        from_hallway=len(endings), verdict=_verdict(endings, np.allclose(td[HALLWAY], mc[HALLWAY]))
    )

    model = fitted_model(episodes)
    out.add("model", Figure([fitted_house(model, say)], say("model_alt")))
    out.claim("td_solves_model", np.allclose(td, state_values(model, random_policy(model), GAMMA)))


def _told(rewards: tuple[int, ...]) -> Content:
    steps = enumerate(rewards, CHARGER - len(rewards))
    return joined(item for s, r in steps for item in (room(s), signed(r)))


def _verdict(endings: list[int], answers_agree: bool) -> Content:
    if not endings:
        return say("no_hallway")
    count, free = len(endings), endings.count(FREE)
    luck = say(
        "all_free" if free == count else "some_free" if free else "all_taken",
        count=count,
        free=free,
    )
    reasons = say("reasons", count=count, luck=luck)
    return joined([reasons, say("agree")], " ") if answers_agree else reasons
