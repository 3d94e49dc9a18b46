"""Note 9's exercises, answered by the algorithms themselves."""

import numpy as np

from gen.draw.arithmetic import discounted, moved_toward, term
from gen.draw.question import Answer
from gen.draw.text import phrases
from gen.notes.approx import _doubling
from gen.notes.approx._jumping_walk import RIGHT, jumping_walk
from gen.notes.approx._worked import dot, stepped, vector
from gen.notes.house import WANDERING
from gen.notes.sheet import Sheet
from gen.rl.episodes import recorded, through
from gen.rl.features import from_rows, tile_coding
from gen.rl.linear import estimate, gradient_mc, semi_gradient_td
from gen.rl.recording import at_line, recording
from gen.rl.worlds import CHARGER, FORWARD, HALLWAY, KITCHEN, STUDY
from gen.stories.mistakes import mistake as slip

MC_ALPHA, MC_RETURN = 0.1, 3.0
MC_W, MC_X = (0.5, 2.0), (2.0, -1.0)
TD_ALPHA, TD_GAMMA, TD_REWARD = 0.1, 0.9, 2.0
TD_W, TD_X, TD_X_NEXT = (1.0, 0.5), (1.0, 2.0), (1.0, 4.0)
TILE_ALPHA, TILE_RETURN, TILINGS, SHARED_TILES = 0.05, 5.0, 8, 3
CHASE_ALPHA, CHASE_GAMMA, CHASE_W = 0.5, 0.8, 4.0

say = phrases("approx.exercises")


def run(out: Sheet) -> None:
    _one_monte_carlo_step(out)
    _one_td_step(out)
    _a_neighbor(out)
    _chasing(out)


def _one_monte_carlo_step(out: Sheet) -> None:
    alpha, g, old, x = MC_ALPHA, MC_RETURN, np.array(MC_W, float), np.array(MC_X)
    w, features = old.copy(), from_rows([x] * len(WANDERING.terminal))
    gradient_mc(w, features, recorded(WANDERING, [([STUDY, CHARGER], [FORWARD], [g])]), alpha, 1.0)

    value = estimate(old, features, STUDY)
    error = g - value
    out.claim("mc_too_low", error > 0 and not np.isclose(g, value))
    out.claim("mc_negative_feature", x[1] < 0)
    out.values(mc_alpha=alpha, mc_g=g, mc_w=vector(old), mc_x=vector(x))
    out.values(
        mc_estimate=dot(old, x).equals(value),
        mc_error=(term(g) - term(value, folds=False)).equals(error),
        mc_update=stepped(old[1], alpha, error, x[1]).equals(w[1]),
    )
    mistakes = [
        (old[1] + alpha * error, say("no_feature")),
        (old[1] + alpha * (g - old[1]) * x[1], say("weight_for_estimate")),
        (old[1] + alpha * g * x[1], say("no_subtraction")),
    ]
    out.add("mc", Answer(w[1], mistakes))


def _one_td_step(out: Sheet) -> None:
    alpha, gamma, reward, old = TD_ALPHA, TD_GAMMA, TD_REWARD, np.array(TD_W, float)
    x, x_next = np.array(TD_X), np.array(TD_X_NEXT)
    features = from_rows([x, x_next, x_next, x_next])
    move = recorded(WANDERING, [([KITCHEN, HALLWAY], [FORWARD], [reward])])
    with recording() as moments:
        semi_gradient_td(old.copy(), features, move, alpha, gamma)
    (at,) = at_line(moments, "update")

    own = estimate(old, features, KITCHEN)
    out.values(td_alpha=alpha, td_gamma=gamma, td_reward=reward)
    out.values(td_w=vector(old), td_x=vector(x), td_x_next=vector(x_next))
    out.values(
        td_own=dot(old, x).equals(own),
        td_borrowed=dot(old, x_next).equals(at.borrowed),
        td_error=(term(reward) + discounted(gamma, at.borrowed) - own).equals(at.delta),
        td_update=stepped(old[1], alpha, at.delta, x[1]).equals(at.w[1]),
    )
    mistakes = [
        (old[1] + alpha * at.delta, say("no_feature")),
        (old[1] + alpha * at.delta * x_next[1], say("next_features")),
        (old[1] + alpha * at.delta * (x[1] - gamma * x_next[1]), say("whole_gradient")),
        (old[1] + alpha * (reward + at.borrowed - own) * x[1], slip("no_discount")),
    ]
    out.add("td", Answer(at.w[1], mistakes))


def _a_neighbor(out: Sheet) -> None:
    out.claim("shares_some", 0 < SHARED_TILES < TILINGS)
    alpha, g, tilings, size = TILE_ALPHA, TILE_RETURN, TILINGS, 2 * TILINGS
    neighbor = size - (tilings - SHARED_TILES)  # Each state farther away shares one tile fewer.
    features = tile_coding(size, tilings, tilings)
    w = np.zeros(features.d)
    last_step = recorded(jumping_walk(size, 1), [([size, size + 1], [RIGHT], [g])])
    gradient_mc(w, features, last_step, alpha, 1.0)

    shared = len(set(features.active[neighbor]) & set(features.active[size]))
    weight, value = w[features.active[size, 0]], estimate(w, features, neighbor)
    out.values(tile_alpha=alpha, tile_g=g, tile_count=tilings, tile_shared=shared)
    out.values(
        tile_weight=stepped(0, alpha, g).equals(weight),
        tile_estimate=(term(shared) * weight).equals(value),
    )
    mistakes = [
        (weight, say("one_weight")),
        (estimate(w, features, size), say("visited_state")),
        (value / tilings, say("averaged")),
    ]
    out.add("tiles", Answer(value, mistakes))


def _chasing(out: Sheet) -> None:
    _doubling.claim_the_world(out)
    alpha, gamma, old = CHASE_ALPHA, CHASE_GAMMA, CHASE_W
    move = [_doubling.A, _doubling.B]
    with recording() as moments:
        moves = through(_doubling.WORLD, move, move)
        semi_gradient_td(np.array([old], float), _doubling.FEATURES, moves, alpha, gamma)
    first, second = at_line(moments, "update")
    out.claim("chase_grows", second.borrowed > first.borrowed)

    out.values(chase_alpha=alpha, chase_gamma=gamma, chase_w=old)
    for name, at in (("first", first), ("second", second)):
        before = at.before.w[0]
        worked = moved_toward(term(before), alpha, discounted(gamma, at.borrowed))
        out.values(**{f"chase_{name}": worked.equals(at.w[0])})
    out.values(chase_growth=first.w[0] / old)
    halfway = first.w[0]
    mistakes = [
        (halfway, say("one_update")),
        (halfway + alpha * (gamma * first.borrowed - halfway), say("frozen_target")),
        (old * (1 + alpha) ** 2, slip("no_discount")),
    ]
    out.add("chase", Answer(second.w[0], mistakes))
