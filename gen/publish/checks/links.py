"""Every link on a page leads somewhere: to a page, a file, a section or a step of a stepper."""

import difflib
import json
import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from gen.errors import InputError, Problem
from gen.publish.checks.rendering import Trial
from gen.publish.pages.generated import Generated
from gen.publish.pages.page import Page, masked
from gen.publish.project import problem, read, visible
from gen.publish.site.mkdocs_api import Settings

_HTML_ADDRESS = re.compile(r"""<\w+\s[^<>]*?\b(?:href|src)=["']([^"']*)""")


class Links:
    """Of one language. A page that did not render is taken to have whatever a link asks of it."""

    def __init__(
        self,
        docs: Path,
        rendered: Mapping[Page, Trial],
        generated: Generated,
        settings: Settings,
    ) -> None:
        self._docs, self._generated, self._settings = docs, generated, settings
        self._rendered = {page.path.name: (page, trial) for page, trial in rendered.items()}

    def problems(self) -> Iterator[Problem]:
        for page, trial in self._rendered.values():
            source = masked(page.text)
            addresses = [(each, False) for each in dict.fromkeys(trial.addresses)]
            addresses += [(unescape(each), True) for each in _HTML_ADDRESS.findall(source)]
            for address, is_html in addresses:
                try:
                    self._follow(address, page, is_html)
                except ValueError as error:  # Ours, or an address that cannot be split.
                    message = f"the link to '{address}' is broken: {error}"
                    for position in _places(address, source):
                        yield problem(page.path, page.line_at(position), message)

    def _follow(self, address: str, page: Page, is_html: bool) -> None:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            return
        if not address or parts.path.startswith("/"):
            raise InputError("write the name of a page or a file, as in page.md#id")
        path = unquote(parts.path)
        if not path:
            name = page.path.name
        else:
            name = self._served_at(path, page) if is_html else posixpath.normpath(path)
        self._find(name)
        if parts.fragment and name in self._rendered:
            self._find_place(unquote(parts.fragment), *self._rendered[name])

    def _served_at(self, path: str, page: Page) -> str:
        """An address in HTML is left as it is, so it starts from the page's own folder."""
        if path.endswith(".md"):
            raise InputError("only a Markdown link, [text](page.md), can name a page's file")
        folder = "" if page.path.stem == "index" else page.path.stem
        name = posixpath.normpath(posixpath.join(folder, path))
        as_page = "index.md" if name == "." else f"{name}.md"
        return as_page if (self._docs / as_page).is_file() else name

    def _find(self, name: str) -> None:
        if name.startswith("..") or self._settings.is_excluded(name):
            raise InputError(f"{name} is not published with this language")
        folders = (self._docs, *self._settings.theme_folders)
        if not any((folder / name).is_file() for folder in folders):
            pages = [path.name for path in visible(self._docs, "*.md")]
            raise InputError(f"there is no docs/{self._docs.name}/{name}{_hint(name, pages)}")

    def _find_place(self, fragment: str, page: Page, trial: Trial) -> None:
        if fragment in ("top", *trial.ids):
            return
        anchor, *step = fragment.split("/")
        if anchor not in trial.ids:
            raise InputError(f"{page.path.name} has no #{anchor}{_hint(anchor, trial.ids)}")
        names = (block.argument for block in page.blocks() if block.verb == "stepper")
        steppers = {name.replace(".", "-"): name for name in names}
        if anchor not in steppers:
            raise InputError(f"#{anchor} is not a stepper, so it has no runs")
        self._find_step(steppers[anchor], step[0], "/".join(step[1:]))

    def _find_step(self, stepper: str, run: str, frame: str) -> None:
        prefix = stepper.partition(".")[2] + "."
        runs = {
            posixpath.basename(file).removeprefix(prefix).removesuffix(".frames.json"): file
            for file in self._generated.part("stepper", stepper)[".json"]
        }
        if run not in runs:
            raise InputError(f"{stepper} has no run '{run}'; choose from {', '.join(runs)}")
        last = len(json.loads(read(self._docs / runs[run]))["frames"]) - 1
        if frame and not (re.fullmatch("[0-9]+", frame) and int(frame) <= last):
            raise InputError(f"the run {run} has frames 0 to {last}, not {frame}")


def _places(address: str, source: str) -> list[int]:
    typed = rf"""(?:\]\(\s*<?|\]:\s*<?|=["']){re.escape(address)}(?=[\s)>"'])"""
    places = [found.end() for found in re.finditer(typed, source)]
    # An address with a value or an escape in it was typed only in part.
    starts = (source.find(f"]({address[:size]}") for size in range(len(address), -1, -1))
    return places or [next((start for start in starts if start >= 0), 0)]


def _hint(name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(name, known, n=1)
    return f"; did you mean {close[0]}?" if close else ""
