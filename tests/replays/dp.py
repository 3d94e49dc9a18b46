from itertools import count

import numpy as np

from tests.replays.by_hand import Rates, Replay, replay, setting
from tests.replays.world import COOKIE, DIRECTIONS


@replay
def sweeps(world, rates, _, takes_best):
    v = np.zeros(world.size)
    v[world.cells] = rates.start
    yield "init", v, {"sweep": 1}
    for sweep in count(1):
        before = v.copy()
        for s in world.cells:
            rewards, landings = zip(*(world.step(s, a) for a in range(4)), strict=True)
            facts = {"sweep": sweep, "cell": world.cell(s), "name": world.estimate(s), "old": v[s]}
            yield "state", v, facts | dict(zip(DIRECTIONS, map(world.cell, landings), strict=True))
            ahead = v[list(landings)]
            v[s] = (np.max if takes_best else np.mean)(rewards + rates.gamma * ahead)
            ways = {"values": ahead.tolist(), "rewards": rewards, "terms": [4]}
            yield "update", v, facts | ways | {"new": v[s]}
        largest = np.abs(v - before).max()
        yield "stop", v, {"sweep": sweep, "largest": largest}
        if largest < rates.theta:
            break
    if takes_best:
        yield "policy", v, {"sweep": sweep}


REPLAYS = {
    "dp-cookie-evaluate": Replay(
        ("update",), lambda run: sweeps(COOKIE, Rates(setting(run)), takes_best=False), COOKIE
    ),
    "dp-cookie-optimize": Replay(
        ("update",),
        lambda run: sweeps(COOKIE, Rates(0.9, start=setting(run)), takes_best=True),
        COOKIE,
    ),
}
