"""Folds, tabs, footnotes and rare maths, on a page of their own."""

import pytest

from tests.browser.hosting import hosted
from tests.browser.test_every_page import violations
from tests.publish.course import Course, note

TEXT = r"""See[^a] equation \eqref{far}.

!!! warning
    Mind $\overrightarrow{a + b + c}$ and $\underbrace{a + b + c}$.

??? tip
    Folded.

=== "The first, with a long label"
    Shown.

=== "The second, with a long label"
    $$x \label{far}$$

Term
:   Its meaning.

[^a]: A footnote.
"""


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("asides"), ("en", "es"))
    for language in ("en", "es"):
        course.write(f"docs/{language}/one.md", note(1, TEXT))
    course.write("docs/en/two.md", note(2, r"Only $\alpha \le \sum_a x$."))
    with hosted(course.build()) as url:
        yield url


@pytest.mark.parametrize(("path", "theme"), [("one/", "light"), ("es/one/", "dark")])
def test_asides_fit_a_phone_and_pass_axe(visit, path, theme):
    page = visit(path, width=360, color_scheme=theme)
    page.wait_for_selector(".tabbed-labels.overflows")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page) == []


def test_the_keyboard_opens_a_fold_and_changes_tab(visit):
    page = visit("one/")
    page.focus("summary")
    for key in ("Enter", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert page.get_by_text("Folded.").is_visible()
    assert page.is_visible("#far") and not page.get_by_text("Shown.").is_visible()


def test_a_link_reveals_its_tab_and_print_shows_everything(visit):
    page = visit("one/")
    page.click("p > a[href$='#far']")
    page.wait_for_selector("#far")
    page.emulate_media(media="print")
    assert page.get_by_text("Folded.").is_visible() and page.get_by_text("Shown.").is_visible()


def test_the_large_font_is_fetched_only_where_it_is_needed(visit):
    loaded = """document.fonts.ready.then((fonts) =>
        [...fonts].some((font) => font.family === "RareMaths" && font.status !== "unloaded"))"""
    assert [visit(path).evaluate(loaded) for path in ("one/", "two/")] == [True, False]
