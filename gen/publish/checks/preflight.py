"""What can be refused at once, before anyone has waited for the examples."""

from collections.abc import Container, Iterator, Mapping

from gen.errors import Problem, ProblemsFound
from gen.publish.checks.page_checks import front_matter_problems, missing_pages
from gen.publish.pages.catalog import Catalog
from gen.publish.pages.page import Page
from gen.publish.pages.page_words import OPTIONAL_KEYS
from gen.publish.project import SOURCE_LANGUAGE, Project, collecting, problem
from gen.publish.site import mkdocs_api


def check_outline(project: Project) -> None:
    """Every language has a configuration that loads, and every page, with sound front matter."""
    problems = list(missing_pages(project))
    for language in project.languages:
        mkdocs_api.settings(project, language)
        for path in project.pages(language):
            with collecting(problems):
                problems += front_matter_problems(Page(path))
    if problems:
        raise ProblemsFound(problems)


def untranslated_entries(
    catalogs: Mapping[str, Catalog], notes_left_out: Container[str]
) -> Iterator[Problem]:
    source = catalogs[SOURCE_LANGUAGE]
    for language, catalog in catalogs.items():
        for key in source.entries.keys() - catalog.entries.keys():
            name = key.partition(".")[0]
            if name in notes_left_out or key.startswith(OPTIONAL_KEYS):
                continue
            if (catalog.folder / f"{name}.toml").is_file():
                yield catalog.problem(key, f"the catalog has no entry '{key}'; add it")
            else:
                remedy = f"write docs/{language}/catalog/{name}.toml"
                message = f"this catalog has no '{language}' version; {remedy}"
                yield problem(source.folder / f"{name}.toml", 1, message)
