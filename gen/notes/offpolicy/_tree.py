"""The first update of a tree backup, level by level, for the worked example and the exercise."""

from typing import NamedTuple

from gen.draw.arithmetic import Term, discounted, term, total
from gen.rl.arrays import Floats
from gen.rl.episodes import Episodes
from gen.rl.recording import recording
from gen.rl.tree_backup import n_step_tree_backup


class Level(NamedTuple):
    """The return that starts with the move made at time `t`."""

    t: int
    worked: Term
    value: float


def first_backup(
    q: Floats, episodes: Episodes, target: Floats, alpha: float, gamma: float
) -> tuple[list[Level], float]:
    """Back up a whole episode: the levels from the bottom, and the first pair's new Q."""
    s, a, r, T = episodes.each()[0]
    with recording(lambda at: at.variables.get("tau") == 0) as moments:
        n_step_tree_backup(q.copy(), episodes, target, T, alpha, gamma)
    *climb, update = moments

    levels: list[Level] = []
    for k, at in zip(range(T, 0, -1), climb, strict=True):
        branches = [
            term(chance) * term(levels[-1].value)
            if k < T and action == a[k]
            else (term(chance) * q[s[k], action]).ink("target")
            for action, chance in enumerate(target[s[k]])
            if episodes.allowed[s[k], action]
        ]
        worked = term(r[k]) + discounted(gamma, total(branches)) if branches else term(r[k])
        levels.append(Level(k - 1, worked, at.g))
    return levels, update.q[s[0], a[0]]
