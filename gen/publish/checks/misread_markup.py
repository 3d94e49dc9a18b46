"""Markup that Markdown would take, but as something that its author cannot have meant."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown.util import BLOCK_LEVEL_ELEMENTS

from gen.publish.pages.asides import FOOTNOTE
from gen.publish.pages.page import INLINE, Page, masked

Faults = Iterator[tuple[int, str]]

NOT_HTML = re.compile(r"<(svg|math|script|style|pre)\b.*?</\1>", re.DOTALL)
_PAIRED_TAGS = (
    "a abbr audio b bdi bdo button caption cite code data del dfn em i ins kbd label mark picture "
    "q ruby s samp select small span strong sub sup svg time u var"
)
_SINGLE_TAGS = "br col img input link meta rp rt source track wbr"
_TAGS = {*BLOCK_LEVEL_ELEMENTS, *_PAIRED_TAGS.split(), *_SINGLE_TAGS.split()}
_OPENER = r"(?:!!!|\?\?\?\+?)"
_MISREAD = {
    r"^#(?!#)": r"the title comes from the front matter; start a section with ##, or write \#",
    r"^( *)(?:[-*+]|\d+\.) .*(?:\n\1 .+)*\n\n\1 {1,3}\S": "indent this item's rest by four spaces",
    r"<!--": "this comment is never closed; add -->",
    rf"^[ >]*{_OPENER} ?[\w-]+ +(?!inline\b)[\w-][\w -]*$": 'put the title in "quotes"',
    rf'^( *)(?:{_OPENER} ?[\w"]|===[+!]* ").*\n(?:\1 {{0,3}}|\n+\1 {{1,3}})(?![!?=]{{3}})\S': (
        "indent what belongs under this line by four spaces"
    ),
}
_MISREAD_CODE = {
    r"\A``\w[^`']*''": 'this would show as code; for quotation marks, write "…"',
    r"\A[ >]*(`{3,}|~{3,}) *(mermaid|math)\b": "this would show as code; use @figure or $$…$$",
    r"\A`#!\w+ ": "inline code has no highlighting; take out the #! and the language",
    r"(#|//) \(\d+\)!": "code annotations are not supported; use a comment",
}
_LIST_ITEM = re.compile(r"^( *)(?:[-*+]|\d+\.) +\S", re.MULTILINE)
_TABLE = re.compile(r"^[ >]*(?P<rule>\|?[-: ]+\|[-:| ]*)\n(?P<rows>(?:.*\|.*\n)*)", re.MULTILINE)


def misread_markup(page: Page) -> Faults:
    source = masked(page.text)
    for position, message in (
        *_misread(source),
        *_misread_code(page.text),
        *_overlong_rows(source),
        *_unknown_tags(source),
        *_footnotes(source),
    ):
        yield page.line_at(position), message


def _misread(source: str) -> Faults:
    spaced = source.replace("\t", " " * 4)
    starts = [0, *(found.end() for found in re.finditer("\n", source))]
    faults = [
        (found.start(), message)
        for pattern, message in _MISREAD.items()
        for found in re.finditer(pattern, spaced, re.MULTILINE)
    ]
    for above, item in pairwise(_LIST_ITEM.finditer(spaced)):
        is_same_list = not re.search(r"\n\n\S", spaced[above.end() : item.start()])
        if is_same_list and 1 < len(item[1]) - len(above[1]) < 4:
            faults.append((item.start(), "indent a list inside a list by four spaces"))
    return ((starts[spaced.count("\n", 0, position)], message) for position, message in faults)


def _misread_code(text: str) -> Faults:
    for code in INLINE.finditer(text):
        for pattern, message in _MISREAD_CODE.items():
            if found := re.search(pattern, code["literal"] or ""):
                yield code.start() + found.start(), message


def _overlong_rows(source: str) -> Faults:
    def cells(row: str) -> int:
        return len(re.split(r"(?<!\\)\|", row.strip(" >").strip("|")))

    for table in _TABLE.finditer(source):
        for row in re.finditer(".+", table["rows"]):
            if cells(row[0]) > cells(table["rule"]):
                message = r"this row has more cells than its table; for a bar in a cell, write \|"
                yield table.start("rows") + row.start(), message


def _unknown_tags(source: str) -> Faults:
    source = NOT_HTML.sub(lambda found: " " * len(found[0]), source)
    for tag in re.finditer(r"<([A-Za-z]\w*)(?: [^<>\n]*)?(?<!/)>", source):
        is_open = tag[1] in _PAIRED_TAGS.split() and f"</{tag[1]}>" not in source
        if is_open or tag[1].lower() not in _TAGS:
            yield tag.start(), f"a browser would hide <{tag[1]}> as a tag; write &lt; for the <"


def _footnotes(source: str) -> Faults:
    seen, references = set(), FOOTNOTE.sub("", source)
    for found in FOOTNOTE.finditer(source):
        if found[1] in seen:
            yield found.start(), f"the footnote {found[1]} already has its text; rename one"
        elif found[1] not in references:
            yield found.start(), f"nothing refers to the footnote {found[1]}; use it or remove it"
        seen.add(found[1])
