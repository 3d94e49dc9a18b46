"""The glossary and the notation page, in each language."""

import re
import unicodedata
from collections import Counter
from functools import cache

import pytest

from tests.pages.reader import BuiltPage

built = cache(BuiltPage)

SPANISH_TERMS = {
    "reinforcement-learning": ["aprendizaje reforzado", "aprendizaje por refuerzo"],
    "estimate": ["estimación"],
    "target": ["objetivo"],
    "return": ["retorno"],
    "reward": ["recompensa"],
    "step-size": ["tamaño de paso", "tasa de aprendizaje"],
    "td-learning": ["aprendizaje por diferencias temporales"],
    "td-error": ["TD error", "error TD"],
    "batch-updating": ["actualización por lotes"],
    "certainty-equivalence": ["equivalencia de certeza"],
    "maximum-likelihood": ["máxima verosimilitud"],
    "gpi": ["iteración de políticas generalizada"],
    "action-value": ["valor de acción"],
    "state-action-pair": ["par estado–acción"],
    "target-policy": ["política objetivo"],
    "behavior-policy": ["política de comportamiento"],
    "importance-sampling": ["muestreo por importancia"],
    "grid": ["grilla", "rejilla", "cuadrícula"],
    "cell": ["celda"],
    "goal": ["meta"],
    "edge": ["borde"],
    "heat-map": ["mapa de calor"],
    "greedy": ["greedy", "codicioso", "voraz"],
    "on-policy": ["on-policy"],
    "off-policy": ["off-policy"],
    "bootstrapping": ["bootstrapping"],
    "expected-sarsa": ["Expected Sarsa"],
    "next-and-back": ["Siguiente", "Atrás"],
}
# Greek letters are filed under their names, and ñ comes after every n.
FILED_AS = str.maketrans({"α": "alpha", "ε": "epsilon", "λ": "lambda", "ñ": "nzz"})


@cache
def entries(site, language):
    """By id: the term, its definition, and the line with its translation and its link."""
    terms = built(site, language, "glossary").article.select("h3")
    assert terms
    return {term["id"]: (term, *term.find_next_siblings("p", limit=2)) for term in terms}


def symbol_rows(site, language):
    rows = built(site, language, "notation").article.select("tbody tr")
    assert rows
    return [row.select("td") for row in rows]


def names(site, language, entry, *, of):
    """What an entry calls its term in the language `of`, with the variants."""
    term, definition, footer = entries(site, language)[entry]
    found = [term, *definition.select("em")] if of == language else footer.select(f"[lang={of}]")
    return [name.text.lower() for name in found]


def filed(term):
    letters = unicodedata.normalize("NFD", term.lower().translate(FILED_AS))
    return re.findall(r"[\w+]+", "".join(c for c in letters if not unicodedata.combining(c)))


def destination(site, language, link):
    """The number of the note that a link opens, and of its section; 0 is the note's opening."""
    slug, anchor = re.fullmatch(r"\.\./([\w-]+)/(?:#([\w-]+))?", link["href"]).groups()
    note = built(site, language, slug).article
    number = int(re.search(r"\d+", note.select_one(".breadcrumb").text)[0])
    if not anchor:
        return number, 0
    heading = note.find(["h2", "h3"], id=anchor)
    assert heading, link["href"]
    section = heading if heading.name == "h2" else heading.find_previous("h2")
    return number, int(section.text.partition(".")[0])


def test_every_glossary_entry_links_to_the_section_that_it_names(site, language):
    for entry, (_, _, footer) in entries(site, language).items():
        note, section = destination(site, language, footer.a)
        named = [int(number) for number in re.findall(r"\d+", footer.a.text)]
        assert named == ([note, section] if section else [note]), entry


def test_the_glossary_is_in_alphabetical_order(site, language):
    terms = [term.text for term, _, _ in entries(site, language).values()]
    assert terms == sorted(terms, key=filed)


def test_both_glossaries_have_the_same_ids_and_links(site):
    english, spanish = (
        {entry: footer.a["href"] for entry, (_, _, footer) in entries(site, language).items()}
        for language in ("en", "es")
    )
    assert english == spanish


@pytest.mark.parametrize(("own", "other"), [("en", "es"), ("es", "en")])
def test_each_glossary_gives_the_names_that_the_other_uses(site, own, other):
    for entry in entries(site, own):
        assert names(site, own, entry, of=other) == names(site, other, entry, of=other)


def test_the_glossary_has_the_spanish_terms_and_their_variants(site, language):
    assert "apunte" in built(site, language, "glossary").article.select_one(".lead + p").text
    for entry, terms in SPANISH_TERMS.items():
        listed = ", ".join(names(site, language, entry, of="es"))
        assert [term for term in terms if term.lower() not in listed] == []


def test_every_notation_row_links_to_a_section_of_a_note(site, language):
    for symbol, meaning in symbol_rows(site, language):
        _, section = destination(site, language, meaning.a)
        assert section, symbol.text


def test_both_notation_pages_have_the_same_links(site):
    english, spanish = (
        [meaning.a["href"] for _, meaning in symbol_rows(site, language)]
        for language in ("en", "es")
    )
    assert english == spanish


def test_the_notation_gives_each_meaning_of_a_reused_letter(site, language):
    table = built(site, language, "notation").article.find(id="reused").find_next("tbody")
    meanings = Counter(row.td.mi.text for row in table.select("tr"))
    assert [letter for letter in "nτbmdθ" if meanings[letter] < 2] == []


def test_the_notation_names_only_code_that_the_linked_summary_shows(site, language):
    for symbol, meaning in symbol_rows(site, language):
        for code in symbol.select("code"):
            note = built(site, language, meaning.a["href"].split("/")[1]).article
            shown = " ".join(snippet.text for snippet in note.select(".recap code"))
            assert code.text.partition("[")[0] in re.findall(r"\w+", shown)
