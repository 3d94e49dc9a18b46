"""Why the largest of several unbiased estimates is too large, and how two tables mend it."""

from itertools import product

import numpy as np

from gen.draw.arithmetic import discounted, term, total
from gen.draw.box import Box
from gen.draw.numbers import signed
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes.qlearning._casino import GAMMA, LEFT, A, B, casino, table
from gen.notes.qlearning._worked import double_update, updates
from gen.notes.sheet import Sheet
from gen.rl.q_learning import HEADS, TAILS, double_q_learning, q_learning, toss

STAKE = 1.0
ALPHA = 0.5
FIRST, SECOND = (0.8, -0.5, 0.2), (-0.6, 0.4, -0.1)

say = phrases("qlearning.bias")


def run(out: Sheet) -> None:
    _two_fair_bets(out)
    _two_tables(out)
    out.add("double_q_learning", Box("qlearning.bias.box", double_q_learning, toss))


def _two_fair_bets(out: Sheet) -> None:
    cases = list(product((STAKE, -STAKE), repeat=2))
    rows = [[str(k), *map(signed, (*case, max(case)))] for k, case in enumerate(cases, 1)]
    header = [say("case"), say("first_bet"), say("second_bet"), say("maximum")]
    out.add("bets", Table(header, rows))
    mean = total(term(max(case)) for case in cases) / len(cases)
    out.values(win=signed(STAKE), loss=signed(-STAKE), cases=len(cases))
    out.values(mean_maximum=mean.equals(np.max(cases, axis=1).mean()))
    out.claim("maximum_is_biased", mean.value > 0 and not np.mean(cases, axis=0).any())


def _two_tables(out: Sheet) -> None:
    mdp = casino(len(FIRST))
    q1, q2 = table(mdp, 0, FIRST), table(mdp, 0, SECOND)
    names = [maths("Q_1"), maths("Q_2")]
    rows: list[list[Content]] = [[a + 1, q1[B, a], q2[B, a]] for a in range(len(FIRST))]
    header = [say("machine"), *(maths(rf"Q_{k}(\text{{B}}, a)") for k in (1, 2))]
    out.add("tables", Table(header, rows))

    rows, borrowed = [], []
    for coin, label in zip((HEADS, TAILS), names, strict=True):
        at = double_update(mdp, q1, q2, LEFT, coin, ALPHA, GAMMA)
        borrowed.append(at.other[B, at.a_best])
        target = term(at.r) + discounted(GAMMA, borrowed[-1])
        rows.append(
            [label, say("numbered", number=at.a_best + 1), target.equals(at.target), at.q[A, LEFT]]
        )
    header = [say("updated"), say("favorite"), say("target"), say("value")]
    out.add("double", Table(header, rows))

    single = updates(q_learning, mdp, q1, [LEFT], ALPHA, GAMMA)[0]
    out.values(alpha=ALPHA, machines=len(FIRST), single_target=single.target)
    out.values(single_new=single.q[A, LEFT])
    out.claim("favorites_look_good", min(max(FIRST), max(SECOND), single.target) > 0)
    out.claim("luck_is_not_shared", max(borrowed) <= 0)
