"""What release 0.1.0 wrote, byte for byte, still opens."""

from pathlib import Path

from gen.publish.pages.translations import stale_files
from gen.publish.site.build import files_in, install

PAGE = "---\ntitle: Café\ndescription: One line.\n---\n\nHello.\n"
CONFIRMED = '{\n "index.md": "e3c734429ce6a226ecc155d6"\n}\n'


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def test_a_confirmed_translation_stays_confirmed_until_its_source_changes(tmp_path):
    write(tmp_path, {"en/index.md": PAGE, "es/index.md": "Hola.", "es/confirmed.json": CONFIRMED})
    assert stale_files(tmp_path / "es") == []
    write(tmp_path, {"en/index.md": PAGE + "Again.\n"})
    assert stale_files(tmp_path / "es") == [tmp_path / "es/index.md"]


def test_an_earlier_site_is_replaced_and_the_files_beside_it_are_kept(tmp_path):
    site = {"index.html": "old", "es/index.html": "old", "CNAME": "example.org"}
    write(tmp_path, site | {".rl-notes-build": "index.html\nes/index.html\n"})
    install({Path("index.html"): b"new"}, tmp_path)
    assert files_in(tmp_path) == {
        Path(".rl-notes-build"): b"index.html\n",
        Path("CNAME"): b"example.org",
        Path("index.html"): b"new",
    }
