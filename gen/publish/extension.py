"""The Python-Markdown extension that pages are written for. Its option `docs` is their folder."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from gen.errors import InputError
from gen.publish.expansion import Expansion
from gen.publish.library import Library
from gen.publish.project import tidied


class _Expand(Preprocessor):
    def __init__(self, md: Markdown, docs: Path) -> None:
        super().__init__(md)
        self.docs = docs

    def run(self, lines: list[str]) -> list[str]:
        expansion = Expansion(Library(self.docs), self.md.htmlStash.store)
        text = expansion.page(tidied("\n".join(lines)) + "\n")
        if expansion.faults:
            faults = "; ".join(message for _, message in expansion.faults)
            raise InputError(f"{faults} (`rl-notes check` gives the file and line)")
        return text.split("\n")


class _ScrollingTables(Treeprocessor):
    """The theme wraps a plain table with a script, which shifts the page; this wraps it first."""

    def run(self, root: Element) -> None:
        for wrapper in list(root.iter("table")):
            rows = list(wrapper)
            wrapper.clear()
            wrapper.tag, wrapper.attrib = "div", {"class": "scrolls"}
            SubElement(wrapper, "table", {"class": "ruled"}).extend(rows)


class NotesExtension(Extension):
    def __init__(self, **options: Any) -> None:
        self.config = {"docs": ["docs/en", "the folder of one language's pages"]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        # After white space is normalized, which would damage placeholders; before code fences.
        md.preprocessors.register(_Expand(md, Path(self.getConfig("docs"))), "rl-notes", 29)
        md.treeprocessors.register(_ScrollingTables(md), "scrolling-tables", 1)


makeExtension = NotesExtension
