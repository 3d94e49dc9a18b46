"""What note 2's two steppers share: an episode that teaches nothing until it ends."""

from collections.abc import Callable, Iterator

from gen.draw.arithmetic import rounded
from gen.draw.canvas import Scene
from gen.draw.frames import Frame
from gen.draw.grid_canvas import Move
from gen.draw.numbers import fixed
from gen.draw.question import Question
from gen.draw.text import Content, Phrase, joined, phrases
from gen.notes.mc._working import averaged_in, averaging_mistakes, final_reward_discounted
from gen.notes.narration import Narrator, assignment
from gen.rl.episodes import Episode
from gen.rl.recording import Moment

say = phrases("mc.story")


def trail(trip: Episode) -> list[Move]:
    """Each move that the episode made, once."""
    return list(dict.fromkeys(zip(trip.s[:-1].tolist(), trip.a.tolist(), strict=True)))


def episode_frames(
    tell: Narrator,
    at: Moment,
    trip: Episode,
    show: Callable[[int, list[Move]], Scene],
    choice: Callable[[int, int], Content] | None = None,
) -> Iterator[Frame]:
    """From the start to the returns. `show` draws the agent and moves; `choice` explains a move."""
    chapter, (s, a, r, T) = tell.chapter(at), trip
    yield Frame("move", chapter, show(s[0], []), tell.start(at, s[0]))
    for t in range(T):
        sentence = tell.move(s[t], a[t], r[t + 1], s[t + 1])
        if choice:
            sentence = joined([choice(s[t], a[t]), sentence], " ")
        yield Frame("move", chapter, show(s[t + 1], [(s[t], a[t])]), sentence)
    yield Frame(at.line, chapter, show(s[T], trail(trip)), say("returns", moves=T))


def visit(tell: Narrator, at: Moment, name: Content, old: float, new: float) -> Phrase:
    """Tells which return an update used, and what it did."""
    worked = final_reward_discounted(at).equals(at.g[at.t], places=2)
    return say("visit", t=at.t, worked=worked, change=tell.change(name, old, new))


def averaging(
    name: Content, old: float, g: float, count: float, new: float
) -> tuple[Phrase, Question]:
    """The formula and the question for one more return in a running mean."""
    worked = averaged_in(rounded(old), rounded(g).ink("target"), count).equals(new, places=2)
    prompt = say("ask_mean", name=name, old=fixed(old), g=fixed(g), count=count)
    return assignment(name, worked), Question(prompt, new, averaging_mistakes(old, g, count))
