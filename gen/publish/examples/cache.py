"""Each example's last results, kept for as long as its code, data and wording stay the same."""

import json
import os
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from gen.cache import Sources, cache_folder, digest
from gen.draw.part import TEMPLATES
from gen.publish.examples import worker
from gen.publish.examples.index import Index
from gen.publish.examples.inputs import ROOT, Input
from gen.publish.examples.worker import Output
from gen.publish.pages.catalog import Catalog

_LIBRARIES = ("babel", "jinja2", "math-core", "matplotlib", "numba", "numpy", "scipy")
_RUNNER = Path(__file__).with_name("supervisor.py")
_VERSIONS_KEPT = 5


@dataclass
class Run:
    outputs: dict[str, Output]  # by language
    inputs: dict[Input, str]  # with the fingerprints that they had


class ExampleCache:
    """It looks at each source and input once, so make a new one after edits."""

    def __init__(self) -> None:
        self._sources = Sources()
        templates = (file.read_bytes() for file in sorted(TEMPLATES.glob("*.html")))
        self._shared = digest(_versions(), self._sources.digest(_RUNNER), *templates)
        self._input = cache(lambda name, is_listed: Input(ROOT / name, is_listed))
        self._fingerprint = cache(Input.fingerprint)
        self._is_writable = True

    def entry(self, example: str) -> Path:
        key = digest(self._shared, self._sources.digest(worker.source_of(example)))
        return cache_folder("examples") / example / f"{key}.json"

    def recall(self, example: str, catalogs: Mapping[str, Catalog]) -> Run | None:
        entry = self.entry(example)
        try:
            checksum, _, data = entry.read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != digest(data).encode():
            return None
        kept = json.loads(data)
        if kept["root"] not in (None, str(ROOT)) or catalogs.keys() - kept["outputs"].keys():
            return None
        outputs = {
            language: Output(**fields | {"index": Index(**fields["index"])})
            for language, fields in kept["outputs"].items()
            if language in catalogs
        }
        inputs = {
            self._input(os.fsdecode(name.encode(errors="surrogateescape")), is_listed): seen
            for name, is_listed, seen in kept["inputs"]
        }
        is_current = all(self._fingerprint(read) == seen for read, seen in inputs.items()) and all(
            output.wording == worker.wording(catalogs[language], output.keys_used)
            for language, output in outputs.items()
        )
        return Run(outputs, inputs) if is_current else None

    def keep(self, example: str, run: Run) -> None:
        entry = self.entry(example)
        # After an edit in mid-run, there is no telling which version the worker imported.
        if not self._is_writable or ExampleCache().entry(example) != entry:
            return
        data = _encoded(run)
        try:
            entry.parent.mkdir(parents=True, exist_ok=True)
            # The checksum exposes a write that was cut short, or any later damage.
            entry.write_bytes(digest(data).encode() + b"\n" + data)
            by_age = sorted(entry.parent.glob("*.json"), key=lambda file: -file.stat().st_mtime)
            for old in by_age[_VERSIONS_KEPT:]:
                old.unlink(missing_ok=True)
        except OSError as error:
            self._is_writable = False
            print(
                f"Going on without the cache in {cache_folder('')} ({error.strerror}); "
                "RL_NOTES_CACHE can name another folder.",
                file=sys.stderr,
            )


def _encoded(run: Run) -> bytes:
    """Copies of a project share an entry, unless the example looked outside the project."""
    paths = {
        read: read.path.relative_to(ROOT) if read.path.is_relative_to(ROOT) else read.path
        for read in run.inputs
    }
    kept = {
        "root": str(ROOT) if any(path.is_absolute() for path in paths.values()) else None,
        "inputs": [
            (os.fsencode(paths[read]).decode(errors="surrogateescape"), read.is_listed, seen)
            for read, seen in run.inputs.items()
        ],
        "outputs": {language: asdict(output) for language, output in run.outputs.items()},
    }
    return json.dumps(kept).encode()


@cache
def _versions() -> str:
    return digest(sys.version, *map(version, _LIBRARIES))
