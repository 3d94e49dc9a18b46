"""Write the examples' results into docs/, and say what changed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gen.errors import InputError, Problem, ProblemsFound
from gen.publish.checks.citations import citations, unknown_claims
from gen.publish.checks.preflight import untranslated_entries
from gen.publish.examples.index import INDEX, Index, paths_of, read_note_index
from gen.publish.examples.runner import find_examples, run_examples
from gen.publish.examples.worker import Failure
from gen.publish.files import replace_files
from gen.publish.pages.catalog import Catalog
from gen.publish.pages.page import Page
from gen.publish.project import SOURCE_LANGUAGE, Project, collecting, problem
from gen.publish.watch import Watch


@dataclass
class Generation:
    """What the generated folders should hold, and what stands in the way."""

    files: dict[Path, bytes] = field(default_factory=dict)
    indexes: dict[Path, Index] = field(default_factory=lambda: defaultdict(Index))
    keys_used: set[str] = field(default_factory=set)
    failures: list[Problem] = field(default_factory=list)


def plan(project: Project, note: str | None = None, watch: Watch | None = None) -> Generation:
    """Run what needs running, but write nothing into the project."""
    generation, catalogs = Generation(), {}
    for language in project.languages:
        with collecting(generation.failures):
            catalogs[language] = Catalog(project.docs(language))
    examples: list[str] = []
    with collecting(generation.failures):
        examples = find_examples()
    chosen = [name for name in examples if note in (None, name.partition(".")[0])]
    if not generation.failures:
        left_out = {name.partition(".")[0] for name in {*examples} - {*chosen}}
        generation.failures += untranslated_entries(catalogs, left_out)
    if generation.failures:
        return generation

    results, failures = run_examples(chosen, catalogs, watch)
    for failure in failures:
        with collecting(generation.failures):
            generation.failures += _as_problems(project, failure)
    for example, outputs in results.items():
        for language, output in outputs.items():
            folder = project.generated(language) / example.partition(".")[0]
            generation.files |= {
                folder / name: text.encode() for name, text in output.files.items()
            }
            generation.indexes[folder / INDEX].absorb(output.index)
            generation.keys_used.update(output.keys_used)
    if note is None and not failures:
        for language, catalog in catalogs.items():
            made = {name for outputs in results.values() for name in outputs[language].index.claims}
            generation.failures += unknown_claims(catalog, made)
    generation.files |= {
        path: index.to_json().encode() for path, index in generation.indexes.items()
    }
    return generation


def generate(project: Project, note: str | None = None, watch: Watch | None = None) -> None:
    note = None if note is None else _package_of(project, note)
    generation = plan(project, note, watch)
    if generation.failures:
        raise ProblemsFound(generation.failures)

    earlier: dict[Path, Index] = defaultdict(Index)
    for language in project.languages:
        for path in project.generated(language).glob(f"{note or '*'}/{INDEX}"):
            with collecting([]):  # A damaged index is simply rewritten.
                earlier[path] = read_note_index(path)
    made_before = [*earlier] + [
        file
        for path, index in earlier.items()
        for name, include in index.parts.items()
        for file in paths_of(path.parent.parent, name, include)
    ]
    changes = _changes(earlier, generation)
    replace_files(project.root / "docs", generation.files, unwanted=made_before)
    print("\n".join(changes) or "The generated files are up to date.")


def _package_of(project: Project, note: str) -> str:
    """A note goes by its number, its page's name or the name of its package of examples."""
    names = {name.partition(".")[0]: name.partition(".")[0] for name in find_examples()}
    for page in map(Page, project.pages(SOURCE_LANGUAGE)):
        if package := page.meta.get("examples"):
            names |= {str(page.meta.get("note", package)): package, page.path.stem: package}
    if note not in names:
        raise InputError(f"there is no note '{note}'; choose from {', '.join(sorted(names))}")
    return names[note]


def _as_problems(project: Project, failure: Failure) -> Iterator[Problem]:
    """A false claim is a problem at its own line, and at each passage that leans on it."""
    if isinstance(failure, Problem):
        yield failure
        return
    verdict = f"the claim {failure.name} no longer holds"
    yield problem(failure.file, failure.line, "\n    ".join([f"{verdict}:", *failure.evidence]))
    for language in project.languages:
        for cited in citations(project, language):
            if cited.claim == failure.name:
                remedy = f'rewrite "{cited.passage}" and the claim, or undo the edit'
                yield problem(cited.file, cited.line, f"{verdict}; {remedy}")


def _changes(earlier: Mapping[Path, Index], generation: Generation) -> list[str]:
    """One line for each value or part that differs in some language."""
    lines: dict[tuple[str, str], str] = {}
    for path in dict.fromkeys([*generation.indexes, *earlier]):
        old, new = earlier.get(path), generation.indexes.get(path)
        if not old or not new:
            note = path.parent.name
            lines.setdefault(("note", note), f"{'written' if new else 'removed'} in full")
            continue
        for name in old.values.keys() | new.values.keys():
            before, after = (index.values.get(name, "(none)") for index in (old, new))
            if before != after:
                lines.setdefault(("value", name), f"{before} → {after}")
        for name in old.parts.keys() - new.parts.keys():
            lines["removed", name] = old.parts[name]["kind"]
        for name, include in new.parts.items():
            files = paths_of(path.parent.parent, name, include)
            if any(
                not file.is_file() or file.read_bytes() != generation.files[file] for file in files
            ):
                lines[include["kind"], name] = "changed" if name in old.parts else "new"
    return [f"  {kind} {name}: {change}" for (kind, name), change in sorted(lines.items())]
