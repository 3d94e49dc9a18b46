"""What must be right in the pages before a site is built."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gen.cache import Sources, cache_folder, digest
from gen.draw.text import PLACEHOLDER
from gen.errors import Problem, ProblemsFound
from gen.publish import store
from gen.publish.checks.course import course_problems
from gen.publish.checks.links import Links
from gen.publish.checks.misread_markup import misread_markup
from gen.publish.checks.raw_markup import raw_markup
from gen.publish.checks.rendering import Rendering, Trial
from gen.publish.pages.asides import outdated_notice
from gen.publish.pages.expansion import Expansion
from gen.publish.pages.front_matter import TEXT_FIELDS
from gen.publish.pages.generated import Generated
from gen.publish.pages.page import Page
from gen.publish.pages.page_words import page_words
from gen.publish.pages.translations import is_outdated, stale_files
from gen.publish.project import SOURCE_LANGUAGE, Project, collecting, problem, read
from gen.publish.site import mkdocs_api

# Taken at import, so that it describes the code in memory even if a file is edited later.
_RULES = digest(
    Sources().digest(Path(__file__)), store.versions("markdown", "math-core", "pymdown-extensions")
)


class Expanded(NamedTuple):
    """All that a page's HTML depends on, beside the theme and the configuration."""

    meta: dict[str, Any]
    text: str
    words: dict[str, str]


def expand_pages(project: Project) -> dict[Path, Expanded]:
    """Every page of every language, or all the problems in them."""
    pages: dict[Path, Expanded] = {}
    problems = list(missing_pages(project))
    for language in project.languages:
        with collecting(problems):
            pages |= _expand_language(project, language, problems)
    if problems:
        raise ProblemsFound(problems)
    return pages


def _expand_language(
    project: Project, language: str, problems: list[Problem]
) -> dict[Path, Expanded]:
    docs, settings = project.docs(language), mkdocs_api.settings(project, language)
    generated, words, stale = Generated(docs), page_words(docs), stale_files(docs)
    configs = [read(project.config(each)) for each in (SOURCE_LANGUAGE, language)]
    pages, expanded, rendered = [], {}, {}
    for path in project.pages(language):
        with collecting(problems):
            pages.append(page := Page(path))
            expansion = Expansion(generated, words=words)
            text = expansion.page(page.text, page.first_line)
            problems += front_matter_problems(page)
            problems += (problem(path, *fault) for fault in expansion.faults)
            if is_outdated(page.text, expansion.catalogs(), stale):
                text = outdated_notice(words) + text
            expanded[path] = Expanded(page.meta, text, words)
            if not expansion.faults:
                trial = _trial(page, digest(_RULES, page.source, text, *configs), settings)
                rendered[page] = trial
                problems += (problem(path, *fault) for fault in trial.faults)
    problems += Links(docs, rendered, generated, settings).problems()
    # A note with no readable front matter would look like a gap in the numbers.
    if sum(bool(page.meta) for page in pages) == len(project.pages(language)):
        problems += course_problems(project, language, pages)
    return expanded


def _trial(page: Page, fingerprint: str, settings: mkdocs_api.Settings) -> Trial:
    entry = cache_folder("trials") / page.path.parent.name / page.path.name / f"{fingerprint}.json"
    if kept := store.recall(entry):
        return Trial(*kept)
    rendering = Rendering(settings.markdown(), page.text)
    faults = [*misread_markup(page), *raw_markup(page, rendering)]
    store.keep(entry, trial := Trial(rendering.ids, rendering.addresses, faults))
    return trial


def front_matter_problems(page: Page) -> Iterator[Problem]:
    for field in TEXT_FIELDS:
        text, line = page.meta.get(field), page.front_matter.lines.get(field, 1)
        if not text:
            where = "" if page.meta else "; it starts on line 1, between two lines of ---"
            yield problem(page.path, line, f"the front matter needs a {field}, as text{where}")
        elif PLACEHOLDER.search(text) or "$" in text:
            message = f"the {field} is plain text; take out values and formulas"
            yield problem(page.path, line, message)


def missing_pages(project: Project) -> Iterator[Problem]:
    for language in project.languages[1:]:
        for has, lacks in ((SOURCE_LANGUAGE, language), (language, SOURCE_LANGUAGE)):
            for path in project.pages(has):
                if not (project.docs(lacks) / path.name).is_file():
                    message = f"this page has no '{lacks}' version; write docs/{lacks}/{path.name}"
                    yield problem(path, 1, message)
