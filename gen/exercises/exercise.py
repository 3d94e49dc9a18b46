"""What every exercise is made of."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from types import FrameType
from typing import Any, Self, TypeVar, dataclass_transform

from numpy.random import Generator

from gen.draw.question import Answer
from gen.draw.text import Content, Listed
from gen.errors import InputError

T = TypeVar("T")
_MOST_DRAWS = 1000


def given(usual: T, among: Sequence[Any]) -> T:
    """A number of the question, and what a fresh one is drawn from. For a tuple, each item is."""
    return field(default=usual, metadata={"among": among})


class Unmet(InputError):
    """The givens do not suit the wording."""

    def __init__(self, caller: FrameType) -> None:
        super().__init__("the givens of an exercise do not meet a condition of its wording")
        self.caller = caller


def require(holds: object) -> None:
    """State a condition that the wording leans on."""
    if not holds:
        raise Unmet(sys._getframe(1))


class Solution:
    """The answer, and what the question and the worked solution quote besides the givens."""

    def __init__(self, answer: Answer, **values: Content) -> None:
        self.answer, self.values = answer, values


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Exercise(ABC):
    """A subclass is a frozen dataclass, whose fields are `given`."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @abstractmethod
    def solve(self) -> Solution: ...

    def givens(self) -> dict[str, Content]:
        return {name: Listed(x) if isinstance(x, tuple) else x for name, x in vars(self).items()}

    @classmethod
    def draw(cls, rng: Generator) -> Self:
        """Fresh givens that meet the conditions, and with which no known mistake is right."""

        def fresh(usual: Any, among: Sequence[Any]) -> Any:
            if isinstance(usual, tuple):
                return tuple(fresh(item, among) for item in usual)
            return among[int(rng.random() * len(among))]

        for _ in range(_MOST_DRAWS):
            exercise = cls(**{f.name: fresh(f.default, f.metadata["among"]) for f in fields(cls)})
            with suppress(Unmet):
                if exercise.solve().answer.shuts_out_every_mistake:
                    return exercise
        raise InputError(f"none of {_MOST_DRAWS} draws suited {cls.__name__}; widen its choices")
