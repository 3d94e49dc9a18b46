"""What holds across pages: links, note numbers, and translations that have fallen behind."""

import re

import pytest

from gen.publish.checks.preflight import untranslated_entries
from gen.publish.pages.catalog import Catalog
from gen.publish.pages.translations import report_stale
from tests.commands import edit
from tests.pages.reader import BuiltPage
from tests.publish.course import Course, note


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def bilingual(tmp_path):
    return Course(tmp_path, ("en", "es"))


def test_links_reach_a_stepper_a_run_and_a_step(course):
    places = ["second", "demo-a-run", "demo-a-run/e-0.1", "demo-a-run/e-0.1/2", "top"]
    links = " ".join(f"[a](two.md#{place})" for place in places)
    course.write("docs/en/one.md", note(1, f'{links} <a href="../two/#second">b</a>'))
    found = BuiltPage(course.build(), "en", "one").article.select("p a")
    assert [link["href"] for link in found] == [f"../two/#{each}" for each in (*places, "second")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[a](tow.md)", "did you mean two.md?"),
        ("[a](two)", "did you mean two.md?"),
        ("[a](/two/)", "page.md#id"),
        ("[a]()", "page.md#id"),
        ("[a](../es/two.md)", "not published"),
        ("[a](catalog/demo.toml)", "not published"),
        ("![a](robot.png)", "no docs/en/robot.png"),
        ("[a](#second)", "one.md has no #second"),
        ("[a](two.md#secnod)", "did you mean second?"),
        ("[a](two.md#second/e-0.1)", "not a stepper"),
        ("[a](two.md#demo-a-run/e-0.2/0)", "choose from e-0.1"),
        ("[a](two.md#demo-a-run/e-0.1/3)", "frames 0 to 2, not 3"),
        ("[a](two.md#demo-a-run/e-0.1/-1)", "frames 0 to 2, not -1"),
        ("[a](two.md#demo-a-run/e-0.1/@{demo.a.half})", "not 0.5"),
        ("[a]: gone.md\n\n[text][a]", "no docs/en/gone.md"),
        ('<a href="two.md">a</a>', "only a Markdown link"),
    ],
)
def test_a_bad_link_is_blamed_on_its_line(course, text, cause):
    course.assert_refuses(text, cause)


def test_a_new_note_is_listed_and_counted(course):
    course.write("docs/en/three.md", note(3, "Text."))
    assert course.problems() == [
        "docs/en/index.md:7: this list lacks note 3; add three.md here",
        "mkdocs.yml:4: nav lacks note 3; add three.md here",
    ]
    edit(course.root / "docs/en/index.md", "(two.md)", "(two.md)\n3. [Three](three.md)")
    edit(course.root / "mkdocs.yml", "two.md", "two.md\n  - Third: three.md")
    edit(course.root / "mkdocs.yml", "extra:", "extra:\n  note_count: 2")
    assert "Note 3 of 3" in BuiltPage(course.build(), "en", "three").article.text


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ((1, 1), ["one.md:4: two.md is note 1 too", "two.md:4: one.md is note 1 too"]),
        ((1, 3), ["two.md:4: this is note 3, but no page is note 2"]),
        (
            (2, 1),
            ["index.md:7: two.md is note 1; move it", "mkdocs.yml:4: two.md is note 1; move it"],
        ),
    ],
)
def test_note_numbers_run_in_order(course, numbers, expected):
    for name, number in zip(("one", "two"), numbers, strict=True):
        course.write(f"docs/en/{name}.md", note(number, "Text."))
    assert all(part in found for part, found in zip(expected, course.problems(), strict=True))


def notices(course):
    site = course.build()
    pages = [(language, slug) for language in ("en", "es") for slug in ("", "one", "two")]
    found = {page: BuiltPage(site, *page).article.select_one(".outdated") for page in pages}
    return {page: notice for page, notice in found.items() if notice}


def test_a_stale_page_says_so_until_it_is_confirmed(bilingual, capsys):
    edit(bilingual.root / "docs/en/one.md", "It is", "It was")
    capsys.readouterr()
    report_stale(bilingual.project)
    (line,) = capsys.readouterr().out.splitlines()
    assert "out of date" in line and "docs/es/one.md" in line
    ((page, notice),) = notices(bilingual).items()
    assert page == ("es", "one") and "traducción" in notice.text
    assert notice.a["href"] == "../../one/"
    bilingual.confirm()
    assert notices(bilingual) == {}


@pytest.mark.parametrize("catalog", ["demo", "common"])
def test_a_stale_catalog_marks_the_pages_that_show_its_words(bilingual, catalog):
    edit(
        bilingual.root / f"docs/en/catalog/{catalog}.toml",
        "\n[" if catalog == "common" else "[",
        "\n#\n[",
    )
    assert list(notices(bilingual)) == [("es", "two")]


def test_the_added_words_are_in_the_pages_language_or_else_the_sources(bilingual):
    def words():
        html = bilingual.rendered("A[^1]\n\n[^1]: B\n\n!!! warning\n    C", "es")
        return html.select_one(".admonition-title").text, html.select_one(".back")["title"]

    assert words() == ("Advertencia", "Volver al texto")
    catalog = bilingual.root / "docs/es/catalog/common.toml"
    older = re.sub(r"(footnote_back|warning) = .*", "", catalog.read_text("utf-8"))
    catalog.write_text(older, encoding="utf-8")
    assert words() == ("Warning", "Back to the text")
    catalogs = {each: Catalog(bilingual.project.docs(each)) for each in ("en", "es")}
    assert list(untranslated_entries(catalogs, ())) == []
