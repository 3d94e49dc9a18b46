"""The sentences that every story on a grid has in common."""

from collections.abc import Callable, Iterable

from gen.draw.numbers import fixed, signed
from gen.draw.text import Phrase, common, joined, maths, phrases
from gen.rl.grid import CLIFF, GOAL, Grid
from gen.rl.machinery.arrays import Floats
from gen.rl.recording import Moment

ARROWS = "↑→↓←"
DIRECTIONS = ("up", "right", "down", "left")

say = phrases("stories.grid")


def direction(a: int) -> Phrase:
    return common(f"direction.{DIRECTIONS[a]}")


def by_direction(values: Iterable[float], write: Callable[[float], str] = fixed) -> Phrase:
    pairs = zip(ARROWS, values, strict=True)
    return joined(f"{arrow}\N{NO-BREAK SPACE}{write(value)}" for arrow, value in pairs)


def episode_chapter(at: Moment, total: int) -> Phrase:
    return say("episode", number=1 if at.line == "init" else at.i + 1, total=total)


def after_skipping(at: Moment, sentence: Phrase) -> Phrase:
    """Opens an episode, and owns up to any that the recording left out."""
    skipped = at.i - (-1 if at.previous.line == "init" else at.previous.i) - 1
    return joined([say("jump", count=skipped), sentence], " ") if skipped > 0 else sentence


class Narrator:
    """Tells what happens on a grid, over a run of `total` episodes."""

    def __init__(self, grid: Grid, total: int = 0) -> None:
        self.grid, self.total = grid, total

    def v(self, s: int) -> Phrase:
        return maths("V(@{cell})", cell=self.grid.name(s))

    def q(self, s: int, a: int) -> Phrase:
        return maths("Q(@{cell}, @{move})", cell=self.grid.name(s), move=ARROWS[a])

    def chapter(self, at: Moment) -> Phrase:
        return episode_chapter(at, self.total)

    def last_chapter(self) -> Phrase:
        return say("episode", number=self.total, total=self.total)

    def start(self, at: Moment) -> Phrase:
        return after_skipping(at, say("start", cell=self.grid.name(self.grid.start)))

    def move(self, s: int, a: int, r: float, s_next: int) -> Phrase:
        landing = self.grid.neighbor(s, a)
        kinds = {CLIFF: "fall", GOAL: "arrive"}
        return say(
            "bump" if landing == s else kinds.get(self.grid.kinds[landing], "move"),
            cell=self.grid.name(s),
            direction=direction(a),
            reward=signed(r),
            next=self.grid.name(s_next),
        )

    def pick(self, q: Floats, s: int, a: int) -> Phrase:
        best = q[s] == q[s].max()
        why = "explore" if not best[a] else "tie" if best.sum() > 1 else "greedy"
        return say(why, cell=self.grid.name(s), direction=direction(a))

    def route(self, route: list[int]) -> Phrase:
        """Sums up a control run by where its greedy moves lead."""
        if not self.grid.mdp.terminal[route[-1]]:
            return say("loop", cell=self.grid.name(route[-1]))
        return say("route", moves=len(route) - 1)


def empty(table: Floats) -> Phrase:
    return say("empty_v" if table.ndim == 1 else "empty_q")
