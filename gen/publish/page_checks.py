"""What must be right in the pages before a site is built."""

from collections.abc import Iterator

from gen.draw.text import PLACEHOLDER
from gen.errors import Problem
from gen.publish.expansion import Expansion, Library
from gen.publish.page import Page
from gen.publish.project import SOURCE_LANGUAGE, Project, collecting, problem


def page_problems(project: Project) -> list[Problem]:
    problems = list(_missing_pages(project))
    for language in project.languages:
        with collecting(problems):
            library = Library(project.docs(language))
            for path in project.pages(language):
                with collecting(problems):
                    problems += faults_of(Page(path), library)
    return problems


def faults_of(page: Page, library: Library) -> Iterator[Problem]:
    for field in ("title", "description"):
        text = page.meta.get(field)
        if not isinstance(text, str):
            yield problem(page.path, 1, f"the front matter needs a {field}, as text")
        elif PLACEHOLDER.search(text) or "$" in text:
            yield problem(page.path, 1, f"the {field} is plain text; take out values and formulas")
    expansion = Expansion(library)
    expansion.page(page.text, page.first_line)
    yield from (problem(page.path, line, message) for line, message in expansion.faults)


def _missing_pages(project: Project) -> Iterator[Problem]:
    for language in project.languages[1:]:
        for has, lacks in ((SOURCE_LANGUAGE, language), (language, SOURCE_LANGUAGE)):
            for path in project.pages(has):
                if not (project.docs(lacks) / path.name).is_file():
                    message = f"this page has no '{lacks}' version; write docs/{lacks}/{path.name}"
                    yield problem(path, 1, message)
