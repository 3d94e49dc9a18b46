"""`rl-notes check`: every problem in the project, at once."""

from collections.abc import Iterator
from pathlib import Path

from gen.errors import Problem, ProblemsFound
from gen.publish.checks import parity, typed_results
from gen.publish.checks.page_checks import expand_pages
from gen.publish.checks.unused import unused
from gen.publish.examples.generate import Generation, plan
from gen.publish.pages.catalog import Catalog
from gen.publish.pages.page import Page
from gen.publish.pages.translations import stale_translations
from gen.publish.project import SOURCE_LANGUAGE, Project, collecting, problem


def check(project: Project) -> None:
    generation = plan(project)
    problems = generation.failures + list(_stale_files(generation))
    with collecting(problems):
        expand_pages(project)
    for language in project.languages:
        with collecting(problems):
            catalog, source = (
                Catalog(project.docs(language)),
                Catalog(project.docs(SOURCE_LANGUAGE)),
            )
            problems += typed_results.typed_in_catalog(catalog)
            problems += parity.catalog_differences(source, catalog)
        for path in project.pages(language):
            with collecting(problems):
                problems += _prose_problems(Page(path), project.docs(SOURCE_LANGUAGE) / path.name)
    with collecting(problems):
        problems += stale_translations(project)
    # What is left over can be told only once every example has run.
    if not generation.failures:
        problems += _orphaned_files(project, generation)
        with collecting(problems):
            problems += unused(project, generation)
    if problems:
        raise ProblemsFound(problems)


def _prose_problems(page: Page, source: Path) -> Iterator[Problem]:
    yield from typed_results.typed_in_page(page)
    yield from parity.headings_without_ids(page)
    if source != page.path and source.is_file():
        yield from parity.page_differences(Page(source), page)


def _stale_files(generation: Generation) -> Iterator[Problem]:
    for path, fresh in generation.files.items():
        if generation.failures and path in generation.indexes:
            continue
        if not path.is_file():
            yield problem(path, 1, "this generated file is missing; run `rl-notes generate`")
        elif (kept := path.read_bytes()) != fresh and kept.splitlines() != fresh.splitlines():
            pairs = zip(kept.splitlines(), fresh.splitlines(), strict=False)
            line = next((i for i, (old, new) in enumerate(pairs, 1) if old != new), 1)
            yield problem(path, line, "this generated file is stale; run `rl-notes generate`")


def _orphaned_files(project: Project, generation: Generation) -> Iterator[Problem]:
    for language in project.languages:
        for path in project.generated(language).rglob("[!.]*"):
            if path.is_file() and path not in generation.files:
                remedy = "run `rl-notes generate`, and move or delete it if it stays"
                yield problem(path, 1, f"no example produces this orphaned file; {remedy}")
