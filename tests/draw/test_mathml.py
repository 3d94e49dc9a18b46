"""What a browser is given to draw."""

import pytest
from fontTools.ttLib import TTFont

from gen.draw import mathml
from gen.errors import InputError
from tests.commands import ROOT


def stretching(font):
    file = TTFont(ROOT / f"docs/theme/assets/fonts/{font}.woff2")
    variants = file["MATH"].table.MathVariants
    glyphs = {*variants.VertGlyphCoverage.glyphs, *variants.HorizGlyphCoverage.glyphs}
    return {chr(code) for code, glyph in file.getBestCmap().items() if glyph in glyphs}


@pytest.mark.parametrize(
    ("command", "notation"),
    [("cancel", "updiagonalstrike"), ("boxed", "box"), ("underline", "bottom")],
)
def test_an_enclosure_is_left_to_the_style_sheet(command, notation):
    expected = f'<mrow data-notation="{notation}"><mi>x</mi></mrow></math>'
    assert mathml.to_html(rf"\{command}{{x}}").endswith(expected)
    assert f'"{notation}"]' in (ROOT / "docs/theme/assets/styles/prose.css").read_text("utf-8")


def test_each_operator_is_set_in_a_font_that_can_stretch_it():
    tex = r"""\underbrace{a} \overbrace{a} \overline{a} \widehat{a} \overleftrightarrow{a} \int \sum
    \bigcup \left\langle \left\lfloor \left\| \left( a \right] \right\| \right\rceil \right)"""
    fonts = {False: stretching("maths"), True: stretching("maths-rare")}
    operators = list(mathml.to_tree(tex, display=True).iter("mo"))
    assert len(operators) == 16
    assert [mo.text for mo in operators if mo.text not in fonts["data-rare" in mo.attrib]] == []


def test_only_a_rare_symbol_asks_for_the_large_font():
    tokens = mathml.to_tree(r"h \beta \phi \mathbb{E} \mathbb{R} \max 1 \le \sim").iter()
    assert [each.text for each in tokens if "data-rare" in each.attrib] == ["ϕ", "ℝ", "∼"]


def test_latexs_colours_become_inks():
    assert '<mi class="target">x</mi>' in mathml.to_html(r"\textcolor{red}{x}")


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\color{yellow} x", "both themes"),
        (r"\eqref{a}", "only a page"),
        (r"\angl{n}", "not draw"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tex, cause):
    with pytest.raises(InputError, match=cause):
        mathml.to_html(tex)


@pytest.mark.parametrize("tex", [r"\cancel{x}", r"\sqrt{x}", r"\underbrace{x}", r"\vec{x}"])
def test_a_label_in_a_figure_refuses_what_it_would_drop(tex):
    with pytest.raises(InputError, match="a label in a figure cannot draw"):
        mathml.to_label_tree(tex)


@pytest.mark.parametrize(
    ("tex", "cuts"),
    [
        (r"\max(0.9 \cdot 0.810, 0.9 \cdot 0.810, 0.9 \cdot 0.000, 0.9 \cdot 0.000) = 0.729", 4),
        (r"\left(0.9 \cdot 0.810, 0.9 \cdot 0.810, 0.9 \cdot 0.000, 0.9 \cdot 0.000\right)", 0),
        ("Q(S, A) = R + 0.9 Q(S', A') - 0.12345678 Q(S, A)", 3),
    ],
)
def test_a_line_breaks_at_commas_only_where_nothing_else_will_do(tex, cuts):
    assert mathml.to_html(tex).count("<wbr>") == cuts
