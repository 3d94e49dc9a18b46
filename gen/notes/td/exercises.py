"""Note 3's exercises, answered by the algorithms themselves."""

import numpy as np

from gen.draw.arithmetic import discounted, nudged, term
from gen.draw.question import Answer
from gen.draw.text import common, phrases
from gen.notes.house import WANDERING
from gen.notes.narration import update_mistakes
from gen.notes.sheet import Sheet
from gen.notes.td._busy_charger import FREE, TAKEN, WALK, as_episodes, batch_answers
from gen.rl.episodes import through
from gen.rl.recording import at_line, recording
from gen.rl.sarsa import sarsa
from gen.rl.script import Script
from gen.rl.td import td0
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN, STUDY

TD_ALPHA, TD_GAMMA, TD_OLD, TD_BORROWED = 0.2, 0.8, -6.0, -2.5
TIMES_FREE, TIMES_TAKEN = 1, 3  # in the episodes that start in the study
SARSA_ALPHA, SARSA_GAMMA, SARSA_OLD, SARSA_BACK, SARSA_FORWARD = 0.25, 1.0, -4.0, -7.0, -2.0

say = phrases("td.exercises")


def run(out: Sheet) -> None:
    _one_td_step(out)
    _batch(out)
    _one_sarsa_step(out)


def _one_td_step(out: Sheet) -> None:
    alpha, gamma, old, borrowed = TD_ALPHA, TD_GAMMA, TD_OLD, TD_BORROWED
    move = through(WANDERING, [HALLWAY, STUDY])
    v, reward = np.array([0, old, borrowed, 0]), move.rewards[1]
    td0(v, move, alpha, gamma)

    target = term(reward) + discounted(gamma, borrowed)
    out.values(td_alpha=alpha, td_gamma=gamma, td_old=old, td_borrowed=borrowed, td_reward=reward)
    out.values(
        td_target=target.equals(target.value),
        td_update=nudged(term(old), alpha, term(target.value)).equals(v[HALLWAY]),
    )
    undiscounted = (old + alpha * (reward + borrowed - old), common("mistake.no_discount"))
    out.add("td", Answer(v[HALLWAY], [undiscounted, *update_mistakes(old, alpha, target.value)]))


def _batch(out: Sheet) -> None:
    free, taken = TIMES_FREE, TIMES_TAKEN
    episodes = as_episodes([(WALK, FREE), *[(FREE,)] * free, *[(TAKEN,)] * taken])
    td, mc = batch_answers(episodes, gamma=1.0)

    mean = (term(1 + free) * FREE + term(taken) * TAKEN) / episodes.total
    out.values(batch_others=free + taken, batch_free=free, batch_taken=taken, batch_mc=mc[HALLWAY])
    out.values(
        batch_study=mean.equals(td[STUDY]),
        batch_hallway=(term(WALK) + td[STUDY]).equals(td[HALLWAY]),
    )
    mistakes = [(mc[HALLWAY], say("monte_carlo")), (td[STUDY], say("study"))]
    out.add("batch", Answer(td[HALLWAY], mistakes))


def _one_sarsa_step(out: Sheet) -> None:
    alpha, gamma = SARSA_ALPHA, SARSA_GAMMA
    old, back, forward = SARSA_OLD, SARSA_BACK, SARSA_FORWARD
    out.claim("back_explores", back < forward)
    q = WANDERING.action_table()
    q[KITCHEN, FORWARD], q[HALLWAY, BACK], q[HALLWAY, FORWARD] = old, back, forward
    with recording() as moments:
        sarsa(WANDERING, q, 1, alpha, gamma, 0.1, Script([FORWARD, BACK]))
    at = at_line(moments, "update")[0]
    new = at.q[KITCHEN, FORWARD]

    target = term(at.r) + discounted(gamma, back)
    out.values(sarsa_alpha=alpha, sarsa_gamma=gamma, sarsa_old=old, sarsa_reward=at.r)
    out.values(sarsa_back=back, sarsa_forward=forward)
    out.values(
        sarsa_target=target.equals(target.value),
        sarsa_update=nudged(term(old), alpha, term(target.value)).equals(new),
    )
    with_maximum = (old + alpha * (at.r + gamma * forward - old), common("mistake.maximum"))
    out.add("sarsa", Answer(new, [with_maximum, *update_mistakes(old, alpha, target.value)]))
