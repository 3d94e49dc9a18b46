"""Turn a page's directives, values and formulas into ordinary Markdown and finished HTML."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gen.draw import markup, mathml
from gen.draw.text import CONSTANT, PLACEHOLDER, Content, Piece, common, maths, parse, resolve
from gen.draw.words import Words
from gen.errors import InputError
from gen.publish.catalog import Catalog
from gen.publish.page import INLINE, Block, blocks
from gen.publish.project import read
from gen.publish.results import paths_of, read_index

_STRAYS = {
    "$": r"this $ has no partner; close the formula with no space just inside its dollar signs, "
    r"or write \$ for a dollar sign",
    "@{": "this @{ is never closed; add the }",
    "\\[": r"write a displayed formula as $$…$$, not \[…\] (for a bracket, write &#91;)",
    "\\(": r"write a formula as $…$, not \(…\)",
}
INCLUDES = ("table", "figure", "stepper", "algorithm", "recap", "exercise")
_UNSEARCHED = 'data-search-exclude=""'
_EXERCISE_PARTS = ("right", "wrong", "solution", "end")


class Library:
    """What the pages of one language can draw on."""

    def __init__(self, docs: Path) -> None:
        self.generated = docs / "generated"
        self.index = read_index(self.generated)
        self.words = Words(Catalog(docs).entries)


class Expansion:
    """`keep` takes HTML that Markdown must not touch, and returns a placeholder for it."""

    def __init__(self, library: Library, keep: Callable[[str], str] = str) -> None:
        self.library, self.keep = library, keep
        self.faults: list[tuple[int, str]] = []
        self._counts: Counter[str] = Counter()
        self._solutions: list[str] = []

    def page(self, text: str, first_line: int = 1) -> str:
        chunks = self._blocks(blocks(text, first_line))
        if self._solutions:
            heading = f'<p class="heading">{self._say("solutions")}</p>'
            opening = f'<section class="printed-solutions" {_UNSEARCHED}>{heading}'
            chunks += [self.keep(opening), *self._solutions, self.keep("</section>")]
        return "\n\n".join(chunks)

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.faults.append((line, str(error)))

    def _say(self, key: str, **fills: Content) -> str:
        return markup.to_html(resolve(common(f"page.{key}", **fills), self.library.words))

    def _numbered(self, kind: str) -> str:
        self._counts[kind] += 1
        return self._say(kind, number=self._counts[kind])

    # Running text

    def _inline(self, text: str, line: int) -> str:
        def replacement(found: re.Match[str]) -> str:
            with self._at(line + text.count("\n", 0, found.start())):
                return self._token(found)
            return ""

        return INLINE.sub(replacement, text)

    def _token(self, found: re.Match[str]) -> str:
        if found["stray"]:
            raise InputError(_STRAYS[found["stray"]])
        if found["escaped"]:
            return markup.escape_markdown(found["escaped"][1])
        if found["display"]:
            return self.keep(mathml.to_html(self._filled(found["display"]), display=True))
        if found["tex"]:
            tex = self._filled(found["tex"])
            return self.keep(mathml.to_html(tex, before=found["before"], after=found["after"]))
        if found["value"] is None:
            return found[0]
        if constant := CONSTANT.fullmatch(found[0]):
            return constant[1]
        return "".join(
            self.keep(mathml.to_html(text)) if is_maths else markup.escape_markdown(text)
            for is_maths, text in markup.stretches(self._value(found["value"]))
        )

    def _value(self, name: str) -> tuple[Piece, ...]:
        _look_up(name, self.library.index.values, "value")
        return parse(self.library.index.values[name])

    def _filled(self, tex: str) -> str:
        fills: dict[str, Content] = {
            name: tuple(Piece(p.text, True, not p.is_maths) for p in self._value(name))
            for name in PLACEHOLDER.findall(CONSTANT.sub("", tex))
        }
        if "@{" in PLACEHOLDER.sub("", tex):
            raise InputError(_STRAYS["@{"])
        return markup.to_tex(resolve(maths(tex, **fills), self.library.words))

    # Directives

    def _blocks(self, remaining: Iterable[Block]) -> list[str]:
        chunks: list[str] = []
        remaining = iter(remaining)
        for block in remaining:
            with self._at(block.line):
                if block.verb == "exercise":
                    chunks += self._exercise(block, remaining)
                else:
                    chunks += self._directive(block, self._inline(block.body, block.body_line))
        return chunks

    def _directive(self, block: Block, body: str) -> list[str]:
        keep = self.keep
        match block.verb:
            case "":
                return [body]
            case "claim":
                for name in block.argument.split() or [""]:
                    _look_up(name, self.library.index.claims, "claim")
                return [body]
            case "recap":
                code = self._include(block)[".md"] if block.argument else []
                opening, middle = keep('<div class="recap"><div>'), keep("</div><div>")
                return [opening, body, middle, *code, keep("</div></div>")]
            case "algorithm":
                files = self._include(block)
                box = f'<div class="box" {_named(block)} {_UNSEARCHED}>{files[".html"][0]}'
                fold = f"<details {_UNSEARCHED}><summary>{self._say('listing')}</summary>"
                return [keep(box + fold), *files[".md"], keep("</details></div>"), body]
            case "table" | "figure" | "stepper":
                return self._figure(block, body)
            case verb if verb in _EXERCISE_PARTS:
                raise InputError(f"@{verb} belongs inside an @exercise")
        known = ", ".join(f"@{verb}" for verb in (*INCLUDES, "claim"))
        raise InputError(rf"there is no directive @{block.verb}; use {known}, or write \@")

    def _include(self, block: Block) -> dict[str, list[str]]:
        """The contents of a part's files, by suffix. For a download, its address."""
        parts = self.library.index.parts
        _look_up(block.argument, parts, block.verb)
        include = parts[block.argument]
        if include["kind"] != block.verb:
            raise InputError(f"{block.argument} is included with @{include['kind']}")
        files: dict[str, list[str]] = {".md": [], ".svg": [], ".html": [], ".csv": [], ".json": []}
        for path in paths_of(self.library.generated, block.argument, include):
            if not path.is_file():
                raise InputError(f"{path.name} is missing; run `rl-notes generate`")
            is_download = path.suffix in (".csv", ".json")
            address = path.relative_to(self.library.generated.parent).as_posix()
            files[path.suffix].append(address if is_download else read(path).strip())
        return files

    def _figure(self, block: Block, caption: str) -> list[str]:
        files = self._include(block)
        chunks = [self.keep(f'<figure class="of-{block.verb}" {_named(block)} {_UNSEARCHED}>')]
        chunks += [self._inline(table, block.line) for table in files[".md"]]
        chunks += map(self.keep, files[".html"])
        if panels := "".join(files[".svg"]):
            chunks.append(self.keep(f'<div class="panels">{panels}</div>'))
        if block.verb != "table":
            caption = f"{self.keep('<b>' + self._numbered('figure') + '</b>')} {caption}"
        for address in files[".csv"]:
            caption += f" [{self.keep(self._say('data'))}]({address}){{.data download}}"
        if caption:
            chunks += [self.keep("<figcaption>"), caption, self.keep("</figcaption>")]
        return [*chunks, self.keep("</figure>")]

    def _exercise(self, opening: Block, remaining: Iterator[Block]) -> list[str]:
        inside = [opening._replace(line=opening.body_line, verb="")]
        for block in remaining:
            if block.verb in ("end", "exercise"):
                break
            inside.append(block)
        verbs = [each.verb for each in inside]
        if block.verb != "end" or verbs.count("solution") != 1:
            raise InputError("an @exercise needs one @solution and then @end")
        cut = verbs.index("solution")
        choices = [each for each in inside[:cut] if each.verb in ("right", "wrong")]
        if verbs.count("right") + bool(opening.argument) != 1 or (choices and opening.argument):
            raise InputError("an @exercise needs the name of an answer, or choices with one @right")

        title = self.keep(f'<p class="box-title">{self._numbered("exercise")}</p>')
        question = self._blocks(each for each in inside[:cut] if each not in choices)
        form = self._choices(choices) if choices else self._include(opening)[".html"][0]
        first = inside[cut]
        solution = self._blocks([Block(first.body_line, "", "", first.body), *inside[cut + 1 :]])
        self._solutions += [title, *solution]
        fold = f"<details {_UNSEARCHED}><summary>{self._say('solution')}</summary>"
        return [
            self.keep(f'<div class="exercise" {_named(opening)}>'),
            title,
            *question,
            *(form if isinstance(form, list) else [self.keep(form)]),
            self.keep(fold),
            *solution,
            self.keep("</details></div>"),
            self._inline(block.body, block.body_line),
        ]

    def _choices(self, choices: list[Block]) -> list[str]:
        chunks = [self.keep(f'<form class="choices" {_UNSEARCHED}>')]
        for choice in choices:
            radio = self.keep(
                f'<label><input type="radio" name="choice" value="{choice.verb}"><span>'
            )
            label = (
                radio + self._inline(choice.argument, choice.line) + self.keep("</span></label>")
            )
            verdict = markup.to_html(resolve(common(f"answer.{choice.verb}"), self.library.words))
            reply = (
                f"{self.keep(f'<b>{verdict}</b>')} {self._inline(choice.body, choice.body_line)}"
            )
            chunks += [label, self.keep('<div class="reply">'), reply, self.keep("</div>")]
        return [*chunks, self.keep('<p class="verdict" role="status"></p></form>')]


def _named(block: Block) -> str:
    return f'data-name="{block.argument}"'


def _look_up(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        close = difflib.get_close_matches(name, known, n=1)
        remedy = f"did you mean {close[0]}?" if close else "an example must produce it"
        raise InputError(f"unknown {what} '{name}'; {remedy}")
