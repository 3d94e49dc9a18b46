import numpy as np

from tests.replays.by_hand import choose, setting, walk

START, CHARGER = 12, 7
FIRST_WALK = [1, 0, 3, 0, 1, 0, 1, 2, 1]


def sarsa_lambda(run):
    """A replacing trace is λ to the power of the move's age, so no table of traces is kept."""
    q, rng, dictated = np.zeros((16, 4)), np.random.default_rng(0), list(FIRST_WALK)

    def pick(s):
        return dictated.pop(0) if dictated else choose(q[s], 0.1, rng)

    for _ in range(3):
        s, a, t, last_taken = START, pick(START), 0, {}
        while s != CHARGER:
            s_next = walk(s, a, 4, 4)
            a_next = 0 if s_next == CHARGER else pick(s_next)
            delta = (s_next == CHARGER) + q[s_next, a_next] - q[s, a]
            last_taken[s, a] = t
            traces = {move: setting(run) ** (t - then) for move, then in last_taken.items()}
            for move, trace in traces.items():
                q[move] += 0.5 * delta * trace
            values = {f"v{x}-{b}": q[x, b] for x in range(16) if x != CHARGER for b in range(4)}
            latest = sorted(last_taken, key=last_taken.get)[-9:]
            yield values | {f"barv{i}": traces[move] for i, move in enumerate(latest)}
            s, a, t = s_next, a_next, t + 1


REPLAYS = {"traces-room-run": ("update", sarsa_lambda)}
