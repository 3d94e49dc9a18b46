import numpy as np

from tests.replays.by_hand import (
    Rates,
    Replay,
    begun,
    choose,
    moved,
    picked,
    replay,
    setting,
)
from tests.replays.world import World

ROOM, FIRST_WALK = World(".... ...G .... S..."), [1, 0, 3, 0, 1, 0, 1, 2, 1]


@replay
def sarsa_lambda(world, rates, seed, first_moves=()):
    """A replacing trace is γλ to the power of the move's age, so no table of traces is kept."""
    q, rng, dictated = np.zeros((world.size, 4)), np.random.default_rng(seed), list(first_moves)
    factor, traces = rates.gamma * rates.lam, {}

    def pick(s):
        return dictated.pop(0) if dictated else choose(q[s], rates.epsilon, rng)

    def picture():
        return world.slots(q) | {f"barv{k}": z for k, z in enumerate([*traces.values()][-9:])}

    yield "init", picture(), {}
    for i in range(rates.episodes):
        s, a, last_taken, powers, traces = world.start, pick(world.start), {}, [1.0], {}
        yield "start", picture(), begun(world, i) | picked(world, q, s, a)
        while not world.ends(s):
            (r, s_next), a_next = world.step(s, a), 0
            facts = begun(world, i) | moved(world, s, a, r, s_next)
            yield "move", picture(), facts
            t = last_taken[s, a] = len(powers)
            traces = {m: powers[t - last_taken[m]] for m in sorted(last_taken, key=last_taken.get)}
            powers.append(powers[-1] * factor)  # Ties depend on the last bit.
            facts |= {"factor": factor, "name": world.estimate(s, a), "old": q[s, a]}
            yield "trace", picture(), facts
            if not world.ends(s_next):
                a_next = pick(s_next)
                yield "pick", picture(), facts | picked(world, q, s_next, a_next)
            borrowed = q[s_next, a_next]
            error = r + rates.gamma * borrowed - q[s, a]
            lent = {"lender": world.estimate(s_next, a_next), "borrowed": borrowed, "error": error}
            yield "error", picture(), facts | lent
            traced = [move for move in traces if traces[move]]
            example = traced[-3:][0]
            facts = {"name": world.estimate(*example), "old": q[example], "trace": traces[example]}
            for move in traced:
                q[move] += rates.alpha * error * traces[move]
            facts |= {"new": q[example], "error": error, "reached": len(traced)}
            yield "update", picture(), facts | {"episode": i + 1}
            s, a = s_next, a_next


def in_the_room(run):
    return sarsa_lambda(ROOM, Rates(1.0, 3, 0.5, 0.1, setting(run)), first_moves=FIRST_WALK)


REPLAYS = {"traces-room-run": Replay(("update",), in_the_room, ROOM)}
