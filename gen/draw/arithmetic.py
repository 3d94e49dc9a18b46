"""Arithmetic that prints itself, so that a worked line cannot disagree with its result."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce

from gen.draw.numbers import MINUS, fixed, number, read
from gen.draw.text import Piece
from gen.errors import InputError

SUM, PRODUCT, ATOM = range(3)
Pieces = tuple[Piece, ...]


def _tex(text: str) -> Pieces:
    return (Piece(text, is_maths=True),)


@dataclass(frozen=True)
class Term:
    """Build with `term` or `rounded`, combine with + − * / **, and finish with `equals`."""

    pieces: Pieces
    value: float
    as_printed: float  # what a reader gets from the rounded numbers
    binding: int = ATOM
    is_negative: bool = False  # It starts with a minus sign.
    folds: bool = False  # a + (−b) may be written a − b.

    def __add__(self, other: "Term | float") -> "Term":
        other = _as_term(other)
        if other.folds and other.is_negative:
            return self - term(-other.value)
        return self._combine(" + ", other, operator.add, SUM, right=SUM)

    def __sub__(self, other: "Term | float") -> "Term":
        other = _as_term(other)
        if other.folds and other.is_negative:
            return self + term(-other.value)
        return self._combine(" - ", other, operator.sub, SUM, right=PRODUCT)

    def __mul__(self, other: "Term | float") -> "Term":
        return self._combine(r" \cdot ", _as_term(other), operator.mul, PRODUCT, right=PRODUCT)

    def __truediv__(self, other: "Term | float") -> "Term":
        return self._combine(" / ", _as_term(other), operator.truediv, PRODUCT, right=ATOM)

    def __pow__(self, power: int) -> "Term":
        pieces = self._enclosed(ATOM, guard_sign=True) + _tex(f"^{{{power}}}")
        return Term(pieces, self.value**power, self.as_printed**power)

    def ink(self, name: str) -> "Term":
        """Colour it: `step`, `target` or `changed`."""
        return replace(self, pieces=_tex(rf"\{name}{{") + self.pieces + _tex("}"), folds=False)

    def equals(self, result: float, places: int | None = None) -> Pieces:
        """The whole line, ending in `result`, which must be what the arithmetic gives."""
        if not math.isclose(self.value, result, rel_tol=1e-7, abs_tol=1e-7):
            raise InputError(f"the printed arithmetic gives {self.value}, but the run, {result}")
        text = number(result) if places is None else fixed(result, places)
        is_exact = math.isclose(self.as_printed, read(text), abs_tol=1e-9)
        return (*self.pieces, *_tex(" = " if is_exact else r" \approx "), Piece(text, True, True))

    def _combine(
        self,
        symbol: str,
        other: "Term",
        apply: Callable[[float, float], float],
        binding: int,
        right: int,
    ) -> "Term":
        return Term(
            self._enclosed(binding) + _tex(symbol) + other._enclosed(right, guard_sign=True),
            apply(self.value, other.value),
            apply(self.as_printed, other.as_printed),
            binding,
            is_negative=self.is_negative and self.binding >= binding,
        )

    def _enclosed(self, binding: int, guard_sign: bool = False) -> Pieces:
        if self.binding >= binding and not (guard_sign and self.is_negative):
            return self.pieces
        opening, closing = "[]" if _tex("(")[0] in self.pieces else "()"
        return _tex(opening) + self.pieces + _tex(closing)


def _atom(x: float, text: str, folds: bool) -> Term:
    return Term((Piece(text, True, True),), x, read(text), ATOM, text[0] == MINUS, folds)


def term(x: float, folds: bool = True) -> Term:
    """A number for a sum worked by hand. Its sign folds into the operator: 2 − (−4) is 2 + 4."""
    return _atom(x, number(x), folds)


def rounded(x: float, places: int = 2) -> Term:
    """An estimate as a figure prints it. It keeps its own sign, in brackets."""
    return _atom(x, fixed(x, places), folds=False)


def _as_term(x: Term | float) -> Term:
    return x if isinstance(x, Term) else term(x)


def total(terms: Iterable[Term]) -> Term:
    return reduce(operator.add, terms)


def product(terms: Iterable[Term]) -> Term:
    return reduce(operator.mul, terms)


def weighted_sum(weights: Iterable[float], values: Iterable[float]) -> Term:
    return total(term(weight) * value for weight, value in zip(weights, values, strict=True))


def discounted(discount: float, x: Term | float) -> Term:
    """`discount · x`, leaving out a factor of 1."""
    return _as_term(x) if discount == 1 else term(discount) * x


def discounted_sum(gamma: float, terms: Iterable[Term | float]) -> Term:
    """x₀ + γ · x₁ + γ² · x₂ + …, with each power of γ worked out."""
    return total(discounted(gamma**k, x) for k, x in enumerate(terms))


def written_return(rewards: Iterable[float], estimate: Term | None, gamma: float) -> Term:
    """Rewards in blue and then, unless the episode has ended, the borrowed estimate in red."""
    terms = [term(r).ink("step") for r in rewards]
    return discounted_sum(gamma, [*terms, estimate.ink("target")] if estimate else terms)


def nudged(old: Term, alpha: float, target: Term) -> Term:
    """The shape of nearly every update: old + α · (target − old)."""
    return old + term(alpha) * (target - old)
