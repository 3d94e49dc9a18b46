"""Dyna-Q in the maze, one line at a time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np

from gen.draw.arithmetic import discounted, rounded, term
from gen.draw.box import Box
from gen.draw.canvas import Scene
from gen.draw.frames import Frame
from gen.draw.maze_board import MazeBoard
from gen.draw.numbers import fixed
from gen.draw.question import Question
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Content, common, joined, phrases
from gen.notes.narration import ARROWS, Narrator, run_key, setting, update_line, update_mistakes
from gen.notes.planning._setting import EPSILON, GAMMA, GRID, SEED
from gen.notes.routes import rewards_on_the_way
from gen.notes.sheet import Sheet
from gen.rl.dyna import bonus, dyna_q, q_error
from gen.rl.exact import greedy_route
from gen.rl.grid import GOAL, MOVES
from gen.rl.recording import Moment, at_line, recording

ALPHA, EPISODE_COUNT = 0.5, 30
PLANNING_STEPS = (0, 5, 50)
OPENING_MOVES = {0: 2, 1: 36, 2: 6, EPISODE_COUNT - 1: 20}  # how many are shown, by episode
# Moves into the goal, or up to it, are shown too.
LAST_CELLS = {cell for s in GRID.cells(GOAL) for a in MOVES for cell in (s, GRID.neighbor(s, a))}
CLOSE_UPS = 10  # The first planned updates that raise a cell's value get a frame each.
_STILL = 42

TELL = Narrator(GRID, EPISODE_COUNT)
say = phrases("planning.maze")


def run(out: Sheet) -> None:
    shown, most = sorted(i for i in OPENING_MOVES if OPENING_MOVES[i]), max(PLANNING_STEPS)
    out.claim("only_goal_pays", GRID.goal_reward > 0 and rewards_on_the_way(GRID) == {0})
    out.claim("sooner_is_better", GAMMA < 1)
    out.claim("shows_first_and_last", shown == [*range(len(OPENING_MOVES) - 1), EPISODE_COUNT - 1])
    out.claim("shows_second_episode", 1 in shown)
    out.claim("with_and_without", min(PLANNING_STEPS) == 0 < most)

    board = MazeBoard(GRID, scale=GRID.goal_reward, counted=say("count"))
    box = Box("planning.maze.box", dyna_q, q_error, bonus)
    runs, second_episode = [], {}
    for n in sorted(set(PLANNING_STEPS)):
        q, rng = GRID.mdp.action_table(), np.random.default_rng(SEED)
        with recording(_shown()) as moments:
            dyna_q(GRID.mdp, q, EPISODE_COUNT, n, ALPHA, GAMMA, EPSILON, rng)
        frames = _Story(board).frames(moments)
        runs.append(Run(run_key("n", n), setting("n", n), frames, box, _STILL))
        second_episode[n] = [at for at in moments[1:] if at.i == 1]

    out.add("dyna_q", box)
    out.add("run", Stepper(board.panels, say("alt"), runs, default=run_key("n", most)))
    out.values(alpha=ALPHA, gamma=GAMMA, epsilon=EPSILON, episodes=EPISODE_COUNT)
    out.values(first_shown=len(shown) - 1)
    out.values(reward=GRID.goal_reward, most=most, cells=len(board.cells))
    reached = {n: episode[-1].q.any(axis=1).sum() for n, episode in second_episode.items()}
    out.values(reached_without=reached[0], reached_with=reached[most])
    early = at_line(second_episode[most], "plan")[:most]
    out.values(idle=sum(not at.q[[at.s, at.s_next]].any() for at in early))


def _shown() -> Callable[[Moment], bool]:
    """Decides on each real move, and keeps or drops with it everything up to the next."""
    is_shown = True

    def keep(at: Moment) -> bool:
        nonlocal is_shown
        if at.line == "start":
            is_shown = at.i in OPENING_MOVES
        elif at.line == "move" and at.i in OPENING_MOVES:
            is_shown = at.log.steps[at.i] <= OPENING_MOVES[at.i] or at.s_next in LAST_CELLS
        return is_shown

    return keep


def _change(at: Moment) -> float:
    """How far an update moved its value, or 0 if that doesn't show in print."""
    old, new = at.before.q[at.s, at.a], at.q[at.s, at.a]
    return 0.0 if fixed(old) == fixed(new) else float(abs(new - old))


class _Story:
    def __init__(self, board: MazeBoard) -> None:
        self.board, self.close_ups_left = board, CLOSE_UPS

    def frames(self, moments: list[Moment]) -> Iterator[Frame]:
        for line, together in groupby(moments, lambda at: at.line):
            if line == "plan":
                yield from self._planning(list(together))
            else:
                yield from map(self._real, together)
        last = moments[-1]
        route = greedy_route(GRID.mdp, last.q)
        moves = [(s, int(last.q[s].argmax())) for s in route[:-1]]
        yield Frame(
            "", TELL.chapter(last), self.board.show(last.q, last.t, moves=moves), TELL.route(route)
        )

    def _real(self, at: Moment) -> Frame:
        if at.line in ("init", "start"):
            sentence = say("empty") if at.line == "init" else TELL.start(at, at.s)
            return Frame(
                at.line, TELL.chapter(at), self.board.show(at.q, at.t, GRID.start), sentence
            )
        s, a, s_next = at.s, at.a, at.s_next
        if at.line == "update":
            changed = [s] if _change(at) else []
            scene = self.board.show(at.q, at.t, s_next, [(s, a)], target=[s_next], changed=changed)
            return _update_frame(at, scene, say("real"))
        if at.line == "store":
            cells = {"cell": GRID.name(s), "next": GRID.name(s_next)}
            sentence = say("store", move=ARROWS[a], reward=at.r, **cells)
        else:
            sentence = TELL.move(s, a, at.r, s_next)
            if at.t > at.before.t + 1:
                number = at.t - at.log.steps[: at.i].sum()
                sentence = joined([say("jump", number=number), sentence], " ")
        return Frame(
            at.line, TELL.chapter(at), self.board.show(at.q, at.t, s_next, [(s, a)]), sentence
        )

    def _planning(self, updates: Sequence[Moment]) -> Iterator[Frame]:
        done = 0
        for count, at in enumerate(updates, 1):
            raises_cell = _change(at) > 0 and at.q[at.s].max() > at.before.q[at.s].max()
            is_close_up = raises_cell and self.close_ups_left > 0
            self.close_ups_left -= is_close_up
            if is_close_up or count == len(updates):
                yield self._planned(updates[done:count], first=done + 1)
                done = count

    def _planned(self, updates: Sequence[Moment], first: int) -> Frame:
        """Several planned updates in one frame, which works out the largest."""
        last, largest = updates[-1], max(updates, key=_change)
        changed = [at.s for at in updates if _change(at)]
        scene = self.board.show(
            last.q,
            last.t,
            last.here,
            planned=[(at.s, at.a) for at in updates],
            target=[largest.s_next] if changed else [],
            changed=changed,
        )
        span = "step" if len(updates) == 1 else "steps"
        which = say(span, first=first, last=first + len(updates) - 1, total=last.planning_steps)
        if not changed:
            return Frame("plan", TELL.chapter(last), scene, say("idle", which=which))
        opening = say("one" if len(changed) == 1 else "several", which=which, count=len(changed))
        return _update_frame(largest, scene, opening)


def _update_frame(at: Moment, scene: Scene, opening: Content) -> Frame:
    before, name = at.before.q, TELL.q(at.s, at.a)
    old, new, ahead = before[at.s, at.a], at.q[at.s, at.a], before[at.s_next]
    target = term(at.r) + discounted(GAMMA, rounded(ahead.max()))
    prompt = say(
        "ask_at_end" if GRID.mdp.terminal[at.s_next] else "ask",
        name=name,
        old=fixed(old),
        reward=at.r,
        next=GRID.name(at.s_next),
        values=TELL.values_in(before, at.s_next),
        alpha=ALPHA,
        gamma=GAMMA,
    )
    mistakes = [
        *update_mistakes(old, ALPHA, target.value),
        (old + ALPHA * (at.r + ahead.max() - old), common("mistake.no_discount")),
        (old + ALPHA * (at.r + GAMMA * ahead[at.a] - old), say("same_move")),
    ]
    return Frame(
        at.line,
        TELL.chapter(at),
        scene,
        joined([opening, TELL.change(name, old, new)], " "),
        update_line(name, old, ALPHA, target.ink("target"), new),
        Question(prompt, new, mistakes),
    )
