import numpy as np

from tests.replays.by_hand import Replay, Step, setting


def short_walks():
    """300 episodes on 15 states, each a list of (state, next state)."""
    rng, episodes = np.random.default_rng(0), []
    for _ in range(300):
        s, jumps = 8, []
        while 1 <= s <= 15:
            way = -1 if rng.random() < 0.5 else 1
            # A jump that can only leave the walk takes no second draw.
            length = 1 + int(rng.random() * 4) if 1 <= s + way <= 15 else 1
            jumps.append((s, s + way * length))
            s += way * length
        episodes.append(jumps)
    return episodes


def semi_gradient_td(run):
    w = np.zeros(5)
    for episode, jumps in enumerate(short_walks()):
        for s, s_next in jumps:
            target = -1 if s_next < 1 else 1 if s_next > 15 else w[(s_next - 1) // 3]
            w[(s - 1) // 3] += setting(run) * (target - w[(s - 1) // 3])
            if not 8 <= episode < 298:
                yield Step("update", {f"w{i}": weight for i, weight in enumerate(w, 1)})


REPLAYS = {"approx-steps-run": Replay(("update",), semi_gradient_td)}
