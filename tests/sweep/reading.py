"""What an example puts before a reader, as lines of plain text."""

import json
import re
from functools import cache

from bs4 import BeautifulSoup

from gen.draw.mathml import FIRST_SLOT, SLOT
from gen.draw.numbers import NUMERAL
from gen.draw.text import PLACEHOLDER, inflected, name_in, parse
from gen.draw.words import Words
from gen.publish.pages.page import Page
from tests.commands import ROOT


def as_read(example, output):
    lines = list(_sentences(example, output.index.values))
    for name, text in output.files.items():
        if name.endswith(".frames.json"):
            lines += (f"{name}: {line}" for line in _narration(json.loads(text)))
        elif name.endswith((".svg", ".html")):
            lines += (f"{name}: {line}" for line in _shown(text))
        elif name.endswith(".md") and text.startswith("|"):
            lines += (f"{name}: {_plain(row)}" for row in text.splitlines())
    return lines


@cache
def _prose():
    texts = (Page(path).text for path in sorted((ROOT / "docs/en").glob("*.md")))
    return [line for text in texts for line in re.split(r"\n|(?<=[.?]) (?=[A-Z$])", text)]


def _sentences(example, values):
    def fill(found):
        if name_in(found[1]) not in values:
            return "…"
        pieces = inflected(found[1], parse(values[name_in(found[1])]), Words({}))
        return "".join(piece.text for piece in pieces)

    for sentence in _prose():
        if f"@{{{example}." in sentence:
            yield _plain(PLACEHOLDER.sub(fill, sentence))


def _plain(markdown):
    inked = re.sub(r"\\(?:step|target|changed|text)\{([^{}]*)\}", r"\1", markdown)
    return re.sub(r"\$|\]\([^)]*\)", "", inked.replace(r"\cdot", "·"))


def _shown(markup):
    """Alt text, labels, a stepper's still frame, and an exercise's answers and replies."""
    soup = BeautifulSoup(markup, "html.parser")
    for svg in soup.select("svg"):
        yield from filter(None, [svg.get("aria-label")])
        yield " | ".join(text.text for text in svg.select("text:not([data-slot], .axis)"))
    for form in soup.select("form[data-key]"):
        _, answer, *wrong = json.loads(form["data-key"])
        yield f"answer {answer}"
        replies = ("".join(each.find_all(string=True)) for each in form.select("[data-mistake]"))
        yield from map("{} → {}".format, wrong, replies)


def _narration(file):
    """A run's still frame, its last frame, and the first use of each wording."""

    @cache
    def wording(template):
        return BeautifulSoup(file["templates"][template], "html.parser").get_text()

    def filled(text):
        return SLOT.sub(lambda slot: text[1 + ord(slot[0]) - FIRST_SLOT], wording(text[0]))

    said = {}
    for _, _, sentence, _, *question in file["frames"]:
        for text in (sentence, *(part for asked in question for part in (asked[0], *asked[2:]))):
            said.setdefault(text[0], text)
    yield from map(filled, said.values())
    for label, index in (("still", file["still"]), ("last", -1)):
        yield f"{label}: {' '.join(map(filled, file['frames'][index][2:4]))}"


def news(before, after):
    """The lines that differ. Narration changes with every seed, so there only wording counts."""
    known = set(map(_gist, before))
    return list({_gist(line): line for line in after if _gist(line) not in known}.values())


def _gist(line):
    text = line.partition(".frames.json: ")[2]
    if not text or text.startswith(("still: ", "last: ")):
        return line
    cells = re.sub(r"[A-Z]\d+|[↑→↓←]", "", text)
    return NUMERAL.sub(lambda found: "1" if found[0] == "1" else "", cells)
