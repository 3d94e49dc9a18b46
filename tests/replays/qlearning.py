import numpy as np

from tests.replays.by_hand import (
    Replay,
    backed_up,
    begun,
    choose,
    cliff_rates,
    moved,
    picked,
    replay,
    route,
    setting,
)
from tests.replays.world import CLIFF


@replay
def q_learning(world, rates, seed):
    q, rng = np.zeros((world.size, 4)), np.random.default_rng(seed)
    yield "init", q, {}
    for i in range(rates.episodes):
        s, facts = world.start, begun(world, i)
        yield "start", q, facts
        while not world.ends(s):
            a = choose(q[s], rates.epsilon, rng)
            r, s_next = world.step(s, a)
            facts = facts | picked(world, q, s, a) | moved(world, s, a, r, s_next)
            yield "pick", q, facts
            yield "move", q, facts
            best = s_next, q[s_next].argmax()
            yield "update", q, facts | backed_up(world, q, rates, (s, a), r, best)
            s = s_next
    yield "", q, route(world, q)


REPLAYS = {
    "qlearning-cliff-run": Replay(
        ("update",), lambda run: q_learning(CLIFF, cliff_rates(setting(run))), CLIFF
    )
}
