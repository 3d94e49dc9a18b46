"""A learned model: what each state–action pair led to the last time that it was tried."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gen.rl.compiler import decision, helper
from gen.rl.machinery.arrays import Floats, Ints
from gen.rl.mdp import MDP

END = -1


class Model(NamedTuple):
    """A list of entries, one per known pair, in the order that the pairs were first met.

    Entry k says that action `a[k]` in `s[k]` gave `r[k]` and `s_next[k]`, at time `tried_at[k]`.
    """

    s: Ints
    a: Ints
    r: Floats
    s_next: Ints
    tried_at: Ints
    places: Ints  # [state, action]: its entry, counted from 1; 0 if it has none
    size: Ints  # One number, in an array so that it can grow.
    # The entries that lead to one state form a chain. links[k] is the entry after k, and
    # links[len(s) + state] is the first; END closes the chain.
    links: Ints


@helper
def new_model(mdp: MDP) -> Model:
    room = mdp.allowed.size
    return Model(
        np.zeros(room, np.int64),
        np.zeros(room, np.int64),
        np.zeros(room),
        np.zeros(room, np.int64),
        np.zeros(room, np.int64),
        np.zeros(mdp.allowed.shape, np.int64),
        np.zeros(1, np.int64),
        np.full(room + len(mdp.terminal), END),
    )


@helper
def store(model: Model, s: int, a: int, r: float, s_next: int, t: int = 0) -> int:
    """Model(s, a) ← r, s′, in place of whatever it said before. Returns the entry."""
    k: int = model.places[s, a] - 1
    if k < 0:
        k = model.size[0]
        model.size[0] = model.places[s, a] = k + 1
        _relink(model, s_next, END, k)
    elif model.s_next[k] != s_next:
        _relink(model, model.s_next[k], k, model.links[k])
        model.links[k] = END
        _relink(model, s_next, END, k)
    model.s[k], model.a[k], model.r[k], model.s_next[k], model.tried_at[k] = s, a, r, s_next, t
    return k


@helper
def _relink(model: Model, s_next: int, old: int, new: int) -> None:
    """In the chain of entries that lead to `s_next`, make the link to `old` point to `new`."""
    link = len(model.s) + s_next
    while model.links[link] != old:
        link = model.links[link]
    model.links[link] = new


@helper
def first_predecessor(model: Model, s: int) -> int:
    """The first entry that leads to `s`. `model.links` gives the others."""
    k: int = model.links[len(model.s) + s]
    return k


@helper
def store_untried(model: Model, mdp: MDP, s: int) -> None:
    """Suppose that each untried action in `s` pays 0, stays in `s` and was last tried at time 0."""
    for a in range(mdp.allowed.shape[1]):
        if mdp.allowed[s, a] and model.places[s, a] == 0:
            store(model, s, a, 0.0, s)


@helper
def recall(model: Model, k: int) -> tuple[int, int, float, int]:
    """Entry `k`, as s, a, r and s′."""
    return model.s[k], model.a[k], model.r[k], model.s_next[k]


@decision
def random_entry(model: Model, rng: Generator) -> int:
    return int(rng.random() * model.size[0])
