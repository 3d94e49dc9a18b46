"""What the replays share: their settings and steps, the ε-greedy choice and random episodes."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import wraps
from typing import NamedTuple

import numpy as np

from tests.replays.world import DIRECTIONS, World


@dataclass(frozen=True)
class Rates:
    gamma: float
    episodes: int = 1
    alpha: float = 1.0
    epsilon: float = 0.0
    lam: float = 0.0
    n: int = 1
    theta: float = 0.001
    start: float = 0.0
    shown: Container[int] | None = None


class Step(NamedTuple):
    """A frame: the line that it highlights, its picture's numbers, and all that it may say."""

    line: str
    slots: dict
    facts: dict = {}  # noqa: RUF012


class Replay(NamedTuple):
    """`steps(run_key)` has one step for each frame on one of `lines`, at least."""

    lines: tuple[str, ...]
    steps: Callable
    world: World | None = None


def setting(run_key):
    return float(run_key.rpartition("-")[2])


def cliff_rates(epsilon, shown=(0, 1, 297, 298, 299), n=1):
    return Rates(1.0, 300, 0.5, epsilon, n=n, shown=shown)


def replay(algorithm):
    """For one that yields (line, table or slots, facts). It keeps the episodes that are shown."""

    @wraps(algorithm)
    def steps(world, rates, seed=0, **options):
        latest = 0
        for line, table, facts in algorithm(world, rates, seed, **options):
            episode = facts.get("episode")
            if episode is None:
                facts = facts | {"episode": 1 if line == "init" else rates.episodes}
            elif rates.shown is None or episode - 1 in rates.shown:
                facts, latest = facts | {"skipped": episode - latest - 1}, episode
            else:
                continue
            slots = table if isinstance(table, dict) else world.slots(table)
            yield Step(line, slots, vars(rates) | facts)

    return steps


def chances(values, epsilon):
    best = values == values.max()
    return epsilon / len(values) + best * (1 - epsilon) / best.sum()


def choose(values, epsilon, rng):
    """One draw per choice, as in the project, so that a seed gives the same run."""
    return int(np.searchsorted(chances(values, epsilon).cumsum(), rng.random(), side="right"))


def play(world, policy):
    """An episode, as a list of (state, action, reward, next state)."""
    s, moves = world.start, []
    while not world.ends(s):
        a = policy(s)
        moves.append((s, a, *world.step(s, a)))
        s = moves[-1][-1]
    return moves


def random_episodes(world, count, seed):
    rng = np.random.default_rng(seed)
    return [play(world, lambda _: int(rng.random() * 4)) for _ in range(count)]


def returns(moves, gamma):
    """Ties depend on the last bit, so each is built on the next. The last, after the end, is 0."""
    g = [0.0]
    for _, _, r, _ in reversed(moves):
        g.append(r + gamma * g[-1])
    return g[::-1]


def begun(world, i):
    return {"episode": i + 1, "cell": world.cell(world.start)}


def moved(world, s, a, r, s_next):
    return {
        "cell": world.cell(s),
        "direction": DIRECTIONS[a],
        "reward": r,
        "next": world.cell(s_next),
    }


def picked(world, q, s, a):
    ties = list(q[s]).count(q[s, a])
    why = "explores" if q[s, a] < q[s].max() else "tie" if ties > 1 else "its best move"
    return {"picker": world.cell(s), "pick": DIRECTIONS[a], "why": why}


def backed_up(world, table, rates, own, r, lender):
    """Makes a one-step update. `own` and `lender` are (state,) or (state, action)."""
    old, borrowed, values = table[own], table[lender], table[lender[0]].tolist()
    error = r + rates.gamma * borrowed - old
    table[own] += rates.alpha * error
    names = {"name": world.estimate(*own), "lender": world.estimate(*lender)}
    numbers = {"old": old, "new": table[own], "borrowed": borrowed, "error": error}
    return names | numbers | {"values": values}


def route(world, q):
    """Where greedy moves lead: by the first that gets to a goal, or else around a loop."""
    seen = set()

    def moves_from(s):
        if world.ends(s):
            return 0
        seen.add(s)
        for a in np.flatnonzero(q[s] == q[s].max()):
            s_next = world.outcome(s, a)[1]
            if s_next not in seen and (rest := moves_from(s_next)) is not None:
                return rest + 1
        return None

    if moves := moves_from(world.start):
        return {"route": moves}
    s, passed = world.start, set()
    while s not in passed:
        passed.add(s)
        s = world.outcome(s, q[s].argmax())[1]
    return {"loop": world.cell(s)}
