"""`rl-notes serve`: a preview that follows every edit, and shows the error if an edit breaks it."""

import html
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from gen.cache import PACKAGE
from gen.errors import InputError
from gen.publish import engine
from gen.publish.generate import generate
from gen.publish.page_checks import Expanded, expand_pages
from gen.publish.project import Project

_ERROR_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<title>Build failed</title>
<body style="margin:2rem;font:1rem/1.5 system-ui"><h1>The last edit broke the build</h1>
<pre style="white-space:pre-wrap">{}</pre>
<p>This page reloads when you save a fix.</p></body></html>
"""


class Preview:
    def __init__(self, project: Project, site: Path, address: str) -> None:
        self.project, self.site, self.address = project, site, address
        self._built_from: dict[Path, bytes] = {}
        self._pages: dict[Path, Expanded] = {}

    def folders(self) -> dict[Path, bool]:
        """Where the sources are, and whether to look inside subfolders. Not `generated`."""
        folders = {self.project.root: False, PACKAGE: True, self.project.docs("theme"): True}
        for docs in map(self.project.docs, self.project.languages):
            folders |= {docs: False, docs / "catalog": False}
        return folders

    def start(self) -> None:
        """Nothing is watching yet, so go again if a file was saved during the build."""
        seen = None
        while seen != (seen := self._sources()):
            self.refresh()

    def refresh(self) -> None:
        started = time.perf_counter()
        try:
            self._rebuild()
        except (InputError, OSError) as error:
            print(error, file=sys.stderr)
            pages = {*self.site.rglob("index.html"), self.site / "index.html"}
            for page in pages:
                page.write_text(_ERROR_PAGE.format(html.escape(str(error))), encoding="utf-8")
        else:
            print(f"Ready in {time.perf_counter() - started:.1f} s: {self.address}")

    def _rebuild(self) -> None:
        project, sources = self.project, self._sources()
        edited = {path for path, _ in sources.items() ^ self._built_from.items()}
        # A failure may leave anything half done, so the build after it starts from scratch.
        self._built_from = {}
        if any(path.suffix != ".md" for path in edited):
            generate(project)
        pages = expand_pages(project)
        touches_all = _navigation(pages) != _navigation(self._pages) or any(
            path.suffix == ".yml" or path.is_relative_to(project.docs("theme")) for path in edited
        )
        changed = [path for path, page in pages.items() if page != self._pages.get(path)]
        for language in project.languages:
            names = [path.name for path in changed if path.parent == project.docs(language)]
            if touches_all:
                engine.build_language(project, language, self.site, self.address)
            elif names or any(path.suffix != ".md" for path in edited):
                # With no page changed, there may still be new frames or images to copy.
                only = names or ["index.md"]
                engine.build_language(project, language, self.site, self.address, only)
        self._built_from, self._pages = sources, pages

    def _sources(self) -> dict[Path, bytes]:
        return {
            path: path.read_bytes()
            for folder, deep in self.folders().items()
            for path in folder.glob("**/[!.]*" if deep else "[!.]*")
            if path.is_file() and path.suffix != ".pyc"
        }


def _navigation(pages: dict[Path, Expanded]) -> dict[Path, object]:
    return {path: page.meta for path, page in pages.items()}


def serve(project: Project, port: int) -> None:
    if not 0 < port < 2**16:
        raise InputError(f"--port must be from 1 to {2**16 - 1}, not {port}")
    mount = urlsplit(engine.public_address()).path or "/"
    with tempfile.TemporaryDirectory() as site:
        preview = Preview(project, Path(site), f"http://{engine.HOST}:{port}{mount}")
        server = engine.live_server(Path(site), port, mount, preview.refresh)
        for folder, deep in preview.folders().items():
            server.watch(str(folder), recursive=deep)
        preview.start()
        try:
            with suppress(KeyboardInterrupt):
                server.serve()  # type: ignore[no-untyped-call]
        except OSError as error:
            raise InputError(
                f"cannot serve on port {port} ({error.strerror}); try --port"
            ) from None
        finally:
            server.shutdown()
