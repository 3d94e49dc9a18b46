"""One language's catalog and grammar, as the drawing code sees them."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING

from gen.errors import InputError

if TYPE_CHECKING:
    from babel import Locale

_PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")


class WordingError(InputError):
    """Something is wrong with the catalog entry `key`."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


class Words:
    """Looks up entries and remembers which, so that a cache can tell when wording has changed."""

    def __init__(self, entries: Mapping[str, str], language: str = "en") -> None:
        self._entries, self._language = entries, language
        self.used: set[str] = set()

    def __getitem__(self, key: str) -> str:
        self.used.add(key)
        try:
            return self._entries[key]
        except KeyError:
            raise WordingError(key, f"the catalog has no entry '{key}'; add it") from None

    def keys_under(self, table: str) -> list[str]:
        """The last parts of the keys of one table, in the catalog's order."""
        self.used.add(table)
        return [key.rpartition(".")[2] for key in self._entries if key.rpartition(".")[0] == table]

    def both(self, first: str, second: str) -> str:
        return str(self._locale.list_patterns["standard"]["2"]).format(first, second)

    def agreeing(self, count: Decimal, forms: Sequence[str]) -> str:
        """There are two forms, for one and for any other count, or all that the language has."""
        rule = self._locale.plural_form
        every = [kind for kind in _PLURAL_ORDER if kind in rule.tags or kind == "other"]
        if len(forms) not in (2, len(every)):
            raise InputError(
                f"give two plural forms, as in @{{count: # move | # moves}}, not {forms}"
            )
        by_kind = dict(
            zip(every if len(forms) == len(every) else ("one", "other"), forms, strict=True)
        )
        return by_kind.get(rule(count), forms[-1])

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale, UnknownLocaleError

        try:
            return Locale.parse(self._language.replace("-", "_"))
        except (UnknownLocaleError, ValueError):
            raise InputError(f"'{self._language}' is not a language's code, as pt-BR is") from None
