"""Why the one-state world has infinite variance: what each length of episode contributes."""

import numpy as np

from gen.draw.canvas import Figure
from gen.draw.diagram import Diagram
from gen.draw.numbers import fixed, signed
from gen.draw.table import Table
from gen.draw.text import Content, joined, maths, phrases
from gen.notes.offpolicy import _one_state as one
from gen.notes.offpolicy._one_state import LEFT, QUIT, STATE, STAY, WIN
from gen.notes.sheet import Sheet
from gen.rl.episodes import recorded
from gen.rl.importance_sampling import importance_sampling, new_averages
from gen.rl.mdp import Outcome

LENGTHS = (1, 2, 3, 5, 10)

say = phrases("offpolicy.infinite")


def run(out: Sheet) -> None:
    out.add("world", Figure([_drawn()], say("world_alt")))
    out.values(stay=STAY.probability, prize=signed(WIN.reward))
    out.values(gamma=one.GAMMA, true=one.TRUE_VALUE)

    chances = np.array([one.chance_of_winning_in(moves) for moves in LENGTHS])
    scaled = np.array([_scaled_return(moves) for moves in LENGTHS])
    in_mean, in_square = chances * scaled, chances * scaled * scaled
    header = [maths(tex) for tex in ("k", "P", "X", "P X", "P X^2")]
    columns = zip(LENGTHS, chances, scaled, in_mean, in_square, strict=True)
    rows = [[k, p, x, fixed(mean, 3), fixed(square)] for k, p, x, mean, square in columns]
    out.add("terms", Table(header, rows))

    shrink, growth = in_mean[1] / in_mean[0], in_square[1] / in_square[0]
    out.values(rarer=chances[1] / chances[0], factor=scaled[1] / scaled[0])
    out.values(shrink=shrink, growth=growth, first_square=in_square[0])
    out.claim("mean_is_true", np.isclose(in_mean[0] / (1 - shrink), one.TRUE_VALUE))
    out.claim("squares_diverge", growth > 1)


def _scaled_return(moves: int) -> float:
    """The ordinary estimate from a single episode is its ratio times its return."""
    rewards = [STAY.reward] * (moves - 1) + [WIN.reward]
    episodes = recorded(one.WORLD, [([STATE] * moves + [one.END], [LEFT] * moves, rewards)])
    averages = new_averages(one.WORLD)
    importance_sampling(averages, episodes, one.ALWAYS_LEFT, one.COIN_TOSS, one.GAMMA)
    return float(averages.ordinary[STATE])


def _drawn() -> Diagram:
    def told(outcome: Outcome) -> Content:
        return joined([outcome.probability, signed(outcome.reward)])

    diagram = Diagram(380, 104)
    won, gave_up = diagram.terminal((20, 56)), diagram.terminal((360, 56))
    left, right = diagram.action((116, 56)), diagram.action((288, 56))
    state = diagram.state((208, 56), maths("s"))
    diagram.edge(state, left, say("left"), bend=16, label_offset=(0, 14))
    diagram.edge(left, state, told(STAY), bend=24)
    diagram.edge(left, won, told(WIN))
    diagram.edge(state, right, say("right"), label_offset=(3, 14))
    diagram.edge(right, gave_up, told(QUIT))
    return diagram
