"""`rl-notes generate`, in a small project."""

import os
import signal
import threading
from pathlib import Path

import pytest

from gen.publish.files import replace_files
from tests.commands import contents, edit, fail, succeed

EXAMPLE = "gen/notes/demo/drive.py"


def test_it_says_what_changed_and_reruns_nothing_needlessly(small):
    assert succeed(small, "generate") == "The generated files are up to date.\n"
    edit(small / EXAMPLE, "ALPHA = 0.5", "ALPHA = 0.2")
    assert succeed(small, "generate", "demo").splitlines()[-3:] == [
        "  table demo.drive.after: changed",
        "  value demo.drive.alpha: 0.5 → 0.2",
        "  value demo.drive.study: 5 → 2",
    ]
    edit(small / "docs/es/catalog/demo.toml", "'drive'", "'avanzar'")
    assert succeed(small, "generate").splitlines()[-1] == "  figure demo.drive.house: changed"


def test_it_removes_what_nothing_produces_and_nothing_else(small):
    folder = small / "docs/en/generated/demo"
    (folder / "sketch.svg").write_text("mine")
    edit(small / EXAMPLE, 'out.add("house"', 'out.add("plan"')
    assert "removed demo.drive.house" in succeed(small, "generate")
    names = {"index.json", "drive.after.md", "drive.plan.svg", "sketch.svg"}
    assert {path.name for path in folder.iterdir()} == names


def test_an_edit_to_a_helper_reaches_compiled_code(small):
    edit(small / EXAMPLE, "td0(v,", "td0.compiled(v,")
    assert "up to date" in succeed(small, "generate")
    # In another file than td0, and with the same size and time, as after a very quick save.
    helper = small / "gen/rl/mdp.py"
    saved = helper.stat()
    edit(helper, "table[s] = 0.0", "table[s] = 2.0")
    os.utime(helper, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert "demo.drive.study: 5 → 5.9" in succeed(small, "generate")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (EXAMPLE, "ALPHA = 0.5", "ALPHA = 1.5", f"{EXAMPLE}:18: α (alpha) must be in (0, 1]"),
        (EXAMPLE, "ALPHA = 0.5", "ALPHA = ", f"{EXAMPLE}:11: SyntaxError"),
        (EXAMPLE, "study=v[STUDY]", "study=v[STUDIO]", f"{EXAMPLE}:19: NameError"),
        (EXAMPLE, "study=v[STUDY]", "study=float('nan')", "cannot go on a page"),
        (
            EXAMPLE,
            "DRIVING.state_table()",
            "DRIVING.state_table(1)",
            'docs/es/demo.md:13: the claim demo.drive.kitchen_waits no longer holds; rewrite "T',
        ),
        ("docs/es/catalog/demo.toml", "'Room'", "'Room", "demo.toml:2: this is not valid TOML"),
        ("docs/es/catalog/demo.toml", "room = 'Room'", "", "no entry 'demo.drive.room'"),
        (
            "docs/es/catalog/demo.toml",
            "'Room'",
            r'"$\tau$"',
            "demo.toml:2: 'demo.drive.room': keep",
        ),
        (
            "docs/es/catalog/demo.toml",
            "$V$",
            r"$\Vee$",
            "demo.toml:3: 'demo.drive.value': malformed",
        ),
        ("docs/es/catalog/demo.toml", "'drive'", "'@{who}'", "demo.toml:4: @{who} is not given"),
        ("docs/en/demo.md", "drive.study", "drive.stud", "docs/en/demo.md:9: unknown value"),
        ("docs/en/demo.md", "title: One", "title: One: a", "demo.md:2: the front matter"),
        ("docs/es/index.md", "#one-episode", "#nowhere", "#nowhere"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_last_output_whole(small, file, old, new, message):
    edit(small / file, old, new)
    before = contents(small / "docs"), contents(small / "site")
    assert message in fail(small, "build")
    assert (contents(small / "docs"), contents(small / "site")) == before


def test_an_unknown_note_is_refused(small):
    assert "there is no note '12'; choose from demo" in fail(small, "generate", "12")


@pytest.mark.parametrize(("during", "left"), [("write_bytes", b"old"), ("replace", b"new")])
def test_an_interruption_leaves_all_or_nothing(tmp_path, monkeypatch, during, left):
    paths = [tmp_path / name for name in "abc"]
    replace_files(tmp_path, dict.fromkeys(paths, b"old"), [])
    original = getattr(Path, during)

    def interrupted(path, argument):
        if path.name == "1":
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return original(path, argument)

    monkeypatch.setattr(Path, during, interrupted)
    with pytest.raises(KeyboardInterrupt):
        replace_files(tmp_path, dict.fromkeys(paths, b"new"), [])
    assert list(contents(tmp_path).values()) == [left] * 3
