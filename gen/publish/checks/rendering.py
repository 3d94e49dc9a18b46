"""A trial rendering of a page, to see what Markdown really makes of it."""

import re
from html import unescape
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AMP_SUBSTITUTE, HTML_PLACEHOLDER_RE

_ID = re.compile(r"""<[a-z][^<>]*?\sid=["']?([^"'\s<>]+)|<a\s[^<>]*?name=["']([^"']+)""")
_ADDRESSES = {"a": "href", "img": "src"}
_ESCAPE = re.compile("\x02(\\d+)\x03")


class Trial(NamedTuple):
    """What is worth keeping of a rendering."""

    ids: list[str]
    addresses: list[str]
    faults: list[tuple[int, str]]  # each with its line


class _StashCount(Preprocessor):
    count = 0

    def run(self, lines: list[str]) -> list[str]:
        self.count = self.md.htmlStash.html_counter
        return lines


class Rendering(Treeprocessor):
    def __init__(self, md: Markdown, text: str) -> None:
        super().__init__(md)
        self.prose: list[str] = []  # What no extension took, with escapes still hidden.
        self.misplaced: list[str] = []  # Code or an attribute that a formula or a figure fell into.
        self.addresses: list[str] = []
        # Curling quotes is a third of the work, and would disguise what is left as text.
        md.treeprocessors.deregister("smarty", strict=False)
        # After links, footnotes and attributes; before escapes are undone.
        md.treeprocessors.register(self, "trial", 3)
        before, after = _StashCount(md), _StashCount(md)  # On either side of the reader of HTML.
        md.preprocessors.register(before, "before-html", 21)
        md.preprocessors.register(after, "after-html", 19)
        self.ids = [unescape(id or name) for id, name in _ID.findall(md.convert(text))]
        typed_html = md.htmlStash.rawHtmlBlocks[before.count : after.count]
        self.html_blocks = [block for block in typed_html if isinstance(block, str)]
        indented_code = map(str, md.htmlStash.rawHtmlBlocks[after.count :])
        self.misplaced += (re.sub("<.*?>", "", c) for c in indented_code if self._holds_html(c))

    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.tag != "code":
                # A child stands as one character, so that only a real line start looks like one.
                texts = [element.text or "", *(child.tail or "" for child in element)]
                self.prose.append("·".join(texts))
            self.misplaced += filter(self._holds_html, map(str, element.attrib.values()))
            is_generated = element.get("class", "").startswith("footnote-")
            if element.tag in _ADDRESSES and not is_generated:
                address = element.get(_ADDRESSES[element.tag], "").replace(AMP_SUBSTITUTE, "&")
                self.addresses.append(unescape(_ESCAPE.sub(lambda c: chr(int(c[1])), address)))

    def _holds_html(self, text: str) -> bool:
        kept = self.md.htmlStash.rawHtmlBlocks
        return any("<" in str(kept[int(i)]) for i in HTML_PLACEHOLDER_RE.findall(text))
