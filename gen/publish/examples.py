"""Find the examples, and run those whose code or wording has changed since they last ran."""

import json
import multiprocessing
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from pathlib import Path

from gen.cache import Sources, cache_folder, digest
from gen.draw.part import TEMPLATES
from gen.errors import InputError
from gen.publish import worker
from gen.publish.catalog import Catalog
from gen.publish.files import replace_files
from gen.publish.results import Index
from gen.publish.worker import Failure, Output

Outputs = dict[str, Output]  # by language
_LIBRARIES = ("babel", "jinja2", "math-core", "matplotlib", "numba", "numpy", "scipy")
_VERSIONS_KEPT = 5
_MOST_WORKERS = 4  # Each holds its own copy of the compiler.


def find_examples() -> list[str]:
    files = worker.NOTES.glob("[!._]*/[!._]*.py")
    return sorted(f"{file.parent.name}.{file.stem}" for file in files)


def run_examples(
    examples: Sequence[str], catalogs: Mapping[str, Catalog]
) -> tuple[dict[str, Outputs], list[Failure]]:
    entries = _cache_entries(examples)
    done = {name: kept for name in examples if (kept := _recall(entries[name], catalogs))}
    pending = [name for name in examples if name not in done]
    failures: list[Failure] = []
    for count, (name, result, seconds) in enumerate(_in_workers(pending, catalogs), 1):
        progress = f"[{count:{len(str(len(pending)))}}/{len(pending)}] {name}"
        if isinstance(result, list):
            print(f"{progress} failed")
            failures += result
            continue
        print(f"{progress} ({seconds:.1f} s)")
        done[name] = result
        # After an edit in mid-run, there is no telling which version the worker imported.
        if _cache_entries([name])[name] == entries[name]:
            _keep(entries[name], result)
    return dict(sorted(done.items())), failures


def _in_workers(
    examples: Sequence[str], catalogs: Mapping[str, Catalog]
) -> Iterator[tuple[str, Outputs | list[Failure], float]]:
    if not examples:
        return
    # Spawned, not forked: a new interpreter imports the code as it is now.
    context = multiprocessing.get_context("spawn")
    size = min(len(examples), os.cpu_count() or 1, _MOST_WORKERS)
    with ProcessPoolExecutor(size, context, worker.start_worker) as pool:
        jobs = {pool.submit(worker.run_example, name, catalogs): name for name in examples}
        try:
            for job in as_completed(jobs):
                yield jobs[job], *job.result()
        except BrokenExecutor:
            raise InputError("a worker process died; see its message above") from None
        finally:
            for process in multiprocessing.active_children():
                process.kill()


@cache
def _library_versions() -> str:
    return digest(*map(version, _LIBRARIES))


def _cache_entries(examples: Sequence[str]) -> dict[str, Path]:
    sources = Sources()
    templates = (file.read_bytes() for file in sorted(TEMPLATES.glob("*.html")))
    shared = digest(_library_versions(), sources.digest(Path(worker.__file__)), *templates)
    folder = cache_folder("examples")
    return {
        name: folder / name / f"{digest(shared, sources.digest(worker.source_of(name)))}.json"
        for name in examples
    }


def _recall(entry: Path, catalogs: Mapping[str, Catalog]) -> Outputs | None:
    try:
        kept = json.loads(entry.read_bytes())
        outputs = {
            language: Output(**kept[language] | {"index": Index(**kept[language]["index"])})
            for language in catalogs
        }
    except (FileNotFoundError, ValueError, KeyError):
        return None
    is_current = all(
        output.wording == worker.wording(catalogs[language], output.keys_used)
        for language, output in outputs.items()
    )
    return outputs if is_current else None


def _keep(entry: Path, outputs: Outputs) -> None:
    data = json.dumps({language: asdict(output) for language, output in outputs.items()})
    earlier = sorted(entry.parent.glob("*.json"), key=lambda file: -file.stat().st_mtime)
    replace_files(entry.parent, {entry: data.encode()}, unwanted=earlier[_VERSIONS_KEPT:])
