"""Find the examples, and run those whose code, data or wording has changed since they last ran."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from gen.errors import Problem, ProblemsFound
from gen.publish.examples.cache import ExampleCache, Run
from gen.publish.examples.inputs import ROOT, Input
from gen.publish.examples.isolation import Finished, Read, run_apart
from gen.publish.examples.worker import NOTES, Failure, Output
from gen.publish.pages.catalog import Catalog
from gen.publish.project import problem
from gen.publish.watch import Watch

_MISNAMED = (
    "'{}' is not a name that Python can import; use only letters, digits and underscores or, "
    "if this is a backup, move it out of gen/notes/ or start its name with _"
)


def find_examples() -> list[str]:
    files = list(filter(Path.is_file, NOTES.glob("[!._]*/[!._]*.py")))
    names = {file.parent: file.parent.name for file in files} | {
        file: file.stem for file in files if file.parent.name.isidentifier()
    }
    if problems := [
        problem(path, 1, _MISNAMED.format(name))
        for path, name in names.items()
        if not name.isidentifier()
    ]:
        raise ProblemsFound(problems)
    return sorted(f"{file.parent.name}.{file.stem}" for file in files)


def run_examples(
    examples: Sequence[str], catalogs: Mapping[str, Catalog], watch: Watch | None
) -> tuple[dict[str, dict[str, Output]], list[Failure]]:
    """The outputs by example and language, and what went wrong."""
    cache = ExampleCache()
    done = {name: run for name in examples if (run := cache.recall(name, catalogs))}
    if watch:
        for run in done.values():
            watch.follow(run.inputs)
    pending = [name for name in examples if name not in done]
    inputs: dict[str, dict[Input, str]] = defaultdict(dict)
    failures: list[Failure] = []
    count = 0
    with closing(run_apart(pending, catalogs)) as events:
        for event in events:
            match event:
                case Read(name, path, is_listed, fingerprint):
                    read = {Input(Path(os.fsdecode(path)), is_listed): fingerprint}
                    inputs[name] |= read
                    if watch:
                        watch.follow(read)
                case Finished(name, result, seconds):
                    count += 1
                    progress = f"[{count:{len(str(len(pending)))}}/{len(pending)}] {name}"
                    if isinstance(result, list):
                        print(f"{progress} failed")
                        failures += map(_seen_from_here, result)
                    else:
                        print(f"{progress} ({seconds:.1f} s)")
                        done[name] = Run(result, inputs[name])
                        cache.keep(name, done[name])
            if watch:
                watch.stop_if_overtaken()
    return {name: done[name].outputs for name in sorted(done)}, failures


def _seen_from_here(failure: Failure) -> Failure:
    """A worker names files from the project's root, which may not be the current folder."""
    if isinstance(failure, Problem):
        return problem(ROOT / failure.file, failure.line, failure.message)
    return failure
