"""The notes are numbered 1, 2, 3…, and the navigation and the home page list them in that order."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import yaml

from gen.errors import Problem
from gen.publish.pages.page import Page, masked
from gen.publish.project import SOURCE_LANGUAGE, Project, problem, read

_LINK = r"\]\((?:\./)?([^)#\s]+\.md)"
_LISTED_LINK = re.compile(rf"^ *(?:(\d+\.)|[-*+|]) .*?{_LINK}", re.MULTILINE)

Entries = list[tuple[str, int]]  # The name of a page, and the line that lists it.


def course_problems(project: Project, language: str, pages: Sequence[Page]) -> Iterator[Problem]:
    notes = sorted((page for page in pages if "note" in page.meta), key=_number)
    if misnumbered := list(_misnumbered(notes)):
        yield from misnumbered
        return
    numbers = {note.path.name: _number(note) for note in notes}
    for config in (project.config(language), project.config(SOURCE_LANGUAGE)):
        if entries := _navigation(config):
            yield from _unlisted(config, "nav", entries, numbers)
            yield from _out_of_order(config, entries, numbers)
            break
    for home in (page for page in pages if page.path.name == "index.md"):
        links = [link for link in _LISTED_LINK.finditer(masked(home.text)) if link[2] in numbers]
        if entries := [(link[2], home.line_at(link.start())) for link in links]:
            # A note that the home page presents apart from its list is not forgotten.
            beside = re.findall(_LINK, masked(home.text)) if not all(x[1] for x in links) else []
            wanted = {name: numbers[name] for name in numbers if name not in beside}
            yield from _unlisted(home.path, "this list", entries, wanted)
            if all(link[1] for link in links):
                yield from _out_of_order(home.path, entries, numbers)


def _number(note: Page) -> int:
    return int(note.meta["note"])


def _misnumbered(notes: Sequence[Page]) -> Iterator[Problem]:
    for before, note in zip([None, *notes], notes, strict=False):
        expected, line = _number(before) + 1 if before else 1, note.front_matter.lines["note"]
        if before and _number(note) == _number(before):
            for page, other in ((before, note), (note, before)):
                message = f"{other.path.name} is note {_number(note)} too; renumber one of them"
                yield problem(page.path, page.front_matter.lines["note"], message)
        elif _number(note) != expected:
            message = f"this is note {_number(note)}, but no page is note {expected}; close the gap"
            yield problem(note.path, line, message)


def _navigation(config: Path) -> Entries:
    root = yaml.compose(read(config), yaml.SafeLoader)
    settings = root.value if root else []
    return [entry for key, node in settings if key.value == "nav" for entry in _leaves(node)]


def _leaves(node: yaml.Node) -> Entries:
    if isinstance(node, yaml.ScalarNode):
        return [(node.value, node.start_mark.line + 1)]
    children = [v for _, v in node.value] if isinstance(node, yaml.MappingNode) else node.value
    return [leaf for child in children for leaf in _leaves(child)]


def _unlisted(file: Path, what: str, entries: Entries, notes: dict[str, int]) -> Iterator[Problem]:
    lines = dict(entries)
    line = entries[0][1]
    for name, number in notes.items():
        line = lines.get(name, line)
        if name not in lines:
            yield problem(file, line, f"{what} lacks note {number}; add {name} here")


def _out_of_order(file: Path, entries: Entries, notes: dict[str, int]) -> Iterator[Problem]:
    listed = [(notes[name], name, line) for name, line in entries if name in notes]
    for (above, _, _), (number, name, line) in pairwise(listed):
        if number < above:
            yield problem(file, line, f"{name} is note {number}; move it above note {above}")
