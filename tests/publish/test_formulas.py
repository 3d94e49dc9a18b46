"""Formulas on a page: in quotes, beside prices, in rows, and with numbers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.publish.course import Course


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Course(tmp_path_factory.mktemp("course"))


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("> $$\n> a > b\n> $$", "blockquote .display"),
        ("> So $a >\n> b$ holds.", "blockquote p"),
        ("> So $a\n> > b$ holds.", "blockquote p"),
        ("> So\nlazily $a >\n> b$ holds.", "blockquote p"),
        ("> > $$\n> > a > b\n> > $$", "blockquote blockquote"),
        ("- > $$\n  > a > b\n  > $$", "li blockquote"),
        ("> - $$\n>   a > b\n>   $$", "blockquote li"),
        ("!!! note\n    > $$\n    > a > b\n    > $$", ".admonition blockquote"),
        ("> \\begin{equation*}\n> a > b\n> \\end{equation*}", "blockquote .display"),
        ("$$\na\n> b\n$$", "p .display"),
        ("$$\na > % a comment\nb\n$$", "p .display"),
    ],
)
def test_a_margin_is_not_part_of_a_formula(course, text, place):
    assert course.rendered(text).select_one(f"{place} math").text == "a>b"


PRICES = ["$5-$10", "$5–$10", "$5/$10", "5$-10$", "5$/10$", "US$5 or AU$7", "$5k-$10k", "($5)-($6)"]


@pytest.mark.parametrize(
    "text",
    [*PRICES, "$.50-$.75", "$5 or 6$", "$5 (in US$)", "$@{demo.a.half}-$@{demo.a.half}", "$$5-$$9"],
)
def test_prices_are_never_maths(course, text):
    course.assert_refuses(f"It costs {text} today.", r"write \$ for a dollar sign")


@pytest.mark.parametrize(
    "text", ["$5-10$", r"4$\times$4", "10$^3$", r"$\pm$5", "$2 x y$", "$0, 1, 2,$", "$1$-step"]
)
def test_numbers_beside_maths_are_not_prices(course, text):
    assert course.rendered(text).math


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("$5 or $6", "like prices"), (r"$a \\ b$", "displayed"), (r"$\color{gray} x$", "both themes")],
)
def test_a_catalog_is_held_to_the_same_rules(tmp_path, entry, cause):
    course = Course(tmp_path)
    course.write("docs/en/catalog/demo.toml", f"[a]\nroom = '{entry}'\n")
    (found,) = course.problems()
    assert found.startswith("docs/en/catalog/demo.toml:2: ") and cause in found


def cells(html):
    return [[cell.text for cell in row("mtd") if cell.text] for row in html("mtr")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$a = b \\ c = d$$", [["a=b"], ["c=d"]]),
        (r"$$a &= b \\[2ex] &= d \\$$", [["a", "=b"], ["=d"]]),
        (r"\begin{align*} a &= b \\[2ex] c &= d \end{align*}", [["a", "=b"], ["c", "=d"]]),
        (
            "\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}",
            [["a", "=b", "(1)"], ["c", "=d", "(2)"]],
        ),
        (r"$\sum_{\substack{a \\ b}}$", [["a"], ["b"]]),
        (r"\begin{gather} a \label{ecuación} \end{gather}", [["a", "(1)"]]),
        (r"\begin{multline} a \\ b \end{multline}", [["a"], ["b", "(1)"]]),
        (r"$$\begin{split} a &= b \\ &= c \end{split}$$", [["a", "=b"], ["=c"]]),
        (r"$$\begin{cases} 1 & \text{if $x > 0$} \end{cases}$$", [["1", "if\xa0x>0"]]),
    ],
)
def test_rows(course, text, expected):
    assert cells(course.rendered(text)) == expected


def test_equations_are_numbered_through_the_page(course):
    html = course.rendered(
        r"""See~\eqref{eq:last}, $\eqref{b}$, \ref{a} and \eqref{star}.

$$\begin{equation} a \label{a} \end{equation}$$

$$x$$

\begin{align} b \label{b} \\ c \nonumber \\ d \tag{A} \label{star} \\ e \end{align}

$$f \overset{\eqref{a}}{=} g \label{eq:last}$$"""
    )
    assert html.p.text == "See\xa0(4), (2), 1 and (A)."
    targets = [html.find(id=link["href"][1:]).text for link in html.p("a")]
    assert targets == ["f=(1)g(4)", "(2)", "a(1)", "(A)"]
    assert cells(html) == [["b", "(2)"], ["c"], ["d", "(A)"], ["e", "(3)"]]


@given(st.lists(st.lists(st.booleans(), min_size=1, max_size=3), max_size=4))
def test_numbers_run_on_without_a_gap(course, groups):
    rows = [[r"x" if numbered else r"x \notag" for numbered in group] for group in groups]
    text = "\n\n".join(r"\begin{gather}" + r"\\".join(each) + r"\end{gather}" for each in rows)
    numbers = [each.text for each in course.rendered(f"Text.\n\n{text}")("mtext")]
    assert numbers == [f"({i + 1})" for i in range(sum(map(sum, groups)))]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("$$x \\label{bellman}$$\nSee \\eqref{belman}.", "did you mean bellman?", 2),
        (r"See \eqref{two.md#x}.", "cannot reach another", 1),
        ("$$x \\label{a}$$\n$$y \\label{a}$$", "already on this page", 2),
        (r"\begin{equation*} x \label{a} \end{equation*}", "no number", 1),
        (r"$$x \label{a} \\ y \label{b}$$", "use gather", 1),
        ("\\begin{align}\na\n\nb\n\\end{align}", r"needs its \end", 1),
        (r"\begin{itemize} a \end{itemize}", "Unknown environment", 1),
        (r"$\begin{equation} x \end{equation}$", "displayed formula", 1),
        (r"$a \\ b$", "only in a displayed formula", 1),
        (r"$${a \\ b}$$", "cannot break inside", 1),
        ("$2 @{demo.a.half}$", "run into", 1),
        ("$x = {demo.a.half}$", "@{demo.a.half}", 1),
        ("$`x`$", "backticks", 1),
        ("$50%$", r"write \%", 1),
        ("$$\np = 50% x\n$$", r"write \%", 1),
        ("> $$\n> a\n>\n> b\n> $$", "no partner", 1),
    ],
)
def test_a_mistake_is_refused(course, text, cause, line):
    course.assert_refuses(text, cause, line)
