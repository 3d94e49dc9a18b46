"""The frames of a recorded run, and the compact file that the player reads.

The file holds tables of `channels` ([slot, attribute]), `strings` and HTML `templates`, and:

    frames    [line, changes, sentence, formula, question, changes while it is open]
    changes   channel, string, channel, string, …: what differs from the frame before
    chapters  [first frame, label]
    question  [prompt, answer key, one message per known mistake…]

Each piece of text is [template, fill, fill, …]. Fill k replaces the character U+E000 + k.
"""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from html import escape
from itertools import count
from typing import Any, Generic, TypeVar

from gen.draw.canvas import Scene
from gen.draw.markup import to_html, to_plain
from gen.draw.mathml import FIRST_SLOT, SLOT
from gen.draw.question import Question
from gen.draw.text import Content, Piece, resolve
from gen.draw.words import Words
from gen.errors import InputError

MAX_FRAMES = 50_000
T = TypeVar("T", bound=Hashable)
Text = list[Any]


@dataclass(frozen=True)
class Frame:
    """One press of Next. `line` names a line of the box; `chapter` is, say, "Episode 3 of 30".

    Of the frames with a formula, the last with the most `merit` is the run's still. While its
    question is open, the picture is that of the frame before, with `while_asking` laid over it.
    """

    line: str
    chapter: Content
    scene: Scene
    sentence: Content
    formula: Content = ""
    question: Question | None = None
    merit: tuple[float, ...] = ()
    while_asking: Scene = field(default_factory=dict)


class _Numbering(Generic[T]):
    def __init__(self) -> None:
        self.numbers: dict[T, int] = {}

    def __call__(self, item: T) -> int:
        return self.numbers.setdefault(item, len(self.numbers))


class Spacers:
    """The texts that need most room in each place, so that the page can hold that room open."""

    def __init__(self) -> None:
        self._found: dict[str, dict[str, tuple[int, list[str]]]] = defaultdict(dict)

    def consider(self, role: str, template: str, length: int, fills: list[str]) -> None:
        if length > self._found[role].get(template, (0,))[0]:
            self._found[role][template] = (length, fills)

    def of(self, role: str) -> list[str]:
        """Several, as HTML, since the one with most characters may not wrap to most lines."""
        ranked = sorted(self._found[role].items(), key=lambda found: -found[1][0])
        return [_filled(template, fills) for template, (_, fills) in ranked[:4]]


def _filled(template: str, fills: list[str]) -> str:
    return SLOT.sub(lambda slot: escape(fills[ord(slot[0]) - FIRST_SLOT]), template)


class Reel:
    """A run's frames, holding only what changes from each scene to the next."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        self._channel: _Numbering[tuple[str, str]] = _Numbering()
        self._string: _Numbering[str] = _Numbering()
        self.frames: list[Frame] = []
        self._changes: list[list[int]] = []
        self._while_asking: list[list[int]] = []
        shown: Scene = {}
        for frame in frames:
            if len(self.frames) == MAX_FRAMES:
                raise InputError(
                    f"a run may have {MAX_FRAMES:,} frames at most; show fewer episodes"
                )
            if self.frames and frame.scene.keys() != shown.keys():
                raise InputError("every frame of a run must set the same slots")
            self._changes.append(self._difference(shown, frame.scene))
            self._while_asking.append(self._difference(shown, frame.while_asking))
            shown = frame.scene
            self.frames.append(replace(frame, scene={}, while_asking={}))
        if not self.frames:
            raise InputError("a run needs at least one frame")

    def _difference(self, shown: Scene, scene: Scene) -> list[int]:
        changes = []
        for channel, value in scene.items():
            if shown.get(channel) != value:
                changes += [self._channel(channel), self._string(value)]
        return changes

    @property
    def still(self) -> int:
        """The frame that best stands alone, in print and without JavaScript."""
        return max((bool(f.formula), f.merit, i) for i, f in enumerate(self.frames))[-1]

    def scenes(self) -> Iterator[Scene]:
        channels, strings = list(self._channel.numbers), list(self._string.numbers)
        scene: Scene = {}
        for changes in self._changes:
            pairs = zip(changes[::2], changes[1::2], strict=True)
            scene = scene | {channels[channel]: strings[string] for channel, string in pairs}
            yield scene

    def file(self, words: Words, still: int, spacers: Spacers) -> str:
        template: _Numbering[str] = _Numbering()

        def text(content: Content, role: str) -> Text:
            pieces = resolve(content, words)
            fills = [piece.text for piece in pieces if piece.is_filled]
            html, length = _template(tuple(p.is_maths if p.is_filled else p for p in pieces))
            spacers.consider(role, html, length + sum(map(len, fills)), fills)
            return [template(html), *fills]

        def question(asked: Question) -> list[Any]:
            messages = (text(message, "verdict") for _, message in asked.answer.telling_mistakes())
            return [text(asked.wording, "question"), asked.answer.key(), *messages]

        rows, chapters = [], []
        for i, (frame, changes) in enumerate(zip(self.frames, self._changes, strict=True)):
            if i == 0 or frame.chapter != self.frames[i - 1].chapter:
                chapters.append([i, text(frame.chapter, "chapter")])
            row = [frame.line, changes, text(frame.sentence, "sentence")]
            row.append(text(frame.formula, "formula"))
            if frame.question:
                row += filter(None, [question(frame.question), self._while_asking[i]])
            rows.append(row)
        tables = {
            "still": still,
            "channels": list(self._channel.numbers),
            "strings": list(self._string.numbers),
            "templates": list(template.numbers),
            "chapters": chapters,
            "frames": rows,
        }
        return json.dumps(tables, ensure_ascii=False, separators=(",", ":")) + "\n"


@cache
def _template(skeleton: tuple[Piece | bool, ...]) -> tuple[str, int]:
    """HTML with numbered slots, and its length in characters, less the slots.

    A bool in the skeleton is a slot, and says whether it is inside a formula.
    """
    slots = count(FIRST_SLOT)
    pieces = [p if isinstance(p, Piece) else Piece(chr(next(slots)), p, True) for p in skeleton]
    return to_html(pieces), len(to_plain(pieces)) - sum(piece.is_filled for piece in pieces)
