from typing import NamedTuple

import numpy as np

from tests.replays.by_hand import Rates, Replay, replay, setting


class Walk(NamedTuple):
    size: int
    reach: int
    left_reward: float = -1.0
    right_reward: float = 1.0

    def jump(self, s, rng):
        way = -1 if rng.random() < 0.5 else 1
        # A jump that has only one way to end takes no second draw.
        has_choice = self.reach > 1 and 1 <= s + way <= self.size
        return s + way * (1 + int(rng.random() * self.reach) if has_choice else 1)


@replay
def semi_gradient_td(walk, rates, seed, width):
    w, rng = np.zeros(walk.size // width), np.random.default_rng(seed)

    def weights():
        return {f"w{i}": weight for i, weight in enumerate(w, 1)}

    yield "init", weights(), {}
    for episode in range(1, rates.episodes + 1):
        s = (walk.size + 1) // 2
        yield "start", weights(), {"episode": episode, "state": s}
        while 1 <= s <= walk.size:
            s_next = walk.jump(s, rng)
            own, other = (s - 1) // width, (s_next - 1) // width
            r = walk.left_reward if s_next < 1 else walk.right_reward if s_next > walk.size else 0
            borrowed = w[other] if 1 <= s_next <= walk.size else 0
            error = r + rates.gamma * borrowed - w[own]
            facts = {"episode": episode, "state": s, "landing": s_next, "reward": r, "old": w[own]}
            facts |= {"name": f"w{own + 1}", "lender": f"w{other + 1}", "borrowed": borrowed}
            facts |= {"error": error, "lowest": own * width + 1, "highest": (own + 1) * width}
            yield from ((line, weights(), facts) for line in ("move", "error"))
            w[own] += rates.alpha * error
            yield "update", weights(), facts | {"new": w[own]}
            s = s_next


def on_the_short_walk(run):
    rates = Rates(1.0, 300, setting(run), shown=[*range(8), 298, 299])
    return semi_gradient_td(Walk(15, 4), rates, width=3)


REPLAYS = {"approx-steps-run": Replay(("update",), on_the_short_walk)}
