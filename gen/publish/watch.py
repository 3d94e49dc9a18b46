"""Notice edits to the project's sources, and to whatever its examples have read."""

import os
import threading
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from gen.cache import PACKAGE
from gen.publish.examples.inputs import ABSENT, Input

_NOT_SOURCES = ("__pycache__", "generated", "manual")


class Overtaken(Exception):
    """The examples now running were started before an edit that may matter to them."""


class Watch:
    """One thread calls `poll`, while another builds."""

    def __init__(self, root: Path) -> None:
        self._root, self._lock = root, threading.Lock()
        self._seen: dict[Input, str] = {}
        self._read_by_examples: set[Path] = set()
        self._edited: set[Path] = set()

    def follow(self, inputs: Mapping[Input, str]) -> None:
        with self._lock:
            for read, fingerprint in inputs.items():
                self._seen.setdefault(read, fingerprint)
                self._read_by_examples.add(read.path)

    def poll(self) -> bool:
        """Has anything changed since the last poll?"""
        with self._lock:
            earlier = dict(self._seen)
        now = {each: _fingerprint(each) for each in {*earlier, *map(Input, self._sources())}}
        edited = {each.path for each in now if now[each] != earlier.get(each, ABSENT)}
        with self._lock:
            self._seen |= now
            self._edited |= edited
        return bool(edited)

    def take_edits(self) -> set[Path]:
        with self._lock:
            edited, self._edited = self._edited, set()
        return edited

    def is_code_or_data(self, path: Path) -> bool:
        return path.suffix == ".py" or path in self._read_by_examples

    def stop_if_overtaken(self) -> None:
        with self._lock:
            if any(map(self.is_code_or_data, self._edited)):
                raise Overtaken

    def _sources(self) -> Iterator[Path]:
        yield from self._root.glob("[!.]*.yml")
        for top in (PACKAGE, self._root / "docs"):
            for folder, subfolders, files in os.walk(top, followlinks=True):
                subfolders[:] = [name for name in subfolders if _is_source(name)]
                yield from (Path(folder, name) for name in files if _is_source(name))


def _is_source(name: str) -> bool:
    return not name.startswith(".") and name not in _NOT_SOURCES


def _fingerprint(source: Input) -> str:
    try:
        status = source.path.stat()
    except OSError:
        return source.fingerprint()
    stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return _fingerprint_at(source, stamp)


@lru_cache(maxsize=2**16)
def _fingerprint_at(source: Input, stamp: tuple[int, ...]) -> str:
    return source.fingerprint()
