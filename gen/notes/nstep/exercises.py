"""Note 5's exercises, answered by the algorithms themselves."""

from gen.draw.arithmetic import nudged, term, written_return
from gen.draw.question import Answer
from gen.draw.text import Listed, phrases
from gen.notes.house import WANDERING, table_of
from gen.notes.narration import update_mistakes
from gen.notes.nstep._two_actions import GREEDY, policy, ratio_of
from gen.notes.sheet import Sheet
from gen.rl.episodes import recorded
from gen.rl.n_step import n_step_td
from gen.rl.recording import at_line, recording
from gen.rl.returns import n_step_return
from gen.rl.worlds import CHARGER, FORWARD, STUDY

REWARDS, ESTIMATES = (2, -1, 8), (1.0, 3.0, 5.0)
ALPHA, GAMMA = 0.25, 0.8
RATIO_N, EPSILON = 2, 0.4

say = phrases("nstep.exercises")


def run(out: Sheet) -> None:
    _two_step_td(out)
    _ratio(out)


def _two_step_td(out: Sheet) -> None:
    out.claim("three_moves", len(REWARDS) == CHARGER)
    trip = recorded(WANDERING, [(range(CHARGER + 1), [FORWARD] * CHARGER, REWARDS)])
    v = table_of(ESTIMATES)
    with recording() as moments:
        n_step_td(v.copy(), trip, 2, ALPHA, GAMMA)
    first, second, _ = at_line(moments, "update")
    out.values(rewards=Listed(REWARDS), estimates=Listed(ESTIMATES), alpha=ALPHA, gamma=GAMMA)

    rewards_only = n_step_return(first.r, 0, 2, 0.0, GAMMA)
    mistakes = [
        (rewards_only + GAMMA * v[STUDY], say("exponent")),
        (rewards_only, say("no_estimate")),
        (n_step_return(first.r, 0, CHARGER, 0.0, GAMMA), say("whole_return")),
    ]
    out.add("two_step", Answer(first.g, mistakes))
    out.values(two_step=written_return(REWARDS[:2], term(v[STUDY]), GAMMA).equals(first.g))

    old, new = v[second.tau], second.v[second.tau]
    out.add("late_update", Answer(new, update_mistakes(old, ALPHA, second.g)))
    out.values(late_target=written_return(REWARDS[1:], None, GAMMA).equals(second.g))
    out.values(late_update=nudged(term(old), ALPHA, term(second.g)).equals(new))


def _ratio(out: Sheet) -> None:
    n, epsilon = RATIO_N, EPSILON
    out.claim("partly_greedy", epsilon < 1)
    chance, rho = policy(epsilon)[0, GREEDY], ratio_of([GREEDY] * n, epsilon)
    mistakes = [
        (ratio_of([GREEDY] * (n + 1), epsilon), say("first_action")),
        (1 / (1 - epsilon) ** n, say("random_share")),
        (1 / rho, say("upside_down")),
    ]
    out.add("ratio", Answer(rho, mistakes))
    out.values(
        ratio_n=n, epsilon=epsilon, chance=(term(1) - epsilon + term(epsilon) / 2).equals(chance)
    )
    out.values(ratio=(term(1) / term(chance) ** n).equals(rho, places=2))
