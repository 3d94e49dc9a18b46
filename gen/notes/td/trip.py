"""One trip of the wandering robot, learned from by TD(0) and by Monte Carlo."""

from gen.draw.arithmetic import discounted, discounted_sum, term
from gen.draw.canvas import Figure
from gen.draw.numbers import signed
from gen.draw.table import Table
from gen.draw.text import Content, common, joined, maths, phrases
from gen.notes import house
from gen.notes.house import ROOMS, WANDERING, lucky_estimates, passage, room
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.sheet import Sheet
from gen.rl.episodes import through
from gen.rl.exact import state_values
from gen.rl.monte_carlo import constant_alpha_mc
from gen.rl.policies import random_policy
from gen.rl.recording import Moment, at_line, recording
from gen.rl.returns import returns
from gen.rl.td import td0, td_error
from gen.rl.worlds import CHARGER, HALLWAY, KITCHEN, STUDY

ALPHA = 0.5
TRIP = through(WANDERING, [KITCHEN, HALLWAY, KITCHEN, HALLWAY, STUDY, CHARGER])

say = phrases("td.trip")


def run(out: Sheet) -> None:
    start = lucky_estimates()
    true = state_values(WANDERING, random_policy(WANDERING), GAMMA)
    s, _, r, T = TRIP.each()[0]
    out.values(alpha=ALPHA, gamma=GAMMA, reward=house.MOVE_REWARD, moves=T)
    out.values(**house.by_room("start", start), **house.by_room("true", true))
    out.claim("value_counts_moves", (house.MOVE_REWARD, house.WANDERING_GAMMA) == (-1, 1))
    out.claim("start_is_hopeful", (start > true)[list(ROOMS)].all())
    cost = signed(house.MOVE_REWARD)
    estimates = [maths("V = @{value}", value=value) for value in start]
    out.add(
        "house", Figure([house.floor_plan([cost] * 3, [cost] * 2, estimates)], say("house_alt"))
    )

    with recording() as moments:
        td0(start.copy(), TRIP, ALPHA, GAMMA)
    updates = at_line(moments, "update")
    header = [maths("t"), say("move"), say("error"), say("update")]
    out.add("td", Table(header, map(_td_row, updates)))
    out.values(bad_news=updates[1].delta, good_news=updates[3].delta)
    out.claim("bad_news", updates[1].delta < 0)
    out.claim("good_news", updates[3].delta > 0)

    g = returns(r, GAMMA)
    (after,) = constant_alpha_mc(start.copy(), TRIP, ALPHA, GAMMA)
    rows = [[room(x), joined(g[:T][s[:T] == x]), after[x]] for x in ROOMS]
    out.add("mc", Table([say("state"), say("returns"), say("ends_at")], rows))
    out.claim("mc_raises_all", (after > start)[list(ROOMS)].all())

    frozen = [td_error(start, s[t], r[t + 1], s[t + 1], GAMMA) for t in range(T)]
    mc_error = g[0] - start[KITCHEN]
    out.values(
        frozen_errors=joined(frozen),
        frozen_sum=discounted_sum(GAMMA, frozen).equals(mc_error),
        mc_error=(term(g[0]) - term(start[KITCHEN], folds=False)).equals(mc_error),
        third_frozen=frozen[2],
        third_online=updates[2].delta,
    )
    out.claim("third_error_differs", frozen[2] != updates[2].delta)


def _td_row(at: Moment) -> list[Content]:
    s, r, s_next, before = at.s[at.t], at.r[at.t + 1], at.s[at.t + 1], at.before.v
    error = term(r) + discounted(GAMMA, before[s_next]) - before[s]
    update = common("change", name=house.value_of(s), old=before[s], new=at.v[s])
    return [
        at.t,
        passage(s, s_next),
        error.equals(at.delta),
        update if at.delta else say("no_update"),
    ]
