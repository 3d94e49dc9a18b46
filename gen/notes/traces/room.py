"""Sarsa(λ) in the open room, one line at a time, with its trace fading behind it."""

import math
from collections.abc import Iterator
from functools import partial

from gen.draw.arithmetic import discounted, rounded, term
from gen.draw.bars import Bars
from gen.draw.boards import TraceBoard
from gen.draw.box import Box
from gen.draw.canvas import Scene
from gen.draw.frames import Frame
from gen.draw.grid_canvas import Move
from gen.draw.numbers import fixed, signed
from gen.draw.question import Question
from gen.draw.stepper import Run, Stepper
from gen.draw.text import common, joined, maths, phrases
from gen.notes.evidence import CLEAR, lead
from gen.notes.narration import ARROWS, Narrator, assignment, run_key, setting
from gen.notes.open_room import ALPHA, FIRST_WALK, GAMMA, ROOM
from gen.notes.routes import fewest_moves, rewards_on_the_way
from gen.notes.sheet import Sheet
from gen.notes.traces._mistakes import credit_mistakes
from gen.rl.exact import greedy_route
from gen.rl.progress import Log
from gen.rl.recording import Moment, at_line, recording
from gen.rl.script import Script
from gen.rl.traces import sarsa_lambda

LAM, OTHER_LAMS = 0.8, (0.0, 0.5, 1.0)
EPSILON, EPISODE_COUNT, SEED = 0.1, 3, 0
RUNS = 200
MOVES_BACK = 2  # An update is worked for a move this old, whose trace has had time to fade.
_MOST_BARS = 10
_NOISE = 1e-12  # A smaller error is left over from binary rounding.

TELL = Narrator(ROOM, EPISODE_COUNT)
BOARD = TraceBoard(ROOM, scale=ROOM.goal_reward)
say = phrases("traces.room")
BARS = Bars(min(len(FIRST_WALK), _MOST_BARS), say("bars"), "violet")


def run(out: Sheet) -> None:
    out.claim("only_charger_pays", ROOM.goal_reward > 0 and rewards_on_the_way(ROOM) == {0})
    out.claim("has_both_extremes", {0, 1} <= {LAM, *OTHER_LAMS})
    out.claim("has_second_episode", EPISODE_COUNT >= 2)
    recordings = {lam: _record(lam) for lam in sorted({LAM, *OTHER_LAMS})}
    _first_episode(out, recordings)
    _second_episode(out, recordings)

    box = Box("traces.room.box", sarsa_lambda)
    # Each move has two frames with a formula; the still is the last of the first walk.
    still = 2 * len(FIRST_WALK) - 1
    runs = [
        Run(run_key("lambda", lam), setting(r"\lambda", lam), _story(moments), box, still)
        for lam, moments in recordings.items()
    ]
    out.add("sarsa_lambda", box)
    out.add("run", Stepper([*BOARD.panels, BARS], say("alt"), runs, run_key("lambda", LAM)))
    out.values(lam=LAM, alpha=ALPHA, gamma=GAMMA, epsilon=EPSILON, episodes=EPISODE_COUNT)


def _first_episode(out: Sheet, recordings: dict[float, list[Moment]]) -> None:
    out.claim("walk_arrives", recordings[LAM][-1].log.steps[0] == len(FIRST_WALK))
    walks = {lam: at_line(each, "update")[: len(FIRST_WALK)] for lam, each in recordings.items()}
    learned = {lam: [walk[-1].q[at.s, at.a] for at in walk] for lam, walk in walks.items()}
    end, first_value, last_value = walks[LAM][-1], learned[LAM][0], learned[LAM][-1]
    out.claim("all_learn", min(learned[LAM]) > 0)
    out.claim("latest_learn_most", first_value < last_value)
    out.claim("one_learns", learned[0][-1] > 0 and not any(learned[0][:-1]))
    out.claim("all_alike", len(set(learned[1])) == 1)
    out.claim("retraces", greedy_route(ROOM.mdp, end.q)[1:] == [at.s_next for at in walks[LAM]])
    out.claim("has_detours", len(FIRST_WALK) > fewest_moves(ROOM))

    places = max(2, -math.floor(math.log10(first_value)))  # A value that rose must not read 0.00.
    out.values(first_value=fixed(first_value, places), last_value=fixed(last_value, places))
    out.values(reward=signed(ROOM.goal_reward), moves=len(FIRST_WALK))
    out.values(start=ROOM.name(ROOM.start), goal=ROOM.name(end.s_next))


def _second_episode(out: Sheet, recordings: dict[float, list[Moment]]) -> None:
    with_trace, without = (recordings[lam][-1].log.steps[1] for lam in (LAM, 0))
    out.values(second_with_trace=with_trace, second_without=without, runs=RUNS)
    guided, unguided = (
        [_learn(lam, 2, SEED + k).steps[1] for k in range(RUNS)] for lam in (LAM, 0)
    )
    out.claim("trail_helps", lead(unguided, guided) > CLEAR)
    out.values(
        mean_with_trace=fixed(sum(guided) / RUNS, 0), mean_without=fixed(sum(unguided) / RUNS, 0)
    )


def _learn(lam: float, episode_count: int, seed: int) -> Log:
    q, rng = ROOM.mdp.action_table(), Script(FIRST_WALK, seed)
    return sarsa_lambda(ROOM.mdp, q, episode_count, lam, ALPHA, GAMMA, EPSILON, rng, replacing=True)


def _record(lam: float) -> list[Moment]:
    with recording() as moments:
        _learn(lam, EPISODE_COUNT, SEED)
    return moments


def _story(moments: list[Moment]) -> Iterator[Frame]:
    first, *rest = moments
    scene = BOARD.show(first.q, focus=[ROOM.start])
    scene |= BOARD.traces(ROOM.mdp.action_table()) | BARS.show([])
    yield Frame("init", TELL.chapter(first), scene, common("story.empty_q"))
    trail: list[Move] = []  # this episode's moves, each once, with the latest last
    for at in rest:
        if at.line == "start":
            trail = []
        elif at.line == "trace":
            trail = [move for move in trail if move != (at.s, at.a)] + [(at.s, at.a)]
        bars = [(ROOM.name(s) + ARROWS[a], at.z[s, a]) for s, a in trail[-BARS.count :]]
        yield _frame(at, trail, BOARD.traces(at.z) | BARS.show(bars))


def _frame(at: Moment, trail: list[Move], traces: Scene) -> Frame:
    frame, move = partial(Frame, at.line, TELL.chapter(at)), (at.s, at.a)
    if at.line == "start":
        sentences = [TELL.start(at, at.s), say("cleared"), TELL.pick(at.q, *move)]
        return frame(
            traces | BOARD.show(at.q, at.s, picked=move, focus=[at.s]), joined(sentences, " ")
        )
    show = partial(BOARD.show, at.q, at.s_next, focus=[at.s, at.s_next])
    if at.line == "move":
        return frame(traces | show([move]), TELL.move(*move, at.r, at.s_next))
    if at.line == "trace":
        return frame(traces | show(), say("fade", factor=GAMMA * at.lam, name=TELL.q(*move)))

    is_over, following = ROOM.mdp.terminal[at.s_next], (at.s_next, at.a_next)
    show = partial(show, picked=following, target=[following])
    if at.line == "pick":
        return frame(traces | show(), TELL.pick(at.q, *following))

    before = at.before.q
    target = term(at.r) + discounted(GAMMA, rounded(before[following]))
    if at.line == "error":
        key = "error_at_end" if is_over else "error"
        worked = (target.ink("target") - rounded(before[move])).equals(at.delta, places=2)
        sentence = say(key, own=TELL.q(*move), borrowed=TELL.q(*following))
        return frame(traces | show(), sentence, maths(r"\delta = @{worked}", worked=worked))

    changed = [each for each in trail if at.z[each] and abs(at.delta) > _NOISE]
    example = next(each for each in trail[-1 - MOVES_BACK :] if at.z[each])
    name, old, trace, new = TELL.q(*example), before[example], at.z[example], at.q[example]
    worked = (rounded(old) + term(ALPHA) * rounded(at.delta) * rounded(trace)).equals(new, places=2)
    key = "no_change" if not changed else "one_changes" if len(changed) == 1 else "many_change"
    given = {"old": fixed(old), "trace": fixed(trace), "error": fixed(at.delta)}
    return frame(
        traces | show(changed=changed),
        say(key, count=len(changed), change=TELL.change(name, old, new)),
        assignment(name, worked),
        Question(
            say("ask", name=name, alpha=ALPHA, **given),
            new,
            credit_mistakes(old, ALPHA, at.delta, trace, target.value),
        ),
    )
