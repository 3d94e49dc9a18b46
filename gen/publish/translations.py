"""Which version of each source file a translation was last confirmed against."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from gen.cache import digest
from gen.errors import InputError, Problem, ProblemsFound
from gen.publish.files import replace_files
from gen.publish.project import SOURCE_LANGUAGE, Project, problem, read

RECORD = "confirmed.json"


def _sources(project: Project) -> dict[str, str]:
    """The fingerprint of each source page and catalog, by its path within the language."""
    files = project.pages(SOURCE_LANGUAGE) + project.catalogs(SOURCE_LANGUAGE)
    docs = project.docs(SOURCE_LANGUAGE)
    return {file.relative_to(docs).as_posix(): digest(read(file)) for file in files}


def _confirmed(record: Path) -> dict[str, str]:
    try:
        return dict(json.loads(read(record))) if record.exists() else {}
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON ({error.msg}); mend it or restore it from git"
        raise ProblemsFound([problem(record, error.lineno, message)]) from None


def stale_translations(project: Project) -> Iterator[Problem]:
    sources = _sources(project)
    for docs in map(project.docs, project.languages[1:]):
        confirmed = _confirmed(docs / RECORD)
        for name, fingerprint in sources.items():
            if (docs / name).is_file() and confirmed.get(name) != fingerprint:
                state = "has changed since it was" if name in confirmed else "has never been"
                yield problem(
                    docs / name,
                    1,
                    f"docs/{SOURCE_LANGUAGE}/{name} {state} confirmed as translated; bring this "
                    f"file up to date, then run `rl-notes confirm docs/{docs.name}/{name}`",
                )


def confirm(project: Project, files: Sequence[Path]) -> None:
    sources = _sources(project)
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
