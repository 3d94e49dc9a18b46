"""Cached results on disk. Each folder holds the latest few versions of one thing."""

import json
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from gen.cache import cache_folder, digest

_VERSIONS_KEPT = 5


def recall(entry: Path) -> Any:
    """What was kept, or None if that is missing or damaged."""
    try:
        checksum, _, data = entry.read_bytes().partition(b"\n")
    except OSError:
        return None
    return json.loads(data) if checksum == digest(data).encode() else None


def keep(entry: Path, result: Any) -> None:
    data = json.dumps(result).encode()
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        # The checksum exposes a write that was cut short, or any later damage.
        entry.write_bytes(digest(data).encode() + b"\n" + data)
        by_age = sorted(entry.parent.glob("*.json"), key=lambda file: -file.stat().st_mtime)
        for old in by_age[_VERSIONS_KEPT:]:
            old.unlink(missing_ok=True)
    except OSError as error:
        _say_once(cache_folder(""), error.strerror)


@cache
def _say_once(folder: Path, cause: str | None) -> None:
    remedy = "RL_NOTES_CACHE can name another folder"
    print(f"Going on without the cache in {folder} ({cause}); {remedy}.", file=sys.stderr)


@cache
def versions(*libraries: str) -> str:
    """A fingerprint of Python and of these libraries."""
    return digest(sys.version, *map(version, libraries))
