"""Single updates made by the real algorithms, and their arithmetic, for the examples by hand."""

from collections.abc import Callable, Sequence

from numpy.random import Generator

from gen.errors import InputError
from gen.rl.arrays import Floats
from gen.rl.mdp import MDP
from gen.rl.progress import Log
from gen.rl.q_learning import double_q_learning
from gen.rl.recording import Moment, at_line, recording
from gen.rl.script import Script

# A one-step control method, called as `sarsa` is.
Control = Callable[[MDP, Floats, int, float, float, float, Generator], Log]


def one_each(values: Sequence[float], count: int, things: str) -> Sequence[float]:
    """Values that an author gives for part of a table."""
    if len(values) != count:
        raise InputError(f"give one value for each of the {count} {things}, not {values}")
    return values


def updates(
    learn: Control,
    mdp: MDP,
    q: Floats,
    actions: Sequence[int],
    alpha: float,
    gamma: float,
    epsilon: float = 0.0,
) -> list[Moment]:
    """The updates of one episode that opens with `actions`. The table `q` is left as it was."""
    with recording() as moments:
        learn(mdp, q.copy(), 1, alpha, gamma, epsilon, Script(actions))
    return at_line(moments, "update")


def double_update(
    mdp: MDP, q1: Floats, q2: Floats, action: int, coin: int, alpha: float, gamma: float
) -> Moment:
    """The first update of Double Q-learning, after `action` and a toss that gives `coin`."""
    with recording() as moments:
        double_q_learning(mdp, q1.copy(), q2.copy(), 1, alpha, gamma, 0.0, Script([action, coin]))
    return at_line(moments, "update")[0]
