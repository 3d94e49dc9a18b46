"""Sentences, formulas and questions that the steppers of several notes have in common."""

from collections.abc import Callable, Iterable

from gen.draw.arithmetic import Term, nudged, rounded
from gen.draw.numbers import fixed, number, signed
from gen.draw.question import Mistake
from gen.draw.text import Content, Phrase, common, joined, maths
from gen.rl.arrays import Floats
from gen.rl.grid import CLIFF, GOAL, Grid
from gen.rl.recording import Moment

ARROWS = "↑→↓←"
DIRECTIONS = ("up", "right", "down", "left")


def direction(a: int) -> Phrase:
    return common(f"direction.{DIRECTIONS[a]}")


def setting(symbol: str, value: float) -> Phrase:
    """A label such as α = 0.5, from the TeX for the symbol."""
    return maths(symbol + " = @{value}", value=value)


def run_key(name: str, value: float) -> str:
    return f"{name}-{number(value)}"


def first_and_last(first: int, last: int, total: int) -> Callable[[Moment], bool]:
    """What to record of a long run, by its episode number `i`."""
    return lambda at: not first <= at.variables.get("i", 0) < total - last


def assignment(name: Content, worked: Content) -> Phrase:
    return maths(r"\changed{@{name}} \gets @{worked}", name=name, worked=worked)


def update_line(name: Content, old: float, alpha: float, target: Term, new: float) -> Phrase:
    """name ← old + α · (target − old) = new, checked against the run."""
    return assignment(name, nudged(rounded(old), alpha, target).equals(new, places=2))


def update_mistakes(old: float, alpha: float, target: float) -> list[Mistake]:
    """The slips that any update toward a target invites."""
    return [
        (old, common("mistake.unchanged")),
        (target, common("mistake.target")),
        (old + alpha * target, common("mistake.no_subtraction")),
        (target - old, common("mistake.error")),
        (old - alpha * (target - old), common("mistake.sign")),
    ]


def borrowing_mistakes(
    old: float, alpha: float, r: float, gamma: float, confusions: Iterable[Mistake]
) -> list[Mistake]:
    """Where a one-step update lands if its target borrows each of these wrong values."""
    return [(old + alpha * (r + gamma * wrong - old), message) for wrong, message in confusions]


class Narrator:
    """Tells what happens on a grid, over a run of `total` episodes."""

    def __init__(self, grid: Grid, total: int) -> None:
        self.grid, self.total = grid, total

    def v(self, s: int) -> Phrase:
        return maths("V(@{cell})", cell=self.grid.name(s))

    def q(self, s: int, a: int) -> Phrase:
        return maths("Q(@{cell}, @{move})", cell=self.grid.name(s), move=ARROWS[a])

    def values_in(self, q: Floats, s: int) -> Phrase:
        pairs = zip(ARROWS, q[s], strict=True)
        return joined(f"{arrow}\N{NO-BREAK SPACE}{fixed(value)}" for arrow, value in pairs)

    def chapter(self, at: Moment) -> Phrase:
        return common("story.episode", number=at.variables.get("i", 0) + 1, total=self.total)

    def start(self, at: Moment, s: int) -> Phrase:
        """Opens an episode, and owns up to any that the recording skipped."""
        skipped = at.i - at.before.variables.get("i", 0) - 1
        opening = common("story.start", cell=self.grid.name(s))
        return (
            joined([common("story.jump", count=skipped), opening], " ") if skipped > 0 else opening
        )

    def move(self, s: int, a: int, r: float, s_next: int) -> Phrase:
        landing = self.grid.neighbor(s, a)
        kinds = {CLIFF: "fall", GOAL: "arrive"}
        return common(
            f"story.{'bump' if landing == s else kinds.get(self.grid.kinds[landing], 'move')}",
            cell=self.grid.name(s),
            direction=direction(a),
            reward=signed(r),
            next=self.grid.name(s_next),
        )

    def pick(self, q: Floats, s: int, a: int) -> Phrase:
        best = q[s] == q[s].max()
        why = "explore" if not best[a] else "tie" if best.sum() > 1 else "greedy"
        return common(f"story.{why}", cell=self.grid.name(s), direction=direction(a))

    def change(self, name: Content, old: float, new: float) -> Phrase:
        way = "stays" if fixed(old) == fixed(new) else "rises" if new > old else "falls"
        return common(f"story.{way}", name=name, old=fixed(old), new=fixed(new))

    def route(self, route: list[int]) -> Phrase:
        """Sums up a control run by where its greedy moves lead."""
        if not self.grid.mdp.terminal[route[-1]]:
            return common("story.loop", cell=self.grid.name(route[-1]))
        return common("story.route", moves=len(route) - 1)
