"""Many files change as one step, whatever goes wrong."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gen.errors import InputError
from gen.publish.site.build import MANIFEST, install
from tests.commands import ROOT, contents

OLD = {Path(name): b"old" for name in ("a.html", "gone/b.html", "locked/c.html")}
NEW = {Path(name): b"new" for name in ("a.html", "added/deep/d.html", "locked/c.html")}
KILLED_WHILE_WRITING = """
import os, pathlib, sys
from gen.publish.files import replace_files
pathlib.Path.replace = lambda *_: os.kill(os.getpid(), 9)
site = pathlib.Path(sys.argv[1])
replace_files(site, {site / "a.html": b"new"}, [])
"""


def test_a_file_that_cannot_be_written_leaves_the_old_site_whole(tmp_path):
    site = tmp_path / "site"
    install(OLD, site)
    # Unlike a permission, this stops root too.
    (site / "locked/c.html").unlink()
    (site / "locked/c.html").mkdir()
    before = contents(tmp_path), set(tmp_path.rglob("*"))
    with pytest.raises(InputError, match=r"cannot write .*c\.html .* nothing was changed"):
        install(NEW, site)
    assert (contents(tmp_path), set(tmp_path.rglob("*"))) == before


def test_a_killed_build_leaves_nothing_to_publish_and_the_next_one_tidies_up(tmp_path):
    site = tmp_path / "site"
    install(OLD, site)
    before = contents(site)
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, site], cwd=ROOT)
    assert killed.returncode == -signal.SIGKILL
    assert contents(site) == before
    (site / ".staging-x1y2").mkdir()  # where it goes if there is no room beside the site
    install(OLD, site)
    assert list(tmp_path.rglob(".staging*")) == []


def test_the_list_of_files_keeps_its_format(tmp_path):
    for name in ("old.html", "CNAME"):
        (tmp_path / name).touch()
    (tmp_path / MANIFEST).write_text("old.html\n")
    install({Path("es/new.html"): b""}, tmp_path)
    assert contents(tmp_path) == {
        Path(MANIFEST): b"es/new.html\n",
        Path("es/new.html"): b"",
        Path("CNAME"): b"",
    }
