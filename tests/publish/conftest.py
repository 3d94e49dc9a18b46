import re
import shutil

import pytest

from tests.commands import ROOT, copy_project, set_constants, succeed
from tests.manual import sample_files

HOME = "---\ntitle: Home\ndescription: A small course.\n---\n\n[The note](demo.md#one-episode)\n"


@pytest.fixture(scope="session")
def small_original(tmp_path_factory):
    """The project with its notes replaced by the one that the manual tells an author to write."""
    root = copy_project(tmp_path_factory.mktemp("small"))
    for folder in (*root.glob("gen/notes/*/"), *root.glob("docs/*/generated")):
        shutil.rmtree(folder)
    for file in (*root.glob("docs/e?/*.md"), *root.glob("docs/e?/catalog/*.toml")):
        if file.name != "common.toml":
            file.unlink()

    set_constants(
        root / "gen/notes/house.py",
        ARRIVAL_REWARD="10.0",
        DRIVING="house(0.0, ARRIVAL_REWARD)",
        THE_DRIVE="through(DRIVING, [KITCHEN, HALLWAY, STUDY, CHARGER])",
    )
    files = sample_files(ROOT / "docs/manual/examples.md") | {"docs/en/index.md": HOME}
    for name, text in (files | {"gen/notes/demo/__init__.py": ""}).items():
        for path in (root / name, root / name.replace("docs/en", "docs/es")):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
    config = root / "mkdocs.yml"
    nav = re.sub(r"nav:\n(  - .*\n)+", "nav: [index.md, demo.md]\n", config.read_text("utf-8"))
    config.write_text(nav, encoding="utf-8")

    succeed(root, "confirm", *root.glob("docs/es/*.md"), *root.glob("docs/es/catalog/*"))
    succeed(root, "build", RL_NOTES_CACHE=str(root / ".cache"))
    return root


@pytest.fixture
def small(small_original, tmp_path, monkeypatch):
    """A copy to edit, with a cache of its own, under a path with spaces and accents."""
    root = shutil.copytree(small_original, tmp_path / "mis apuntes de educación")
    monkeypatch.setenv("RL_NOTES_CACHE", str(root / ".cache"))
    return root
