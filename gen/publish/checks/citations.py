"""The passages, in pages and in catalogs, that lean on a claim."""

import textwrap
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from gen.errors import InputError, Problem
from gen.publish.pages.catalog import Catalog
from gen.publish.pages.generated import require
from gen.publish.pages.page import Page
from gen.publish.project import Project


class Citation(NamedTuple):
    claim: str
    file: Path
    line: int
    passage: str  # its opening words


def citations(project: Project, language: str) -> Iterator[Citation]:
    for page in map(Page, project.pages(language)):
        for claim, line, passage in page.claims():
            yield Citation(claim, page.path, line, passage)
    catalog = Catalog(project.docs(language))
    for key, claims in catalog.claims.items():
        passage = textwrap.shorten(catalog.entries[key], 60, placeholder="…")
        yield from (Citation(claim, *catalog.place(key), passage) for claim in claims)


def unknown_claims(catalog: Catalog, made: Collection[str]) -> Iterator[Problem]:
    for key, claims in catalog.claims.items():
        try:
            for claim in claims:
                require(claim, made, "claim")
        except InputError as error:
            yield catalog.problem(key, str(error))
