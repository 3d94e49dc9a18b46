"""Read a frames file, and judge an answer, as the player does."""

import json
import re
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import fromstring

from gen.draw.frames import Spacers
from gen.publish.pages.catalog import Catalog
from tests.commands import ROOT

GENERATED = ROOT / "docs/en/generated"


class Shown(NamedTuple):
    index: int
    line: str
    chapter: str
    sentence: str
    formula: str
    picture: dict  # each slot's text or, if it has none, its path
    earlier: dict  # the picture while the question is open
    question: str = ""
    key: tuple = ()
    replies: tuple = ()

    def verdict(self, answer):
        """It is "right", "wrong", or the reply to a known mistake."""
        tolerance, *known = self.key
        for value, verdict in zip(known, ["right", *self.replies], strict=True):
            if abs(float(answer) - value) <= tolerance + 1e-9:
                return verdict
        return "wrong"

    def __repr__(self):
        return f"frame {self.index}: {self.sentence} | {self.formula} | {self.question} {self.key}"


@cache
def _plain(html):
    def text(node):
        parts = [text(child) + (child.tail or "") for child in node]
        return (node.text or "") + ("^" if node.tag == "msup" else "").join(parts)

    plain = text(fromstring(f"<p>{html.replace('<wbr>', '')}</p>"))
    plain = plain.replace("\N{FUNCTION APPLICATION}", "")
    return re.sub("[\ue000-\ue0ff]", lambda slot: f"{{{ord(slot[0]) - 0xE000}}}", plain)


def read(source):
    file = json.loads(source)
    templates = [_plain(template) for template in file["templates"]]
    slots = [slot if kind in ("text", "d") else None for slot, kind in file["channels"]]

    def text(filled):
        written = templates[filled[0]].format(*filled[1:])
        return re.sub(r"(?<=\d)\xa0(?=\d)", "", written).replace("\xa0", " ")

    def painted(picture, changes):
        pairs = zip(changes[::2], changes[1::2], strict=True)
        return picture | {slots[i]: file["strings"][k] for i, k in pairs if slots[i]}

    frames, chapters, picture, chapter = [], dict(file["chapters"]), {}, ""
    for i, (line, changes, sentence, formula, *asking) in enumerate(file["frames"]):
        earlier, picture = picture, painted(picture, changes)
        chapter = text(chapters[i]) if i in chapters else chapter
        question = ()
        if asking:
            prompt, key, *replies = asking[0]
            question = text(prompt), key, [text(reply) for reply in replies]
            earlier = painted(earlier, asking[1]) if asking[1:] else earlier
        words = chapter, text(sentence), text(formula)
        frames.append(Shown(i, line, *words, picture, earlier, *question))
    return frames


@cache
def _catalog(language):
    return Catalog(ROOT / "docs" / language)


def written(story, language="en"):
    return story.reel.file(_catalog(language).words(), story.reel.still, Spacers())


def committed(stepper, run):
    note, name = stepper.replace("-", ".").split(".", 1)
    return read((GENERATED / note / f"{name}.{run}.frames.json").read_bytes())
