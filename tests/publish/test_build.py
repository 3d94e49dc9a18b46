"""`rl-notes build` and plain MkDocs, in a small project."""

import json
import shutil
import subprocess
import sys
from unicodedata import normalize

import pytest
from bs4 import BeautifulSoup

from tests.commands import contents, edit, fail, rl_notes, succeed
from tests.pages.reader import BuiltPage
from tests.publish.examples import write_examples


def pages(site):
    return {path: data for path, data in contents(site).items() if "sitemap" not in path.name}


def test_the_manuals_example_builds(small_original, language):
    page = BuiltPage(small_original / "site", language, "demo")
    page.assert_says("α = 0.5, the st* rises to 5.")
    page.assert_table("demo.drive.after", "kitchen | 0 \n hallway | 0 \n study | 5")


def test_files_as_people_save_them_give_the_same_site(small):
    edit(small / "docs/es/demo.md", "way home", "vía")
    edit(small / "docs/es/catalog/demo.toml", "Room", "Habitación")
    succeed(small, "build")
    before = pages(small / "site")
    for file in (
        *small.glob("docs/e?/*.md"),
        *small.glob("docs/e?/catalog/*"),
        *small.glob("*.yml"),
    ):
        ending = "\r\n" if file.suffix == ".yml" else "  \r\n"
        text = ending.join(file.read_text("utf-8").splitlines())
        file.write_text(
            text if file.suffix == ".yml" else normalize("NFD", text), "utf-8-sig", newline=""
        )
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    succeed(small, "build", **ascii_only)
    assert pages(small / "site") == before
    succeed(small, "check", **ascii_only)


@pytest.mark.parametrize("name", ["demo.md", "catalog/demo.toml"])
def test_a_file_that_is_not_utf8_is_named(small, name):
    (small / "docs/es" / name).write_bytes("\n# Predicción\n".encode("cp1252"))
    assert f"docs/es/{name}:2: this is not UTF-8" in fail(small, "build")


def test_a_page_without_a_translation_stops_the_build(small):
    (small / "docs/es/demo.md").unlink()
    assert "docs/en/demo.md:1: this page has no 'es' version" in fail(small, "build")


def test_a_title_stays_text(small):
    title = 'Less <b>than</b> & "more"'
    edit(small / "docs/en/demo.md", "One drive home", title)
    edit(small / "docs/en/demo.md", "What a single episode teaches.", title)
    succeed(small, "build")
    html = BuiltPage(small / "site", "en", "demo").html
    assert html.h1.text == html.select_one("meta[name=description]")["content"] == title
    assert html.select_one(".contents [aria-current]").text.strip() == title


def test_out_keeps_what_is_not_ours(small, tmp_path):
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/draft.tex").write_text("years of work")
    assert "not an earlier build" in fail(small, "build", "--out", tmp_path / "thesis")
    assert "is a file" in fail(small, "build", "--out", tmp_path / "thesis/draft.tex")
    assert list(contents(tmp_path / "thesis").values()) == [b"years of work"]

    (small / "site/CNAME").write_text("example.org")
    (small / "docs/theme/assets/fonts/OFL.txt").rename(small / "docs/theme/assets/fonts/new.txt")
    succeed(small, "build")
    assert (small / "site/CNAME").exists()
    assert [path.name for path in small.glob("site/assets/fonts/*.txt")] == ["new.txt"]


def test_site_url_sets_every_absolute_address(small):
    assert "SITE_URL must be like" in fail(small, "build", SITE_URL="example.org/notes")
    succeed(small, "build", SITE_URL="https://example.org/notes")
    canonical = BuiltPage(small / "site", "es", "demo").html.select_one("[rel=canonical]")
    assert canonical["href"] == "https://example.org/notes/es/demo/"
    missing = BeautifulSoup((small / "site/404.html").read_text("utf-8"), "html.parser")
    homes = {p["lang"]: p.a["href"] for p in missing.select("article p[lang]")}
    assert homes == {"en": "/notes/index.html", "es": "/notes/es/index.html"}
    assert all(link["href"].startswith("/notes/") for link in missing.select("link[href]"))


def test_plain_mkdocs_runs_the_examples_and_builds_both_languages(small):
    def mkdocs():
        command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
        return subprocess.run(command, cwd=small, capture_output=True, encoding="utf-8")

    edit(small / "gen/notes/demo/drive.py", "ALPHA = 0.5", "ALPHA = 0.2")
    assert mkdocs().returncode == 0
    built = pages(small / "site")
    for language in ("en", "es"):
        BuiltPage(small / "site", language, "demo").assert_says("rises to 2.")

    edit(small / "docs/es/demo.md", r"\alpha", r"\alfa")
    result = mkdocs()
    assert result.returncode == 1
    assert "docs/es/demo.md:9: malformed" in result.stderr and "Traceback" not in result.stderr
    assert pages(small / "site") == built


def test_a_language_is_a_folder_and_a_configuration(small):
    shutil.copytree(small / "docs/en", small / "docs/pt")
    edit(small / "docs/pt/catalog/demo.toml", "'Room'", "'Cômodo'")
    config = (
        (small / "mkdocs.es.yml").read_text("utf-8").replace("/es", "/pt").replace(": es", ": pt")
    )
    (small / "mkdocs.pt.yml").write_text(config, encoding="utf-8")
    entry = (
        "  languages:\n    - {code: pt, prefix: pt/, read_in: Ler, missing: Nada., home: Início}\n"
    )
    edit(small / "mkdocs.yml", "  languages:\n", entry)
    succeed(small, "build")
    BuiltPage(small / "site", "pt", "demo").assert_says("Cômodo")
    link = BuiltPage(small / "site", "es", "demo").html.select_one(".other-language[lang=pt]")
    assert link["href"] == "../../pt/demo/"
    assert json.loads((small / "site/pt/search/search_index.json").read_bytes())["config"][
        "lang"
    ] == ["pt"]


def refusal(root, *arguments):
    """The message of a command that must stop before it runs any example."""
    write_examples(root, pending="n = 1")
    result = rl_notes(root, *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert "Traceback" not in result.stderr
    return result.stderr


def test_an_unfinished_language_is_refused_before_any_example_runs(small):
    config = (small / "mkdocs.es.yml").read_text("utf-8").replace("/es", "/pt")
    (small / "docs/pt").mkdir()
    (small / "mkdocs.pt.yml").write_text(config + "nav: [", encoding="utf-8")
    assert refusal(small, "build").startswith("error: mkdocs.pt.yml: ")
    (small / "mkdocs.pt.yml").write_text(config, encoding="utf-8")
    shutil.copy(small / "docs/en/index.md", small / "docs/pt")
    assert "docs/en/demo.md:1: this page has no 'pt' version" in refusal(small, "build")
    assert "write docs/pt/catalog/demo.toml" in refusal(small, "generate")
    shutil.copytree(small / "docs/en/catalog", small / "docs/pt/catalog")
    edit(small / "docs/pt/catalog/demo.toml", "room = 'Room'", "")
    assert "no entry 'demo.drive.room'" in refusal(small, "check")


def test_backups_are_refused_by_name(small):
    notes = small / "gen/notes"
    shutil.copytree(notes / "demo", notes / "demo.old")
    refused = ["drive.old.py", "drive copy.py", "drive (1).py"]
    for name in (*refused, "drive.py~", "_drive.old.py", ".#drive.py"):
        shutil.copy(notes / "demo/drive.py", notes / "demo" / name)
    *lines, _ = refusal(small, "build").splitlines()
    assert {line.partition(":")[0] for line in lines} == {
        "gen/notes/demo.old",
        *(f"gen/notes/demo/{name}" for name in refused),
    }
    assert all("if this is a backup, move it" in line for line in lines)
    shutil.copy(small / "mkdocs.es.yml", small / "mkdocs.es.old.yml")
    assert refusal(small, "build").startswith("mkdocs.es.old.yml:1: ")
