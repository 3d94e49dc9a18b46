"""Each example's last results, kept for as long as its code, data and wording stay the same."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from gen.cache import Sources, cache_folder, digest
from gen.draw.part import TEMPLATES
from gen.publish import store
from gen.publish.examples import worker
from gen.publish.examples.index import Index
from gen.publish.examples.inputs import ROOT, Input
from gen.publish.examples.worker import Output
from gen.publish.pages.catalog import Catalog

_LIBRARIES = ("babel", "jinja2", "math-core", "matplotlib", "numba", "numpy", "scipy")
_RUNNER = Path(__file__).with_name("supervisor.py")


@dataclass
class Run:
    outputs: dict[str, Output]  # by language
    inputs: dict[Input, str]  # with the fingerprints that they had


class ExampleCache:
    """It looks at each source and input once, so make a new one after edits."""

    def __init__(self) -> None:
        self._sources = Sources()
        templates = (file.read_bytes() for file in sorted(TEMPLATES.glob("*.html")))
        self._shared = digest(
            store.versions(*_LIBRARIES), self._sources.digest(_RUNNER), *templates
        )
        self._input = cache(lambda name, is_listed: Input(ROOT / name, is_listed))
        self._fingerprint = cache(Input.fingerprint)

    def entry(self, example: str) -> Path:
        key = digest(self._shared, self._sources.digest(worker.source_of(example)))
        return cache_folder("examples") / example / f"{key}.json"

    def recall(self, example: str, catalogs: Mapping[str, Catalog]) -> Run | None:
        if not (kept := store.recall(self.entry(example))):
            return None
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
        if ExampleCache().entry(example) == entry:
            store.keep(entry, _encoded(run))


def _encoded(run: Run) -> dict[str, object]:
    """Copies of a project share an entry, unless the example looked outside the project."""
    paths = {
        read: read.path.relative_to(ROOT) if read.path.is_relative_to(ROOT) else read.path
        for read in run.inputs
    }
    return {
        "root": str(ROOT) if any(path.is_absolute() for path in paths.values()) else None,
        "inputs": [
            (os.fsencode(paths[read]).decode(errors="surrogateescape"), read.is_listed, seen)
            for read, seen in run.inputs.items()
        ],
        "outputs": {language: asdict(output) for language, output in run.outputs.items()},
    }
