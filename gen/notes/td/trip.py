"""Trips of the wandering robot, learned from by TD(0) and by Monte Carlo."""

import numpy as np

from gen.draw.arithmetic import discounted, discounted_sum, term
from gen.draw.canvas import Figure
from gen.draw.numbers import signed
from gen.draw.table import Table
from gen.draw.text import Content, Listed, common, joined, maths, phrases
from gen.notes import house
from gen.notes.house import ROOMS, WANDERING, lucky_estimates, passage, room, value_of
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.sheet import Sheet
from gen.rl.episodes import through
from gen.rl.exact import state_values
from gen.rl.machinery.arrays import Floats
from gen.rl.monte_carlo import constant_alpha_mc
from gen.rl.policies import random_policy
from gen.rl.recording import Moment, updates_of
from gen.rl.returns import returns
from gen.rl.td import td0, td_error
from gen.rl.worlds import CHARGER, HALLWAY, KITCHEN, STUDY

ALPHA = 0.5
TRIP = through(WANDERING, [KITCHEN, HALLWAY, KITCHEN, HALLWAY, STUDY, CHARGER])

say = phrases("td.trip")


def run(out: Sheet) -> None:
    start = lucky_estimates()
    true = state_values(WANDERING, random_policy(WANDERING), GAMMA)
    out.values(alpha=ALPHA, gamma=GAMMA, reward=house.MOVE_REWARD, lucky=house.LUCKY_TRIPS.total)
    out.values(**house.by_room("start", start), **house.by_room("true", true))
    out.claim("value_counts_moves", (house.MOVE_REWARD, GAMMA) == (-1, 1))
    out.claim("start_is_hopeful", (start > true)[list(ROOMS)].all())
    cost = signed(house.MOVE_REWARD)
    estimates = [maths("V = @{value}", value=value) for value in start]
    plan = house.floor_plan([cost] * 3, [cost] * 2, estimates)
    out.add("house", Figure([plan], say("house_alt")))

    updates = updates_of(td0, start.copy(), TRIP, ALPHA, GAMMA)
    out.values(trips=TRIP.total, moves=len(updates), news=_news(updates))
    header = [maths("t"), say("move"), say("error"), say("update")]
    out.add("td", Table(header, map(_td_row, updates)))
    _monte_carlo(out, start)
    _error_sum(out, start, updates)


def _td_row(at: Moment) -> list[Content]:
    s, r, s_next, before = at.s[at.t], at.r[at.t + 1], at.s[at.t + 1], at.before.v
    error = term(r) + discounted(GAMMA, before[s_next]) - before[s]
    update = common("change", name=value_of(s), old=before[s], new=at.v[s])
    return [
        at.t if TRIP.total == 1 else say("in_trip", t=at.t, trip=at.i + 1),
        passage(s, s_next),
        error.equals(at.delta),
        say("no_update") if np.isclose(at.delta, 0) else update,
    ]


def _news(updates: list[Moment]) -> Content:
    """What the worst and the best error mean."""

    def told(key: str, at: Moment) -> Content:
        s, s_next, t = at.s[at.t], at.s[at.t + 1], maths("t = @{t}", t=at.t)
        when = t if TRIP.total == 1 else say("in_trip", t=t, trip=at.i + 1)
        does = say("turns_back" if s_next < s else "arrives" if s_next == CHARGER else "goes_on")
        return say(key, when=when, does=does, error=at.delta, value=value_of(s))

    errors = np.round([at.delta for at in updates], 9)
    bad = told("bad_news", updates[errors.argmin()]) if errors.min() < 0 else say("no_bad_news")
    good = told("good_news", updates[errors.argmax()]) if errors.max() > 0 else say("no_good_news")
    return joined([bad, good], " ")


def _monte_carlo(out: Sheet, start: Floats) -> None:
    after = constant_alpha_mc(start.copy(), TRIP, ALPHA, GAMMA)[-1]
    seen: dict[int, list[float]] = {}
    for s, _, r, T in TRIP.each():
        for visited, g in zip(s[:T], returns(r, GAMMA)[:T], strict=True):
            seen.setdefault(visited, []).append(g)
    rows = [[room(s), joined(seen[s]), after[s]] for s in sorted(seen)]
    out.add("mc", Table([say("state"), say("returns"), say("ends_at")], rows))

    moved = np.sign((after - start).round(9))
    outcomes = [
        say(key, values=Listed(value_of(s) for s in ROOMS if moved[s] == way))
        for key, way in (("raises", 1), ("lowers", -1))
        if way in moved
    ]
    out.values(mc_verdict=joined(outcomes or [say("changes_nothing")], " "))


def _error_sum(out: Sheet, start: Floats, updates: list[Moment]) -> None:
    s, _, r, T = TRIP.each()[0]
    frozen = [td_error(start, s[t], r[t + 1], s[t + 1], GAMMA) for t in range(T)]
    g = returns(r, GAMMA)[0]
    mc_error = g - start[s[0]]
    out.values(frozen_count=T, frozen_errors=joined(frozen), first_value=value_of(s[0]))
    out.values(frozen_sum=discounted_sum(GAMMA, frozen).equals(mc_error))
    out.values(mc_error=(term(g) - term(start[s[0]], folds=False)).equals(mc_error))

    # The first error to differ is that of the first move into a room whose estimate has changed.
    gaps = (
        say("gap", t=t, online=updates[t].delta, frozen=frozen[t], value=value_of(s[t + 1]))
        for t in range(T)
        if not np.isclose(updates[t].delta, frozen[t])
    )
    out.values(gap=next(gaps, say("no_gap")))
