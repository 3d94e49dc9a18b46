"""Run one example under some edits, in memory, and sort the outcome."""

import linecache
import re
import signal
import sys
import warnings
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from functools import cache
from importlib.machinery import SourceFileLoader
from typing import NamedTuple
from unittest import mock

from gen.claims import FalseClaim
from gen.publish.examples import worker
from gen.publish.pages.catalog import Catalog
from tests.commands import ROOT
from tests.sweep.parameters import with_constant
from tests.sweep.reading import as_read

MOST_CPU_SECONDS = 120
_PACKAGE = "gen.notes."
# Neither says what to change: Python's own errors, and a worked line that disagrees with its run.
_RAW = re.compile(r"^[A-Z]\w+: |^the printed arithmetic")


class Outcome(IntEnum):
    PUBLISHED = 0
    REFUSED_BY_A_CLAIM = 1
    REFUSED_AS_BAD_INPUT = 2
    FAILED = 3

    def __str__(self):
        return self.name.lower().replace("_", " ")


class Trial(NamedTuple):
    outcome: Outcome
    lines: list[str]  # what a reader would read, or what the author is told
    modules: set[str]  # of gen/notes/, that the example imported


def attempt(example, *edits):
    with (
        _own_modules(),
        _sources_with(edits),
        _givens_with(edits),
        _time_limit(),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("error", RuntimeWarning)
        result, _ = worker.run_example(example, _catalogs())
        modules = {name.removeprefix(_PACKAGE) for name in _imported()}

    if isinstance(result, dict):
        return Trial(Outcome.PUBLISHED, as_read(example, result["en"]), modules)
    if isinstance(result[0], FalseClaim):
        lines = [f"{claim.name}: {'; '.join(claim.evidence)}" for claim in result]
        return Trial(Outcome.REFUSED_BY_A_CLAIM, lines, modules)
    is_raw = any(_RAW.match(problem.message) for problem in result)
    outcome = Outcome.FAILED if is_raw else Outcome.REFUSED_AS_BAD_INPUT
    return Trial(outcome, list(map(str, result)), modules)


def published(example, *edits):
    """All that the example puts before a reader, for a test that expects no refusal."""
    trial = attempt(example, *edits)
    assert trial.outcome == Outcome.PUBLISHED, trial.lines
    return "\n".join(trial.lines)


@cache
def _catalogs():
    return {"en": Catalog(ROOT / "docs/en")}


def _imported():
    return [name for name in sys.modules if name.startswith(_PACKAGE)]


@contextmanager
def _own_modules():
    """The notes are imported afresh, and the edited ones do not outlive the trial."""
    package = sys.modules[_PACKAGE[:-1]]
    outer = {name: sys.modules.pop(name) for name in _imported()}
    with mock.patch.dict(vars(package)):
        for name in outer:
            vars(package).pop(name.removeprefix(_PACKAGE), None)
        yield
    for name in _imported():
        del sys.modules[name]
    sys.modules.update(outer)
    linecache.clearcache()


@contextmanager
def _time_limit():
    def give_up(*_):
        raise TimeoutError(f"still running after {MOST_CPU_SECONDS} s")

    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)


def _sources_with(edits):
    """Imports, and a false claim's account of itself, read the edited modules."""
    get_code = SourceFileLoader.get_code

    def edited(loader, name):
        own = [edit for edit in edits if name == _PACKAGE + edit.module and edit.name.isupper()]
        if not own:
            return get_code(loader, name)
        source = f"from gen.rl.grid import Grid; {loader.get_source(name)}"
        for edit in own:
            source = with_constant(source, edit.name, edit.value)
        linecache.cache[loader.path] = (0, None, source.splitlines(True), loader.path)
        return compile(source, loader.path, "exec")

    return mock.patch.object(SourceFileLoader, "get_code", edited)


def _givens_with(edits):
    add = worker.Sheet.exercise

    def edited(sheet, name, exercise):
        for edit in edits:
            kind, _, given = edit.name.partition(".")
            if kind == type(exercise).__name__:
                exercise = replace(exercise, **{given: eval(edit.value)})
        add(sheet, name, exercise)

    return mock.patch.object(worker.Sheet, "exercise", edited)
