"""One language's catalog, as the drawing code sees it."""

from collections.abc import Mapping

from gen.errors import InputError


class WordingError(InputError):
    """Something is wrong with the catalog entry `key`."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


class Words:
    """Looks up entries and remembers which, so that a cache can tell when wording has changed."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self._entries = entries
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
