import math

import numpy as np

from tests.replays.by_hand import (
    Rates,
    Replay,
    backed_up,
    begun,
    choose,
    moved,
    replay,
    route,
    setting,
)
from tests.replays.world import ARROWS, World

MAZE = World(".......#G ..#....#. S.#....#. ..#...... .....#... .........")
OPENING_MOVES = {0: 2, 1: 36, 2: 6, 29: 20}


@replay
def dyna_q(world, rates, seed, openings):
    """It yields every planned update, where a frame may hold several."""
    q, model, t, rng = np.zeros((world.size, 4)), {}, 0, np.random.default_rng(seed)
    goals = [s for s in range(world.size) if world.ends(s)]
    near_goal = {*goals, *(world.neighbor(s, a) for s in goals for a in range(4))}

    def board():
        """A cell worth 0 is blank."""
        return {"count": t} | {f"v{s}": best for s, best in enumerate(q.max(axis=1)) if best}

    def learn(s, a):
        r, s_next = model[s, a]
        update = backed_up(world, q, rates, (s, a), r, (s_next, q[s_next].argmax()))
        return moved(world, s, a, r, s_next) | update | {"arrow": ARROWS[a]}

    yield "init", board(), {}
    for i in range(rates.episodes):
        s, moves = world.start, 0
        yield "start", board(), begun(world, i)
        while not world.ends(s):
            a = choose(q[s], rates.epsilon, rng)
            _, s_next = model[s, a] = world.step(s, a)
            moves, t = moves + 1, t + 1
            is_shown = moves <= openings.get(i, math.inf) or s_next in near_goal
            before, facts = board(), learn(s, a) | {"episode": i + 1, "move": moves}
            if is_shown:
                yield "move", before, facts
                yield from ((line, board(), facts) for line in ("update", "store"))
            pairs = list(model)
            for k in range(1, rates.n + 1):
                facts = learn(*pairs[int(rng.random() * len(pairs))])
                if is_shown:
                    yield "plan", board(), facts | {"episode": i + 1, "planned": k}
            s = s_next
    yield "", board(), route(world, q)


def in_the_maze(run):
    rates = Rates(0.95, 30, 0.5, 0.1, n=int(setting(run)), shown=OPENING_MOVES)
    return dyna_q(MAZE, rates, openings=OPENING_MOVES)


REPLAYS = {"planning-maze-run": Replay(("update", ""), in_the_maze, MAZE)}
