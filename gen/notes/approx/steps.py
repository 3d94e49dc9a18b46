"""Semi-gradient TD(0) on a short walk with groups of states, one line at a time."""

import math
from dataclasses import replace

import numpy as np

from gen.draw.arithmetic import one_step_target, rounded, term
from gen.draw.axis import Axis
from gen.draw.box import Box
from gen.draw.canvas import Scene, arrowhead, disc, polyline, rectangle
from gen.draw.chart import Panel, Series
from gen.draw.frames import Frame
from gen.draw.numbers import fixed, signed
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Phrase, maths, phrases, setting
from gen.errors import InputError
from gen.notes.approx._jumping_walk import GAMMA, LEFT_REWARD, RIGHT_REWARD, jumping_walk, staircase
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.episodes import sample
from gen.rl.exact import state_values
from gen.rl.features import aggregation
from gen.rl.linear import semi_gradient_td
from gen.rl.policies import random_policy
from gen.rl.recording import Moment, recording
from gen.stories.narrator import after_skipping, episode_chapter
from gen.stories.presets import run_key
from gen.stories.story import Settings, first_and_last
from gen.stories.update import Backup, error_line

SIZE, REACH, WIDTH = 15, 4, 3
ALPHA, OTHER_ALPHAS = 0.1, (0.02, 0.5)
EPISODE_COUNT, FIRST_SHOWN, LAST_SHOWN, SEED = 300, 8, 2, 0

WALK = jumping_walk(SIZE, REACH)
GROUPS = aggregation(SIZE, WIDTH)
_MOST_WEIGHTS, _MOST_TICKS = 8, 15  # that fit side by side in the figure

say = phrases("approx.steps")


def run(out: Sheet) -> None:
    out.claim("equal_groups", SIZE % WIDTH == 0)
    out.claim("groups_hold_several", WIDTH > 1)
    out.claim("inside_teaches_nothing", GAMMA == 1)
    out.claim("only_exits_pay", not WALK.reward[~WALK.terminal[WALK.next_state]].any())
    out.claim("shows_both_ends", all(1 <= n <= EPISODE_COUNT for n in (FIRST_SHOWN, LAST_SHOWN)))
    policy = random_policy(WALK)
    episodes = sample(WALK, policy, EPISODE_COUNT, np.random.default_rng(SEED))
    board = Staircase(state_values(WALK, policy, GAMMA))
    box = Box("approx.steps.box", semi_gradient_td)
    runs, shown = [], first_and_last(FIRST_SHOWN, LAST_SHOWN, EPISODE_COUNT)
    for alpha in sorted({ALPHA, *OTHER_ALPHAS}):
        with recording(Settings(gamma=GAMMA, shown=shown).shows) as moments:
            semi_gradient_td(np.zeros(GROUPS.d), GROUPS, episodes, alpha, GAMMA)
        frames = (_frame(board, at) for at in moments)
        runs.append(Run(run_key("alpha", alpha), setting("alpha", alpha), frames, box))

    out.values(size=SIZE, reach=REACH, width=WIDTH, groups=GROUPS.d, alpha=ALPHA)
    out.values(episodes=EPISODE_COUNT, first_shown=FIRST_SHOWN, last_shown=LAST_SHOWN)
    out.add("td", box)
    out.add("run", Stepper([board], say("alt"), runs, default=run_key("alpha", ALPHA)))


def _group(s: int) -> int | None:
    return None if WALK.terminal[s] else int(GROUPS.active[s, 0])


def _weight(group: int) -> Phrase:
    return maths("w_@{i}", i=group + 1)


class Staircase(Panel):
    """The estimates as one step per group, each under its weight, with the agent on the axis."""

    def __init__(self, true_values: Floats) -> None:
        if GROUPS.d > _MOST_WEIGHTS:
            raise InputError(f"the figure has room for {_MOST_WEIGHTS} groups, not {GROUPS.d}")
        states = np.arange(1, SIZE + 1)
        truth = Series(
            say("true"),
            states,
            true_values[states],
            "grey thin",
            label_x=0.8 * SIZE,
            label_offset=(-42, -10),
        )
        ticks = states[:: math.ceil(SIZE / _MOST_TICKS)].tolist()
        across = Axis(say("state"), ticks, limits=(-0.5, SIZE + 1.5))
        # Every weight is an average of rewards and zeros.
        up = Axis(say("value"), [-1, -0.5, 0, 0.5, 1]).covering([[LEFT_REWARD, RIGHT_REWARD]])
        low, high = up.span
        # Room under the values for the jumps, and over them for the weights.
        self.floor, ceiling = low - 0.25 * (high - low), high + 0.275 * (high - low)
        up = replace(up, limits=(self.floor, ceiling))
        super().__init__(across, up, [truth], right=4, height=300)
        for end in (0, SIZE + 1):
            x, y = self.point(end, self.floor)
            self.path(rectangle(x - 7, y - 7, 14, 14), "node terminal")
        for edge in 0.5 + WIDTH * np.arange(GROUPS.d + 1):
            self.path(self.curve([edge, edge], self.y.span), "rule faint")
        for group in range(GROUPS.d):
            x, y = self.point(WIDTH * group + (WIDTH + 1) / 2, ceiling)
            self.label((x, y + 6), _weight(group), "muted")
            self.label((x, y + 27), "", slot=f"w{group + 1}")
        self.path("", "line bold", slot="estimates")
        self.path("", "outline target", slot="target")
        self.path("", "outline changed", slot="changed")
        self.path("", "line step bold", slot="jump")
        self.path("", "agent", slot="agent")

    def show(
        self,
        w: Floats,
        agent: int | None = None,
        came_from: int | None = None,
        target: int | None = None,
        changed: int | None = None,
    ) -> Scene:
        """`agent` and `came_from` are states; `target` and `changed` are groups."""
        scene = {
            ("estimates", "d"): self.curve(*staircase(w, WIDTH)),
            ("target", "d"): self._outline(w, target),
            ("changed", "d"): self._outline(w, changed),
            ("jump", "d"): ""
            if came_from is None or agent is None
            else self._arc(came_from, agent),
            ("agent", "d"): "" if agent is None else disc(self.point(agent, self.floor), 5.5),
        }
        for group, weight in enumerate(w):
            ink = "changed fresh" if group == changed else "target" if group == target else "plain"
            scene |= {(f"w{group + 1}", "text"): fixed(weight), (f"w{group + 1}", "class"): ink}
        return scene

    def _outline(self, w: Floats, group: int | None) -> str:
        if group is None:
            return ""
        (left, y), (right, _) = (self.point(0.5 + WIDTH * g, w[group]) for g in (group, group + 1))
        return rectangle(left, y - 7, right - left, 14)

    def _arc(self, start: int, end: int) -> str:
        (x0, y), (x1, _) = self.point(start, self.floor), self.point(end, self.floor)
        control, tip = ((x0 + x1) / 2, y - 44), (x1, y - 8)
        curve = polyline([(x0, y)]) + polyline([control, tip]).replace("M", "Q")
        return curve + arrowhead(control, tip)


def _frame(board: Staircase, at: Moment) -> Frame:
    chapter = episode_chapter(at, EPISODE_COUNT)
    if at.line == "init":
        return Frame(at.line, chapter, board.show(at.w), say("empty"))
    if at.line == "start":
        sentence = after_skipping(at, say("start", state=at.s[0]))
        return Frame(at.line, chapter, board.show(at.w, at.s[0]), sentence)

    s, r, s_next = at.s[at.t], at.r[at.t + 1], at.s[at.t + 1]
    own, other = int(GROUPS.active[s, 0]), _group(s_next)
    if at.line == "move":
        kind = "exit" if other is None else "move"
        sentence = say(kind, state=s, next=s_next, reward=signed(r))
        return Frame(at.line, chapter, board.show(at.w, s_next, s), sentence)

    old = at.before.w[own]
    target = one_step_target(r, GAMMA, rounded(at.borrowed))
    if at.line == "error":
        if other is None:
            sentence = say("error_at_end", own=_weight(own))
        else:
            kind = "error_inside" if other == own else "error"
            sentence = say(kind, own=_weight(own), borrowed=_weight(other))
        formula = error_line(target, old, at.delta)
        return Frame(at.line, chapter, board.show(at.w, s_next, s, target=other), sentence, formula)

    by_error = rounded(old) + term(at.alpha) * rounded(at.delta)
    update = Backup(_weight(own), old, at.w[own], at.alpha, target, by_error)
    givens = {
        "state": s,
        "next": s_next,
        "reward": signed(r),
        "borrowed": update.shown(at.borrowed),
    }
    prompt = say("ask_at_end" if other is None else "ask", own=_weight(own), gamma=GAMMA, **givens)
    shared_out = update.seen(old) + (update.seen(target) - update.seen(old)) / WIDTH
    update.ask(prompt, [(shared_out, say("shared_out"))])
    frame = update.frame(at.line, chapter, board.show(at.w, s_next, s, changed=own))
    sentence = update.told(say).given(first=WIDTH * own + 1, last=WIDTH * (own + 1))
    return replace(frame, sentence=sentence)
