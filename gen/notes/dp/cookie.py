"""Policy evaluation and value iteration on the cookie grid, one cell at a time."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from gen.draw.arithmetic import rounded, total
from gen.draw.boards import StateBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.numbers import fixed, number, read
from gen.draw.question import Mistake, Question
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Listed, Phrase, common, joined, phrases
from gen.notes.cookie import GAMMA, GRID
from gen.notes.dp._lookahead import brief_targets, largest
from gen.notes.narration import ARROWS, DIRECTIONS, Narrator, assignment, run_key, setting
from gen.notes.routes import distances, leads_closer
from gen.notes.sheet import Sheet
from gen.rl import dynamic_programming as dp
from gen.rl.arrays import Ints
from gen.rl.exact import best_epsilon_greedy, state_values
from gen.rl.grid import MOVES
from gen.rl.policies import random_policy
from gen.rl.recording import Moment, at_line, recording

MDP, POLICY = GRID.mdp, random_policy(GRID.mdp)
THETA, PLACES = 0.001, 3
OTHER_GAMMA = 0.5
HOPEFUL_START = 2.0
_RANDOM_STILL, _OPTIMAL_STILL = 11, 10  # two updates of the second sweep

say = phrases("dp.cookie")
mistake = phrases("dp.mistake")
tell = Narrator(GRID, total=0)


def run(out: Sheet) -> None:
    out.claim("hopes_are_false", GRID.goal_reward < HOPEFUL_START)
    board = StateBoard(GRID, scale=abs(GRID.goal_reward) or 1, places=PLACES)
    out.values(theta=THETA)
    distance = distances(GRID)
    _add_evaluation(out, board)
    _add_value_iteration(out, board, distance)


def _add_evaluation(out: Sheet, board: StateBoard) -> None:
    helpers = (dp.evaluation_sweep, dp.mean_lookahead, dp.lookahead)
    box = Box("dp.cookie.evaluation", dp.policy_evaluation, *helpers)
    runs, sweeps, swept = [], {}, {}
    for gamma in sorted({OTHER_GAMMA, GAMMA}):
        swept[gamma] = MDP.state_table()
        with recording() as moments:
            sweeps[gamma] = dp.policy_evaluation(MDP, swept[gamma], POLICY, gamma, THETA)
        frames, label = _frames(board, moments), setting(r"\gamma", gamma)
        runs.append(Run(run_key("gamma", gamma), label, frames, box, still=_RANDOM_STILL))
    out.add("evaluation", box)
    default = run_key("gamma", GAMMA)
    out.add("evaluate", Stepper(board.panels, say("evaluate_alt"), runs, default, unit="sweep"))

    true, reached = state_values(MDP, POLICY, GAMMA)[GRID.start], swept[GAMMA][GRID.start]
    places = max(PLACES, -math.floor(math.log10(THETA)))  # enough to show an error of θ
    out.values(sweeps=sweeps[GAMMA], other_sweeps=sweeps[OTHER_GAMMA], other_gamma=OTHER_GAMMA)
    out.values(swept_start=fixed(reached, places), true_start=fixed(true, places))
    out.claim("stops_short", abs(true - reached) > THETA)
    out.claim("discount_hastens", sweeps[OTHER_GAMMA] < sweeps[GAMMA])


def _add_value_iteration(out: Sheet, board: StateBoard, distance: Ints) -> None:
    box = Box("dp.cookie.value_iteration", dp.value_iteration, dp.best_lookahead)
    runs, sweeps, answers, policies = [], [], [], []
    for start in dict.fromkeys((0.0, HOPEFUL_START)):
        v = MDP.state_table(start)
        with recording() as moments:
            policies.append(dp.value_iteration(MDP, v, GAMMA, THETA))
        frames, label = _frames(board, moments), say("from", value=start)
        runs.append(Run(run_key("start", start), label, frames, box, still=_OPTIMAL_STILL))
        sweeps.append(len(at_line(moments, "stop")))
        answers.append(v)
    out.add("value_iteration", box)
    out.add("optimize", Stepper(board.panels, say("optimize_alt"), runs, unit="sweep"))

    best = best_epsilon_greedy(MDP, 0, GAMMA).max(axis=1)
    by_distance = np.array([best[distance == d][0] for d in range(distance.max() + 1)])
    out.values(by_distance=Listed(by_distance[1:]), hopeful_start=HOPEFUL_START)
    out.values(best_sweeps=sweeps[0], hopeful_sweeps=sweeps[-1])
    unseen = 0.5 * 10.0**-PLACES
    out.claim("goes_by_distance", np.abs(answers[0] - by_distance[distance]).max() < unseen)
    out.claim("start_is_forgotten", np.abs(answers[-1] - answers[0]).max() < unseen)
    out.claim(
        "greedy_leads_closer", all(leads_closer(GRID)[policy > 0].all() for policy in policies)
    )


def _frames(board: StateBoard, moments: list[Moment]) -> Iterator[Frame]:
    is_evaluation = "policy" in moments[0].variables
    sweep = 1
    for at in moments:
        chapter = say("sweep", number=sweep)
        if at.line == "init":
            start = at.v[GRID.start]
            sentence = say("filled", value=start) if start else common("story.empty_v")
            yield Frame(at.line, chapter, board.show(at.v), sentence)
        elif at.line == "state":
            moves = [(at.s, a) for a in MOVES]
            scene = board.show(at.v, moves=moves, target=sorted(set(_landings(at.s))))
            yield Frame(at.line, chapter, scene, _ways_out(at.s))
        elif at.line == "update":
            yield _update_frame(board, at, chapter, is_evaluation)
        elif at.line == "stop":
            is_settled = at.largest < THETA
            sentence = say(
                "settled" if is_settled else "again", delta=_beside_theta(at.largest), theta=THETA
            )
            yield Frame(at.line, chapter, board.show(at.v), sentence)
            sweep += not is_settled
        else:
            yield Frame(at.line, chapter, board.show(at.v, policy=at.policy), say("greedy"))


def _beside_theta(change: float) -> str:
    """With enough decimals to show on which side of θ it lies."""
    texts = [number(change, places) for places in range(5, 16)]
    return next((text for text in texts if (read(text) < THETA) == (change < THETA)), texts[-1])


def _landings(s: int) -> list[int]:
    return [int(MDP.next_state[s, a, 0]) for a in MOVES]


def _ways_out(s: int) -> Phrase:
    names = dict(zip(DIRECTIONS, map(GRID.name, _landings(s)), strict=True))
    return say("ways_out", cell=GRID.name(s), **names)


def _update_frame(board: StateBoard, at: Moment, chapter: Phrase, is_evaluation: bool) -> Frame:
    s, name = at.s, tell.v(at.s)
    old, new = fixed(at.old, PLACES), fixed(at.v[s], PLACES)
    way = "stays" if old == new else "rises" if at.v[s] > at.old else "falls"
    targets = brief_targets(MDP, at.before.v, s, at.gamma, partial(rounded, places=PLACES))
    worked = total(targets) / len(targets) if is_evaluation else largest(targets)
    return Frame(
        at.line,
        chapter,
        board.show(at.v, target=sorted(set(_landings(s))), changed=[s]),
        common(f"story.{way}", name=name, old=old, new=new),
        assignment(name, worked.equals(at.v[s], PLACES)),
        _question(at, is_evaluation),
    )


def _question(at: Moment, is_evaluation: bool) -> Question:
    s, v, gamma = at.s, at.before.v, at.gamma
    landings = np.array(_landings(s))
    rewards, ahead = MDP.reward[s, :, 0], v[landings]
    targets = rewards + gamma * ahead
    combine = np.mean if is_evaluation else np.max
    mistakes: list[Mistake] = [
        (targets.max(), mistake("maximum")) if is_evaluation else (targets.mean(), mistake("mean")),
        (combine(rewards + ahead), common("mistake.no_discount")),
        (combine(gamma * ahead), mistake("no_reward")),
        (combine(gamma * (rewards + ahead)), mistake("discounted_reward")),
        (combine(targets[landings != s]), mistake("no_walls")),
    ]
    if is_evaluation:
        mistakes.append((targets.sum(), mistake("sum")))
    seen = joined(
        say("pays" if r else "leads", arrow=arrow, value=fixed(value, PLACES), reward=r)
        for arrow, r, value in zip(ARROWS, rewards, ahead, strict=True)
    )
    prompt = say("ask", cell=GRID.name(s), seen=seen, gamma=gamma, name=tell.v(s))
    return Question(prompt, at.v[s], mistakes, PLACES)
