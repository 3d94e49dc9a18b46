import numpy as np

from tests.replays.by_hand import (
    CLIFF_GOAL,
    CLIFF_START,
    SHOWN_CLIFF_EPISODES,
    choose,
    cliff_slots,
    cliff_step,
    cookie_episodes,
    cookie_slots,
    setting,
)


def td0(run):
    v = np.zeros(9)
    for moves in cookie_episodes():
        for s, r, s_next in moves:
            v[s] += setting(run) * (r + 0.9 * v[s_next] - v[s])
            yield cookie_slots(v)


def race(run):
    mc, td = np.zeros(9), np.zeros(9)
    yield cookie_slots(mc, "mc-") | cookie_slots(td, "td-")
    for moves in cookie_episodes():
        for s, r, s_next in moves:
            td[s] += setting(run) * (r + 0.9 * td[s_next] - td[s])
            yield cookie_slots(mc, "mc-") | cookie_slots(td, "td-")
        for t, (s, _, _) in enumerate(moves, 1):
            mc[s] += setting(run) * (0.9 ** (len(moves) - t) - mc[s])
        yield cookie_slots(mc, "mc-") | cookie_slots(td, "td-")


def batch(run):
    episodes = cookie_episodes()
    s, r, s_next = map(np.array, zip(*(move for moves in episodes for move in moves), strict=True))
    returns = np.concatenate([0.9 ** np.arange(len(moves))[::-1] for moves in episodes])
    v = np.zeros(9)
    for passes in range(1, 10_000):
        totals = np.bincount(s, (r + 0.9 * v[s_next] if run == "td" else returns) - v[s], 9)
        v += 0.005 * totals
        is_last = np.abs(totals).max() < 0.001
        if is_last or passes <= 10 or passes in (20, 50, 100, 200):
            yield cookie_slots(v)
        if is_last:
            return


def sarsa(run):
    q, rng = np.zeros((24, 4)), np.random.default_rng(0)
    for episode in range(300):
        s = CLIFF_START
        a = choose(q[s], setting(run), rng)
        while s != CLIFF_GOAL:
            r, s_next = cliff_step(s, a)
            a_next = 0 if s_next == CLIFF_GOAL else choose(q[s_next], setting(run), rng)
            q[s, a] += 0.5 * (r + q[s_next, a_next] - q[s, a])
            if episode in SHOWN_CLIFF_EPISODES:
                yield cliff_slots(q)
            s, a = s_next, a_next


def exact(_):
    """Value iteration on v = (1 − ε) max q + ε mean q."""
    reward, landing = np.array([[cliff_step(s, a) for a in range(4)] for s in range(24)]).T
    v = np.zeros(24)
    for epsilon in np.arange(351) / 1000:
        for _ in range(400):
            q = (reward + v[landing]).T
            v = (1 - epsilon) * q.max(axis=1) + epsilon * q.mean(axis=1)
            v[CLIFF_GOAL] = 0
        yield cliff_slots(q)


REPLAYS = {
    "td-cookie-run": ("update", td0),
    "td-race-run": ("", race),
    "td-batch-run": (("apply", "stop"), batch),
    "td-cliff-run": ("update", sarsa),
    "td-exact-slider": ("", exact),
}
