"""Claims, in a small project."""

from tests.commands import edit, fail, succeed

EXAMPLE = "gen/notes/demo/drive.py"
CLAIM = "demo.drive.kitchen_waits"


def cite_in_catalogs(root, citation):
    for catalog in root.glob("docs/*/catalog/demo.toml"):
        edit(catalog, "alt = '", f"alt = '{citation} ")


def test_a_false_claim_names_its_passages_and_explains_itself(small):
    cite_in_catalogs(small, f"@claim{{{CLAIM}}}")
    assert "up to date" in succeed(small, "generate")
    edit(small / EXAMPLE, "DRIVING.state_table()", "DRIVING.state_table(1)")
    # Code that leans on the claim may fail too; the claim is the cause.
    edit(small / EXAMPLE, "v[KITCHEN] == 0)", "v[KITCHEN] == 0)\n    [0][int(2 * v[KITCHEN])]")
    report = fail(small, "generate")
    verdict = f"the claim {CLAIM} no longer holds"
    assert f'docs/en/catalog/demo.toml:5: {verdict}; rewrite "The robot drives' in report
    assert f'docs/es/demo.md:13: {verdict}; rewrite "The kitchen' in report
    # 1 + 0.5 (0 + 0.9 − 1)
    assert f"{EXAMPLE}:22: {verdict}:\n    v[KITCHEN] == 0\n    v[KITCHEN] = 0.95\n" in report
    assert "IndexError" not in report


def test_a_catalog_cannot_cite_a_claim_that_nothing_makes(small):
    cite_in_catalogs(small, "@claim{demo.drive.kitchen_wait}")
    message = f"demo.toml:5: unknown claim 'demo.drive.kitchen_wait'; did you mean {CLAIM}?"
    assert message in fail(small, "build")


def test_a_citation_without_braces_is_not_published_as_text(small):
    cite_in_catalogs(small, f"@claim {CLAIM}")
    assert "demo.toml:5: 'demo.drive.alt': name the claims in braces" in fail(small, "build")


def test_a_translation_keeps_the_claims_of_its_source(small):
    edit(small / "docs/en/catalog/demo.toml", "alt = '", f"alt = '@claim{{{CLAIM}}} ")
    assert "es/catalog/demo.toml:5: give 'demo.drive.alt' the same @claim" in fail(small, "check")
