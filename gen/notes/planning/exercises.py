"""Note 7's exercises, answered by the algorithms themselves."""

from gen.draw.arithmetic import discounted, moved_toward, term, weighted_sum
from gen.draw.question import Answer
from gen.draw.text import phrases
from gen.errors import InputError
from gen.notes.house import DRIVING, WANDERING, table_of
from gen.notes.planning._setting import target_of
from gen.notes.planning._slippery import expected_update, target
from gen.notes.sheet import Sheet
from gen.rl.dyna import bonus, dyna_q, prioritized_sweeping, q_error
from gen.rl.mdp import Outcome
from gen.rl.recording import at_line, recording
from gen.rl.script import Script
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN, STUDY
from gen.stories.mistakes import backup_mistakes
from gen.stories.mistakes import mistake as slip

DYNA_ALPHA, DYNA_GAMMA = 0.2, 0.8
DYNA_OLD, DYNA_BACK, DYNA_FORWARD = 2.0, 1.0, 7.5
BONUS_KAPPA, BONUS_GAMMA, BONUS_BEST = 0.01, 0.9, 2.0
BONUS_THEN, BONUS_NOW = 700, 1600
SWEEP_ALPHA, SWEEP_GAMMA, SWEEP_THETA = 0.5, 1.0, 0.01
SWEEP_OLD, SWEEP_BEST = -2.0, -4.0
SLIP_GAMMA, SLIP_REWARD, SLIP_AHEAD = 0.5, -1.0, 0.75
SLIP_KITCHEN, SLIP_STUDY = 2.0, 8.0

say = phrases("planning.exercises")


def run(out: Sheet) -> None:
    _planned_update(out)
    _bonus(out)
    _priority(out)
    _expected(out)


def _planned_update(out: Sheet) -> None:
    alpha, gamma, old = DYNA_ALPHA, DYNA_GAMMA, DYNA_OLD
    q = DRIVING.action_table()
    q[KITCHEN, FORWARD], q[HALLWAY, BACK], q[HALLWAY, FORWARD] = old, DYNA_BACK, DYNA_FORWARD
    with recording() as moments:
        dyna_q(DRIVING, q, 1, 1, alpha, gamma, 0.0, Script([FORWARD, KITCHEN] * 3))
    real, planned = at_line(moments, "update")[0], at_line(moments, "plan")[0]
    middle, new = real.q[KITCHEN, FORWARD], planned.q[KITCHEN, FORWARD]

    aim = target_of(planned)
    out.values(dyna_alpha=alpha, dyna_gamma=gamma, dyna_old=old, dyna_reward=real.r)
    out.values(dyna_back=DYNA_BACK, dyna_forward=DYNA_FORWARD, dyna_target=aim.worked_out())
    out.values(
        dyna_real=moved_toward(term(old), alpha, term(aim.value)).equals(middle),
        dyna_planned=moved_toward(term(middle), alpha, term(aim.value)).equals(new),
    )
    mistakes = [(middle, say("real_only")), (2 * middle - old, say("same_step_twice"))]
    out.add("dyna", Answer(new, [*mistakes, *backup_mistakes(old, alpha, aim.value)[:2]]))


def _bonus(out: Sheet) -> None:
    kappa, gamma, tried_at, now, best = BONUS_KAPPA, BONUS_GAMMA, BONUS_THEN, BONUS_NOW, BONUS_BEST
    if not 0 < tried_at <= now:
        raise InputError(f"BONUS_THEN must be a move from 1 to BONUS_NOW, {now}, not {tried_at}")
    q, tau = DRIVING.action_table(), now - tried_at
    q[HALLWAY] = best

    def target_with(extra: float) -> float:
        # This move is worth 0 so far, so its error is its target.
        return q_error(DRIVING, q, KITCHEN, FORWARD, extra, HALLWAY, gamma)

    answer = target_with(bonus(kappa, tau))
    worked = term(0) + term(kappa) * tau**0.5 + discounted(gamma, best)
    out.values(bonus_kappa=kappa, bonus_gamma=gamma, bonus_best=best, bonus_then=tried_at)
    out.values(bonus_now=now, bonus_wait=(term(now) - tried_at).equals(tau), bonus_root=tau**0.5)
    out.values(bonus_target=worked.equals(answer))
    mistakes = [
        (target_with(0), say("no_bonus")),
        (target_with(kappa * tau), say("no_root")),
        (target_with(bonus(kappa, now)), say("whole_time")),
        (bonus(kappa, tau) + best, slip("no_discount")),
    ]
    out.add("bonus", Answer(answer, mistakes))


def _priority(out: Sheet) -> None:
    alpha, gamma, old, best = SWEEP_ALPHA, SWEEP_GAMMA, SWEEP_OLD, SWEEP_BEST
    q = WANDERING.action_table(best)
    q[KITCHEN, FORWARD] = old
    script = Script([FORWARD] * 3)
    with recording() as moments:
        prioritized_sweeping(WANDERING, q, 1, 1, alpha, gamma, 0.0, SWEEP_THETA, script)
    queued = at_line(moments, "queue")
    out.claim("pair_is_queued", KITCHEN in [at.s for at in queued])
    priority, at = queued[0].priority, at_line(moments, "update")[0]
    new, aim = at.q[KITCHEN, FORWARD], target_of(at)

    out.values(sweep_alpha=alpha, sweep_gamma=gamma, sweep_old=old, sweep_best=best)
    out.values(sweep_reward=at.r, sweep_priority=priority, sweep_target=aim.worked_out())
    out.values(sweep_update=moved_toward(term(old), alpha, term(aim.value)).equals(new))
    as_error = (old + alpha * priority, say("priority_as_error"))
    out.add("sweep", Answer(new, [as_error, *backup_mistakes(old, alpha, aim.value)]))


def _expected(out: Sheet) -> None:
    gamma, reward, best = SLIP_GAMMA, SLIP_REWARD, table_of([SLIP_KITCHEN, 0.0, SLIP_STUDY])
    outcomes = [Outcome(SLIP_AHEAD, STUDY, reward), Outcome(1 - SLIP_AHEAD, KITCHEN, reward)]
    answer = expected_update(outcomes, best, gamma)
    good, bad = targets = [target(outcome, best, gamma) for outcome in outcomes]
    mean = weighted_sum((o.probability for o in outcomes), (t.value for t in targets))

    out.values(slip_gamma=gamma, slip_reward=reward, slip_mean=mean.equals(answer))
    out.values(slip_ahead=SLIP_AHEAD, slip_study=SLIP_STUDY, slip_kitchen=SLIP_KITCHEN)
    out.values(slip_good=good.worked_out(), slip_bad=bad.worked_out())
    mistakes = [
        (good.value, say("one_outcome")),
        (bad.value, say("one_outcome")),
        ((good.value + bad.value) / 2, say("unweighted")),
        (expected_update(outcomes, best, 1), slip("no_discount")),
    ]
    out.add("slip", Answer(answer, mistakes))
