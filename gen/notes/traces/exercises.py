"""Note 8's exercises, answered by the algorithms themselves."""

from collections.abc import Callable
from functools import partial

from gen.draw.arithmetic import discounted, term
from gen.draw.question import Answer
from gen.draw.text import Listed, joined, phrases
from gen.notes.house import MOVE_REWARD, WANDERING, room, table_of
from gen.notes.sheet import Sheet
from gen.notes.traces._mixture import mixed, n_step_returns, weights
from gen.rl.arrays import Floats
from gen.rl.episodes import through
from gen.rl.recording import at_line, recording
from gen.rl.returns import lambda_returns
from gen.rl.script import Script
from gen.rl.traces import sarsa_lambda, td_lambda, true_online_td
from gen.rl.worlds import CHARGER, FORWARD, HALLWAY, KITCHEN, STUDY
from gen.stories.mistakes import credit_mistakes
from gen.stories.mistakes import mistake as slip

MIX_LAM, MIX_GAMMA, MIX_HALLWAY, MIX_STUDY = 0.6, 1.0, -7.0, -4.0
TRACE_LAM, TRACE_ALPHA, TRACE_GAMMA = 0.5, 0.25, 0.8
TRACE_ROUTE = [STUDY, HALLWAY, STUDY, HALLWAY, KITCHEN]
SARSA_LAM, SARSA_ALPHA, SARSA_GAMMA = 0.7, 0.25, 1.0
SARSA_KITCHEN, SARSA_HALLWAY, SARSA_STUDY = -6.0, -5.0, -2.0

say = phrases("traces.exercises")


def run(out: Sheet) -> None:
    out.values(reward=MOVE_REWARD)
    _one_lambda_return(out)
    _two_traces(out)
    _one_sarsa_step(out)


def _one_lambda_return(out: Sheet) -> None:
    lam, gamma, v = MIX_LAM, MIX_GAMMA, table_of([0.0, MIX_HALLWAY, MIX_STUDY])
    (trip,) = through(WANDERING, [KITCHEN, HALLWAY, STUDY, CHARGER]).each()
    answer = lambda_returns(v, trip.s, trip.r, lam, gamma)[0]

    returns = n_step_returns(v, trip, gamma)
    out.values(mix_lam=lam, mix_gamma=gamma, mix_hallway=MIX_HALLWAY, mix_study=MIX_STUDY)
    out.values(mix_returns=Listed(returns), mix_weights=Listed(weights(lam, trip.T)))
    out.values(mix_sum=mixed(returns, lam).equals(answer))
    mistakes = [
        (answer - lam**trip.T * returns[-1], say("lost_weight")),
        (mixed(returns, 1 - lam).value, say("swapped")),
        (sum(returns) / trip.T, say("plain_mean")),
    ]
    out.add("mix", Answer(answer, mistakes))


def _two_traces(out: Sheet) -> None:
    lam, alpha, gamma, route = TRACE_LAM, TRACE_ALPHA, TRACE_GAMMA, TRACE_ROUTE
    out.claim("there_and_back_twice", route[:-1] == [STUDY, HALLWAY] * 2)
    out.claim("dutch_keeps_part", alpha < 1)

    def traces(learn: Callable[..., Floats], gamma: float = gamma) -> list[float]:
        with recording() as moments:
            learn(WANDERING.state_table(), through(WANDERING, route), lam, alpha, gamma)
        return [at.z[STUDY] for at in at_line(moments, "trace")]

    accumulating, dutch = traces(td_lambda), traces(true_online_td)
    replaced = (traces(partial(td_lambda, replacing=True))[-1], say("replaced"))
    fade = term(gamma * lam)
    out.values(trace_lam=lam, trace_alpha=alpha, trace_gamma=gamma)
    out.values(trace_route=joined(map(room, route)), trace_last=len(accumulating) - 1)
    out.values(
        trace_fade=(term(gamma) * lam).equals(fade.value),
        trace_early=joined(accumulating[:2]),
        trace_revisit=(fade * accumulating[1] + 1).equals(accumulating[2]),
        trace_end=(fade * accumulating[2]).equals(accumulating[3]),
        dutch_revisit=((term(1) - alpha) * fade * dutch[1] + 1).equals(dutch[2]),
        dutch_end=(fade * dutch[2]).equals(dutch[3]),
    )
    mistakes = [
        replaced,
        (traces(td_lambda, gamma=1)[-1], slip("no_discount")),
        (accumulating[-2], say("one_step_early")),
    ]
    out.add("trace", Answer(accumulating[-1], mistakes, places=3))
    mistakes = [
        replaced,
        (accumulating[-1], say("accumulated")),
        (dutch[-2], say("one_step_early")),
    ]
    out.add("dutch", Answer(dutch[-1], mistakes, places=3))


def _one_sarsa_step(out: Sheet) -> None:
    lam, alpha, gamma = SARSA_LAM, SARSA_ALPHA, SARSA_GAMMA
    kitchen, hallway, study = SARSA_KITCHEN, SARSA_HALLWAY, SARSA_STUDY
    q = WANDERING.action_table()
    q[[KITCHEN, HALLWAY, STUDY], FORWARD] = kitchen, hallway, study
    with recording() as moments:
        sarsa_lambda(WANDERING, q, 1, lam, alpha, gamma, 0.0, Script([FORWARD] * 3))
    first, second, _ = at_line(moments, "update")
    old, trace, new = (table[KITCHEN, FORWARD] for table in (first.q, second.z, second.q))

    target = term(second.r) + discounted(gamma, study)
    out.values(sarsa_lam=lam, sarsa_alpha=alpha, sarsa_gamma=gamma, sarsa_trace=trace)
    out.values(sarsa_kitchen=kitchen, sarsa_hallway=hallway, sarsa_study=study)
    out.values(
        sarsa_first=(term(first.r) + discounted(gamma, hallway) - kitchen).equals(first.delta),
        sarsa_between=old,
        sarsa_second=(target - hallway).equals(second.delta),
        sarsa_update=(term(old) + term(alpha) * second.delta * trace).equals(new),
    )
    out.add("sarsa", Answer(new, credit_mistakes(old, alpha, second.delta, trace, target.value)))
