"""The Python-Markdown extension that pages are written for. Its option `docs` is their folder."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from gen.errors import InputError
from gen.publish.pages.asides import Asides, PrintedCopy, outdated_notice
from gen.publish.pages.expansion import Expansion
from gen.publish.pages.generated import Generated
from gen.publish.pages.page_words import page_words
from gen.publish.pages.translations import is_outdated, stale_files
from gen.publish.project import tidied

# Part of the page syntax, so they come with this extension whatever the configuration lists.
_STOCK: dict[str, dict[str, Any]] = {
    "admonition": {},
    "def_list": {},
    "footnotes": {"USE_DEFINITION_ORDER": False},
    "sane_lists": {},
    "pymdownx.details": {},
    "pymdownx.tabbed": {"alternate_style": True},
}


class _Expand(Preprocessor):
    def __init__(self, md: Markdown, docs: Path, words: dict[str, str]) -> None:
        super().__init__(md)
        self.docs, self.words = docs, words

    def run(self, lines: list[str]) -> list[str]:
        keep, source = self.md.htmlStash.store, tidied("\n".join(lines))
        expansion = Expansion(Generated(self.docs), keep, self.words)
        text = expansion.page(source + "\n")
        if expansion.faults:
            faults = "; ".join(message for _, message in expansion.faults)
            raise InputError(f"{faults} (`rl-notes check` gives the file and line)")
        if is_outdated(source, expansion.catalogs(), stale_files(self.docs)):
            text = f"{keep(outdated_notice(self.words))}\n\n{text}"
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
        docs = Path(self.getConfig("docs"))
        words = page_words(docs)
        md.registerExtensions(list(_STOCK), _STOCK)
        # After white space is normalized, which would damage placeholders; before code fences.
        md.preprocessors.register(_Expand(md, docs, words), "rl-notes", 29)
        md.treeprocessors.register(Asides(md, words), "asides", 2)
        md.postprocessors.register(PrintedCopy(md), "printed-copy", 1)
        md.treeprocessors.register(_ScrollingTables(md), "scrolling-tables", 1)


makeExtension = NotesExtension
