"""What must be right in the pages before a site is built."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gen.draw.text import PLACEHOLDER
from gen.errors import Problem, ProblemsFound
from gen.publish.expansion import Expansion
from gen.publish.library import Library
from gen.publish.page import Page
from gen.publish.project import SOURCE_LANGUAGE, Project, collecting, problem


class Expanded(NamedTuple):
    """All that a page's HTML depends on, beside the theme and the configuration."""

    meta: dict[str, Any]
    text: str


def expand_pages(project: Project) -> dict[Path, Expanded]:
    """Every page of every language, or all the problems in them."""
    pages, problems = {}, list(missing_pages(project))
    for language in project.languages:
        with collecting(problems):
            library = Library(project.docs(language))
            for path in project.pages(language):
                with collecting(problems):
                    page, expansion = Page(path), Expansion(library)
                    pages[path] = Expanded(page.meta, expansion.page(page.text, page.first_line))
                    problems += front_matter_problems(page)
                    problems += (problem(path, *fault) for fault in expansion.faults)
    if problems:
        raise ProblemsFound(problems)
    return pages


def front_matter_problems(page: Page) -> Iterator[Problem]:
    for field in ("title", "description"):
        text = page.meta.get(field)
        if not isinstance(text, str):
            yield problem(page.path, 1, f"the front matter needs a {field}, as text")
        elif PLACEHOLDER.search(text) or "$" in text:
            yield problem(page.path, 1, f"the {field} is plain text; take out values and formulas")


def missing_pages(project: Project) -> Iterator[Problem]:
    for language in project.languages[1:]:
        for has, lacks in ((SOURCE_LANGUAGE, language), (language, SOURCE_LANGUAGE)):
            for path in project.pages(has):
                if not (project.docs(lacks) / path.name).is_file():
                    message = f"this page has no '{lacks}' version; write docs/{lacks}/{path.name}"
                    yield problem(path, 1, message)
