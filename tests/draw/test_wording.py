"""Words agree with the numbers that fill them."""

import pytest

from gen.draw.markup import to_plain
from gen.draw.text import Listed, phrases, resolve
from gen.draw.words import WordingError, Words


def said(entry, language="en", **fills):
    return to_plain(
        resolve(phrases("note")("entry", **fills), Words({"note.entry": entry}, language))
    )


@pytest.mark.parametrize(
    ("count", "text"),
    [(1, "one move"), (1.0, "one move"), (0, "0 moves"), (2, "2 moves"), ("1.00", "1.00 moves")],
)
def test_a_count_picks_its_form(count, text):
    assert said("@{n: one move | # moves}", n=count) == text


@pytest.mark.parametrize(("count", "text"), [(1, "1 ruch"), (3, "3 ruchy"), (5, "5 ruchów")])
def test_a_language_may_have_more_forms(count, text):
    assert said("@{n: # ruch | # ruchy | # ruchów | # ruchu}", "pl", n=count) == text


def test_two_forms_serve_a_language_that_has_a_third_for_millions():
    assert said("@{n: un paso | # pasos}", "es", n=10**6) == "1\xa0000\xa0000 pasos"


@pytest.mark.parametrize(
    ("entry", "fill", "cause"),
    [
        ("@{n: moves}", 2, "give two plural forms"),
        ("@{n: move | moves}", "A1", "need a number"),
        ("$@{n: a | b}$", 2, "outside a formula"),
    ],
)
def test_misused_forms_are_blamed_on_their_entry(entry, fill, cause):
    with pytest.raises(WordingError, match=cause) as refusal:
        said(entry, n=fill)
    assert refusal.value.key == "note.entry"


@pytest.mark.parametrize(
    ("language", "items", "text"),
    [("en", [1], "1"), ("en", [1, -2], "1 and −2"), ("es", [1, 2, "a & b"], "1, 2 y a & b")],
)
def test_a_list_has_its_conjunction(language, items, text):
    assert said("@{all}", language, all=Listed(items)) == text
