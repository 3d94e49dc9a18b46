"""Run one example and put its results into every language. This is what a worker process does."""

import importlib
import sys
import time
import traceback
from collections.abc import Mapping
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from gen.cache import PACKAGE, digest
from gen.claims import FalseClaim
from gen.draw.markup import to_html, to_template
from gen.draw.text import resolve
from gen.draw.words import WordingError
from gen.errors import InputError, Problem, ProblemsFound
from gen.notes.sheet import Sheet
from gen.publish.examples.index import Include, Index
from gen.publish.pages.catalog import Catalog
from gen.publish.project import problem

NOTES = PACKAGE / "notes"
Failure = Problem | FalseClaim


@dataclass
class Output:
    """One example in one language."""

    index: Index
    files: dict[str, str]
    keys_used: list[str]
    wording: str  # a fingerprint of those catalog entries


def source_of(example: str) -> Path:
    return NOTES.joinpath(*example.split(".")).with_suffix(".py")


def wording(catalog: Catalog, keys: list[str]) -> str:
    """A key may name a table, whose lines and their order then count too."""
    words = catalog.words()
    return digest(*(repr(catalog.entries.get(key, None) or words.keys_under(key)) for key in keys))


def run_example(
    example: str, catalogs: Mapping[str, Catalog]
) -> tuple[dict[str, Output] | list[Failure], float]:
    """The outputs by language, or what went wrong; and the seconds it took."""
    started, sheet = time.perf_counter(), Sheet(example)
    problems: list[Problem] = []
    try:
        with chdir(Path.cwd()):
            _fill(sheet)
        if not sheet.false_claims:
            outputs = {language: _write_out(sheet, each) for language, each in catalogs.items()}
            return outputs, time.perf_counter() - started
    except ProblemsFound as found:
        problems = found.problems
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        problems = [locate(error, source_of(example))]
    return [*(sheet.false_claims or problems)], 0.0


def _fill(sheet: Sheet) -> None:
    # Bytecode is matched to its source by size and whole seconds, so it can miss a quick edit.
    sys.dont_write_bytecode = True
    module = importlib.import_module(f"gen.notes.{sheet.example}")
    sys.dont_write_bytecode = False
    if not hasattr(module, "run"):
        raise InputError("an example needs a function run(out); a helper's name starts with _")
    module.run(sheet)


def _write_out(sheet: Sheet, catalog: Catalog) -> Output:
    words, index = catalog.words(), Index(claims=sheet.claims)
    files: dict[str, str] = {}
    try:
        for name, content in sheet.contents.items():
            pieces = resolve(content, words)
            to_html(pieces)  # A malformed formula is the example's fault, not the page's.
            index.values[name] = to_template(pieces)
        for name, part in sheet.parts.items():
            stem = name.partition(".")[2]
            made = {stem + ending: text for ending, text in part.files(name, words).items()}
            index.parts[name] = Include(kind=part.kind, files=list(made))
            files |= made
    except WordingError as error:
        raise ProblemsFound([catalog.problem(error.key, str(error))]) from None
    keys = sorted(words.used)
    return Output(index, files, keys, wording(catalog, keys))


def locate(error: BaseException, example: Path) -> Problem:
    """Bad input is blamed on the example's line that gave it; a bug, on the line that failed."""
    if isinstance(error, SyntaxError) and error.filename:
        return problem(Path(error.filename), error.lineno or 1, f"SyntaxError: {error.msg}")
    places = [(example, 1)] + [
        (Path(frame.filename), frame.lineno or 1)
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(PACKAGE)
        and not Path(frame.filename).is_relative_to(PACKAGE / "publish")
    ]
    in_note = [place for place in places if place[0].parent == example.parent][-1]
    if isinstance(error, InputError):
        return problem(*in_note, str(error))
    if isinstance(error, SystemExit):
        return problem(*in_note, f"the example exits ({error!r}); let run(out) return instead")
    caller = problem(*in_note, "")
    origin = "" if places[-1] == in_note else f" (called from {caller.file}:{caller.line})"
    return problem(*places[-1], f"{type(error).__name__}: {error}{origin}")
