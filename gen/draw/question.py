"""Questions with a number for an answer, and the known mistakes that lead to other numbers."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from gen.draw.numbers import fixed, read
from gen.draw.part import render
from gen.draw.text import Content, common, joined
from gen.draw.words import Words

Mistake = tuple[float, Content]  # the wrong answer, and what to tell the reader who gives it


@dataclass(frozen=True)
class Answer:
    """An exercise's answer, to `places` decimals."""

    value: float
    mistakes: Sequence[Mistake] = ()
    places: int = 2
    kind: ClassVar[str] = "exercise"

    @property
    def tolerance(self) -> float:
        return 0.5 * 10.0**-self.places

    def telling_mistakes(self) -> list[Mistake]:
        """Those that differ enough from the answer, and from each other, to be told apart."""
        kept: list[Mistake] = []
        for wrong, message in self.mistakes:
            others = (self.value, *(value for value, _ in kept))
            if all(self._differ(wrong, other) for other in others):
                kept.append((wrong, message))
        return kept

    @property
    def shuts_out_every_mistake(self) -> bool:
        return all(self._differ(wrong, self.value) for wrong, _ in self.mistakes)

    def _differ(self, x: float, y: float) -> bool:
        return abs(x - y) > 1.5 * self.tolerance

    def key(self) -> list[float]:
        """What the browser compares with: the tolerance, the answer, then the wrong answers."""
        values = (self.tolerance, self.value, *(wrong for wrong, _ in self.telling_mistakes()))
        return [read(fixed(value, self.places + 2)) for value in values]

    def files(self, name: str, words: Words) -> dict[str, str]:
        return {".html": render("exercise.html", words, answer=self, key=json.dumps(self.key()))}


@dataclass(frozen=True)
class Question:
    """What a stepper asks in place of an update. `prompt` gives every number that is needed."""

    prompt: Content
    value: float
    mistakes: Sequence[Mistake] = ()
    places: int = 2

    @property
    def answer(self) -> Answer:
        """Whatever rounds to the result as it is printed is right, and nothing else is."""

        def printed(x: float) -> float:
            return read(fixed(x, self.places))

        mistakes = [(printed(wrong), reply) for wrong, reply in self.mistakes]
        return Answer(printed(self.value), mistakes, self.places)

    @property
    def wording(self) -> Content:
        return joined([self.prompt, common("answer.give_places", places=self.places)], " ")
