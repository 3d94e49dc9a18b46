"""Markup that Markdown left as text, or read as something that its author cannot have meant."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from markdown.util import BLOCK_LEVEL_ELEMENTS

from gen.publish.asides import FOOTNOTE
from gen.publish.page import INLINE, Page, line_of, masked
from gen.publish.rendering import Rendering

Faults = Iterator[tuple[int, str]]

_BLANK_LINE = "leave a blank line before it"
# Looked for in the rendered text, so a rule falls silent once an extension takes its markup.
_LEFT_AS_TEXT = {
    r"\[\^[^\]\n]+\]": "this footnote has no text; add a line that starts with it and a colon",
    r"\^\[": "a footnote is written [^name], with its text on a line that starts [^name]:",
    r"^ *(!!!|\?\?\?\+?) *[\w\"]": 'write !!! note "Title" or ??? note "Title" on its own line',
    r"^ *===[+!]* *[^=\s]": 'write a tab as === "Title", on its own line',
    r"^ *(///|:::)": 'these blocks are not supported; use !!! note, ??? note or === "Tab"',
    r"^ *-+8<-+": "snippets are not supported; a listing comes from @algorithm or @recap",
    r"^\[![A-Za-z]+\]": "alerts are not supported; use !!! note",
    r"^\[[ xX]\] ": "task lists are not supported; use a plain list",
    r"(?<![\w=])==[^=\s]([^=\n]*[^=\s])?==": "this is not supported; write <mark>…</mark>",
    r"(?<![\w+])\+\+[^+\s]\S*\+\+": "keys are not supported; write <kbd>…</kbd>",
    r"~~[^~\s].*~~": "this is not supported; write <del>…</del>",
    r"\^\^[^^\s].*\^\^": "this is not supported; write <ins>…</ins>",
    r"(?<=\w)(\^[^\s^]+\^|~[^\s~]+~)": "write a formula, or use <sup>…</sup> or <sub>…</sub>",
    r"\{(\+\+|--|==|~~|>>)": "editing marks are not supported",
    r"(?<![\w:]):[a-z][a-z0-9_+-]+:(?![\w:])": "icon names are not supported; type the character",
    r"^\*\[[^\]\n]+\]:": 'abbreviations are not supported; write <abbr title="…">…</abbr>',
    r"\[\[[^\W\d][^\[\]\n]*\]\]|(?<![\w\]])\[@\w": "write a link as [text](page.md#id)",
    r"(?<![\w\]])\[[^\W\d][^\[\]\n]*\]\[[^\[\]\n]*\]": "nothing defines this link's address",
    r"\] ?\([^()\n]*(\.md|://)": "write a link as [text](address), with no space or gap",
    r"\{\{.*\}\}|\{%.*%\}": "templates are not supported; a computed value is @{name}",
    r"\{:? *[#.][A-Za-z][^{}\n]*\}": "attributes go straight after a heading, a link or emphasis",
    r"(?<![\w*])\*\*(?=\S)|(?<=\S)\*\*(?![\w*])": r"this ** is not closed; close it, or write \*\*",
    r"``|^ *~~~": "this code is never closed; end it as it began, at the same indentation",
    r"(?<![\w:\\])\\[A-Za-z]+|\\[A-Za-z]+\{": "TeX works only inside $…$; use Markdown here",
    r"\\[%&]": "outside a formula, this needs no backslash",
    r"\\$": "a backslash does not break a line; write <br>",
    r"^ *\|? *:?-+:? *\|[-:| ]*$": (
        f"this is not read as a table; {_BLANK_LINE}, and give its first two rows the same columns"
    ),
    r"(?<=\n) *([-*+]|1\.) +\S": f"this is not read as a list; {_BLANK_LINE}",
    r"^ *1\) ": "number a list as 1., not 1)",
    r"^ *#{2,6} \w": "this is not read as a heading; take out its indentation",
    r"^ *@[a-z]+\b": r"a directive starts its own line, outside any quote; for the sign, write \@",
}
_INLINE_TAGS = (
    "a abbr audio b bdi bdo br button caption cite code col data del dfn em i img input ins kbd "
    "label mark picture q rp rt ruby s samp select small source span strong sub sup svg time "
    "track u var wbr"
)
_TAGS = {*BLOCK_LEVEL_ELEMENTS, *_INLINE_TAGS.split()}
_OPENER = r"(?:!!!|\?\?\?\+?)"
# Looked for in the source: these leave no trace in the text.
_MISREAD = {
    r"<!--": "this comment is never closed; add -->",
    rf"^[ >]*{_OPENER} ?[\w-]+ +(?!inline\b)[\w-][\w -]*$": 'put the title in "quotes"',
    rf'^( *)(?:{_OPENER} ?[\w"]|===[+!]* ").*\n(?:\1 {{0,3}}|\n+\1 {{1,3}})(?![!?=]{{3}})\S': (
        "indent what belongs under this line by four spaces"
    ),
}
_MISREAD_CODE = {
    r"\A[ >]*(`{3,}|~{3,}) *(mermaid|math)\b": "this would show as code; use @figure or $$…$$",
    r"\A`#!\w+ ": "inline code has no highlighting; take out the #! and the language",
    r"(#|//) \(\d+\)!": "code annotations are not supported; use a comment",
}
_LIST_ITEM = re.compile(r"^( *)(?:[-*+]|\d+\.) +\S", re.MULTILINE)
_TABLE = re.compile(r"^[ >]*(?P<rule>\|?[-: ]+\|[-:| ]*)\n(?P<rows>(?:.*\|.*\n)*)", re.MULTILINE)
_MARKDOWN_IN_HTML = re.compile(
    r"\A<[^>]*\smarkdown\b|\]\(|(?<!\w)\*+\w[^*\n]*\*|`.+`|^ *([-*]|\d+\.|#+|!!!) ", re.MULTILINE
)
_FOREIGN = re.compile(r"<(svg|math|script|style|pre)\b.*?</\1>", re.DOTALL)
_MARGIN = r"(?:[ >]*(?:[-*+:] +|\d+\. +))*?[ >]*"


def raw_markup(page: Page, rendering: Rendering) -> Faults:
    source = masked(page.text)
    for position, message in (
        *_left_as_text(source, rendering),
        *_misplaced(page.text, rendering),
        *_misread(source.replace("\t", " " * 4), source),
        *_misread_code(page.text),
        *_overlong_rows(source),
        *_html_blocks(page.text, rendering),
        *_unknown_tags(source),
        *_footnotes(source),
        *_repeated_ids(page.text, rendering),
    ):
        yield page.line_at(position), message


def _left_as_text(source: str, rendering: Rendering) -> Faults:
    prose = "\n\n".join(rendering.prose)
    for pattern, message in _LEFT_AS_TEXT.items():
        if not re.search(pattern, prose, re.MULTILINE):
            continue
        typed = re.sub(r"^\^ \*|^\^|^\(\?<=\\n\) \*", lambda _: f"^{_MARGIN}", pattern)
        for text in rendering.prose:
            if found := re.search(pattern, text, re.MULTILINE):
                yield _likeliest(source, typed, line_of(found)), message


def _likeliest(source: str, pattern: str, rendered: str) -> int:
    """Markdown keeps no positions: of the lines that fit, take the one most like the result."""
    shown = re.sub("\x02.*?\x03", "", rendered)
    places = [*re.finditer(pattern, source, re.MULTILINE)] or [*re.finditer(".+", source)]
    return max(places, key=lambda at: SequenceMatcher(None, line_of(at), shown).ratio()).start()


def _misplaced(text: str, rendering: Rendering) -> Faults:
    for holder in rendering.misplaced:
        message = (
            "a formula or a directive cannot go in alt text, a link's title or an indented block "
            "of code; take it out, or mend the indentation"
        )
        yield _likeliest(text, r"^[ >]*(?: {4}|\t).*[$@]|(!\[|\]\().*\$", holder), message


def _misread(spaced: str, source: str) -> Faults:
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


def _html_blocks(text: str, rendering: Rendering) -> Faults:
    for block in rendering.html_blocks:
        if opening := re.match(r"<(?!hr)(\w+)[^\n>\x02]*", block):
            position = _likeliest(text, re.escape(opening[0]), block.partition("\n")[0])
            if f"</{opening[1]}" not in block:
                yield position, f"this <{opening[1]}> is never closed; add </{opening[1]}>"
            elif _MARKDOWN_IN_HTML.search(_FOREIGN.sub("", block)):
                yield position, "Markdown is not read inside HTML; use one or the other"


def _unknown_tags(source: str) -> Faults:
    source = _FOREIGN.sub(lambda found: " " * len(found[0]), source)
    for tag in re.finditer(r"<([A-Za-z]\w*)(?: [^<>\n]*)?>", source):
        if tag[1].lower() not in _TAGS:
            yield tag.start(), f"a browser would hide <{tag[1]}> as a tag; write &lt; for the <"


def _footnotes(source: str) -> Faults:
    seen, references = set(), FOOTNOTE.sub("", source)
    for found in FOOTNOTE.finditer(source):
        if found[1] in seen:
            yield found.start(), f"the footnote {found[1]} already has its text; rename one"
        elif found[1] not in references:
            yield found.start(), f"nothing refers to the footnote {found[1]}; use it or remove it"
        seen.add(found[1])


def _repeated_ids(text: str, rendering: Rendering) -> Faults:
    for name, count in Counter(["top", *rendering.ids]).items():
        if count > 1:
            spelling = "[-. ]".join(map(re.escape, name.split("-")))
            typed = rf"""(?:[#{{"']|@stepper\s+){spelling}(?![\w.-])"""
            places = [found.start() for found in re.finditer(rf"(?<!\]\(){typed}", text)]
            yield max(places, default=0), f"the id '{name}' is already on this page; keep one"
