"""Run the real algorithms on a table and an episode that an author wrote out."""

from collections.abc import Callable, Sequence

from gen.errors import InputError
from gen.rl.episodes import Episodes, recorded
from gen.rl.importance_sampling import importance_sampling, new_averages
from gen.rl.machinery.arrays import Floats
from gen.rl.machinery.progress import Log
from gen.rl.mdp import MDP, Outcome, make_mdp
from gen.rl.recording import Moment, recording, updates_of
from gen.rl.script import Script
from gen.rl.tree_backup import n_step_tree_backup


def one_each(values: Sequence[float], count: int, things: str) -> Sequence[float]:
    """Values that an author gives for part of a table."""
    if len(values) != count:
        raise InputError(f"give one value for each of the {count} {things}, not {values}")
    return values


def updates(
    learn: Callable[..., Log],
    mdp: MDP,
    *tables: Floats,
    choices: Sequence[int],
    alpha: float,
    gamma: float,
    epsilon: float = 0.0,
) -> list[Moment]:
    """Of one episode of control that opens with `choices`. The tables are left as they were."""
    copies, rng = (q.copy() for q in tables), Script(choices)
    return updates_of(
        learn, mdp, *copies, episode_count=1, alpha=alpha, gamma=gamma, epsilon=epsilon, rng=rng
    )


def whole_tree_backup(
    q: Floats, episodes: Episodes, target: Floats, gamma: float, alpha: float = 1.0
) -> list[Moment]:
    """Of the first move, over all of its episode: each level from the bottom, then the update."""
    with recording(lambda at: at.line != "init" and at.i == at.tau == 0) as moments:
        n_step_tree_backup(q.copy(), episodes, target, episodes.each()[0].T, alpha, gamma)
    return moments


def averages_of(returns: Sequence[float], ratios: Sequence[float]) -> list[float]:
    """Importance sampling's `Averages` for a state, after episodes with these returns and ratios.

    Each episode is one move, by an action of its own. A spare action takes the probability left.
    """
    actions = {a: [Outcome(1, 1, g)] for a, g in enumerate([*returns, 0])}
    mdp = make_mdp([actions, {}], start=0)
    episodes = recorded(mdp, [([0, 1], [a], [g]) for a, g in enumerate(returns)])
    chance = 1 / (len(ratios) + sum(ratios))
    target, behavior, averages = mdp.action_table(), mdp.action_table(), new_averages(mdp)
    target[0] = [*(rho * chance for rho in ratios), len(ratios) * chance]
    behavior[0] = [*(chance for _ in ratios), sum(ratios) * chance]
    importance_sampling(averages, episodes, target, behavior, gamma=1.0)
    return [float(table[0]) for table in averages]
