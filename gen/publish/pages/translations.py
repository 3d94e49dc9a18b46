"""Which version of each source file a translation was last confirmed against."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from gen.cache import digest
from gen.errors import InputError, Problem, ProblemsFound
from gen.publish.files import replace_files
from gen.publish.pages.page import Page
from gen.publish.project import SOURCE_LANGUAGE, Project, problem, read, visible

RECORD = "confirmed.json"
T = TypeVar("T")
_MOST_KEPT = 2000
_NAMED = 4  # files, in the build's one line


def _once_per_edit(work: Callable[[Path], T]) -> Callable[[Path], T]:
    """Every page asks about every file, so the answers are kept while its bytes are the same."""
    kept = lru_cache(_MOST_KEPT)(lambda file, _: work(file))
    return lambda file: kept(file, file.read_bytes())


@_once_per_edit
def _fingerprint(file: Path) -> str:
    return digest(read(file))


@_once_per_edit
def _words(page: Path) -> list[str]:
    return Page(page).text.split()


def _sources(docs: Path) -> dict[str, str]:
    """The fingerprint of each source page and catalog, by its path within the language."""
    files = visible(docs, "*.md") + visible(docs / "catalog", "*.toml")
    return {file.relative_to(docs).as_posix(): _fingerprint(file) for file in files}


def _confirmed(record: Path) -> dict[str, str]:
    try:
        return dict(json.loads(read(record))) if record.exists() else {}
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON ({error.msg}); mend it or restore it from git"
        raise ProblemsFound([problem(record, error.lineno, message)]) from None


def stale_files(docs: Path) -> list[Path]:
    """The pages and catalogs of one language that may no longer say what their sources say."""
    if docs.name == SOURCE_LANGUAGE:
        return []
    confirmed = _confirmed(docs / RECORD)
    return [
        docs / name
        for name, fingerprint in _sources(docs.parent / SOURCE_LANGUAGE).items()
        if (docs / name).is_file() and confirmed.get(name) != fingerprint
    ]


def is_outdated(text: str, catalogs: Collection[str], stale: Collection[Path]) -> bool:
    """Whether a page or one of its catalogs is stale. Markdown is given no name, only the text."""
    words = text.split()
    return any(
        _words(file) == words if file.suffix == ".md" else file.stem in catalogs for file in stale
    )


def stale_translations(project: Project) -> Iterator[Problem]:
    for docs in map(project.docs, project.languages):
        for file in stale_files(docs):
            name = file.relative_to(docs).as_posix()
            was_confirmed = name in _confirmed(docs / RECORD)
            state = "has changed since it was" if was_confirmed else "has never been"
            yield problem(
                file,
                1,
                f"docs/{SOURCE_LANGUAGE}/{name} {state} confirmed as translated; bring this "
                f"file up to date, then run `rl-notes confirm docs/{docs.name}/{name}`",
            )


def report_stale(project: Project) -> None:
    files = [file for docs in map(project.docs, project.languages) for file in stale_files(docs)]
    if files:
        names = [file.relative_to(project.root).as_posix() for file in files]
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        print(
            f"Translations out of date, and marked so on the site: {', '.join(names[:_NAMED])}"
            f"{more}. Update them, then run `rl-notes confirm`."
        )


def confirm(project: Project, files: Sequence[Path]) -> None:
    sources = _sources(project.docs(SOURCE_LANGUAGE))
    translations = {
        project.docs(language) / name: (project.docs(language) / RECORD, name)
        for language in project.languages[1:]
        for name in sources
    }
    records: dict[Path, dict[str, str]] = {}
    for file in files:
        if file.resolve() not in translations or not file.is_file():
            raise InputError(
                f"{file} is not a translated page or catalog, such as docs/es/index.md"
            )
        record, name = translations[file.resolve()]
        records.setdefault(record, _confirmed(record))[name] = sources[name]

    def current(entries: dict[str, str]) -> bytes:
        kept = {name: entries[name] for name in sorted(entries) if name in sources}
        return (json.dumps(kept, indent=1) + "\n").encode()

    replace_files(
        project.root / "docs", {path: current(each) for path, each in records.items()}, []
    )
    print("\n".join(f"Confirmed {file}" for file in files))
