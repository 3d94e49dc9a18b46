import numpy as np

from tests.replays.by_hand import cookie_slots, setting, walk

COOKIE = 2


def sweep_until_settled(start, gamma, combine):
    v = np.full(9, start)
    v[COOKIE] = 0
    while True:
        before = v.copy()
        for s in (0, 1, 3, 4, 5, 6, 7, 8):
            landings = [walk(s, a, 3, 3) for a in range(4)]
            v[s] = combine([(landing == COOKIE) + gamma * v[landing] for landing in landings])
            yield cookie_slots(v)
        if np.abs(v - before).max() < 0.001:
            return


REPLAYS = {
    "dp-cookie-evaluate": ("update", lambda run: sweep_until_settled(0.0, setting(run), np.mean)),
    "dp-cookie-optimize": ("update", lambda run: sweep_until_settled(setting(run), 0.9, max)),
}
