"""Run `rl-notes` in this project or in a scratch copy of it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.sweep.parameters import with_constant

ROOT = Path(__file__).resolve().parent.parent
# The tests' site is built for a sub-path, where a careless link would break.
SUB_PATH = "/course/notes/"
SITE_URL = f"https://example.org{SUB_PATH}"


def rl_notes(root, *arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "gen", *map(str, arguments)],
        cwd=root,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def succeed(root, *arguments, **environment):
    result = rl_notes(root, *arguments, **environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def fail(root, *arguments, **environment):
    result = rl_notes(root, *arguments, **environment)
    assert result.returncode == 1, result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


def copy_project(to):
    for folder in ("gen", "docs"):
        shutil.copytree(ROOT / folder, to / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for config in ROOT.glob("mkdocs*.yml"):
        shutil.copy(config, to)
    return to


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def set_constants(path, **values):
    """Whatever they are now, since an author may have changed them."""
    for name, value in values.items():
        path.write_text(with_constant(path.read_text("utf-8"), name, value), encoding="utf-8")


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def slugs():
    """The pages in the navigation; the home page is the empty slug."""
    names = re.findall(
        r"^  - ([\w-]+)\.md$", (ROOT / "mkdocs.yml").read_text("utf-8"), re.MULTILINE
    )
    return ["" if name == "index" else name for name in names]


def address(language, slug):
    return "".join(f"{part}/" for part in ("" if language == "en" else language, slug) if part)
