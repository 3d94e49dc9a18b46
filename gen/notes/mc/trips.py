"""The wandering robot's two lucky trips, averaged by first visit and by every visit."""

from gen.draw.arithmetic import mean, one_step_target
from gen.draw.canvas import Figure
from gen.draw.numbers import signed
from gen.draw.pictures.timeline import timeline
from gen.draw.table import Table
from gen.draw.text import Content, phrases
from gen.notes import house
from gen.notes.house import LUCKY_TRIPS, ROOMS, WANDERING, room
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.sheet import Sheet
from gen.rl.exact import state_values
from gen.rl.monte_carlo import mc_prediction
from gen.rl.policies import random_policy
from gen.rl.recording import updates_of
from gen.rl.returns import returns
from gen.rl.worlds import CHARGER, HALLWAY, KITCHEN

say = phrases("mc.trips")


def run(out: Sheet) -> None:
    true = state_values(WANDERING, random_policy(WANDERING), GAMMA)
    out.claim("return_counts_moves", (house.MOVE_REWARD, house.WANDERING_GAMMA) == (-1, 1))
    out.claim("two_trips", LUCKY_TRIPS.total == 2)
    short, long = LUCKY_TRIPS.each()
    typical = true[KITCHEN] / house.MOVE_REWARD
    out.claim("both_leave_the_kitchen", short.s[0] == long.s[0] == KITCHEN)
    out.claim("both_are_lucky", max(short.T, long.T) < typical)
    out.claim("second_revisits_the_hallway", (long.s == HALLWAY).sum() > 1)
    out.values(gamma=GAMMA, reward=house.MOVE_REWARD, **house.by_room("true", true))
    out.values(short=short.T, long=long.T, typical=typical)

    cost = signed(house.MOVE_REWARD)
    out.add("house", Figure([house.floor_plan([cost] * 3, [cost] * 2)], say("house_alt")))
    names = [room(s) for s in (*ROOMS, CHARGER)]
    panels = [
        timeline(trip, GAMMA, names, say("trip", number=k)) for k, trip in ((1, short), (2, long))
    ]
    out.add("returns", Figure(panels, say("returns_alt", short=short.T, long=long.T)))

    g = returns(long.r, GAMMA)
    last, before_last = (
        one_step_target(long.r[t + 1], GAMMA, g[t + 1]).equals(g[t])
        for t in (long.T - 1, long.T - 2)
    )
    out.values(last_time=long.T - 1, last_return=last)
    out.values(time_before=long.T - 2, return_before=before_last)

    estimates = []
    for name, first_visit in (("first", True), ("every", False)):
        v = WANDERING.state_table()
        updates = updates_of(mc_prediction, v, LUCKY_TRIPS, GAMMA, first_visit)
        used = {s: [at.g[at.t] for at in updates if at.s[at.t] == s] for s in ROOMS}
        rows: list[list[Content]] = [[room(s), mean(used[s]).equals(v[s])] for s in ROOMS]
        out.add(name, Table([say("room"), say(name)], rows))
        estimates.append(v)
    out.claim(
        "too_hopeful", all(v[s] - true[s] > abs(true[s]) / 5 for v in estimates for s in ROOMS)
    )
