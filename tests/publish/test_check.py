"""`rl-notes check` and `confirm`, in a small project."""

import re

from tests.commands import edit, fail, succeed


def test_a_clean_project_passes(small):
    assert succeed(small, "check") == "No problems found.\n"


def test_every_problem_is_reported_at_once(small):
    docs = small / "docs"
    edit(docs / "en/generated/demo/drive.after.md", "| 5 |", "| 7 |")
    (docs / "es/generated/demo/old.svg").write_text("")
    edit(docs / "en/demo.md", "nothing yet.", "0.25, not @{=6.2} or `1.5`, of $x$.")
    edit(docs / "es/demo.md", "{#one-episode}", "{#un-episodio}")
    edit(docs / "es/demo.md", "@{demo.drive.study}", "0,5")
    edit(docs / "es/catalog/demo.toml", "move =", "spare = 'x'\nmove =")
    (docs / "en/extra.md").write_text("---\ntitle: A\ndescription: B\n---\n\n## No id\n")
    report = fail(small, "check").splitlines()
    expected = [
        "docs/en/demo.md:9: the value @{demo.drive.study} is not in docs/es/demo.md",
        "docs/en/demo.md:14: 0.25 is typed; use a computed @{value}, or write @{=0.25}",
        "docs/en/demo.md:14: the formula $x$ is not in docs/es/demo.md",
        "docs/en/demo.md:14: the value @{=6.2} is not in docs/es/demo.md",
        "docs/en/extra.md:1: this page has no 'es' version",
        "docs/en/extra.md:6: end this heading with an id",
        "docs/en/generated/demo/drive.after.md:5: this generated file is stale; run",
        "docs/es/catalog/demo.toml:4: 'demo.drive.spare' is not in the source catalog",
        "docs/es/demo.md:1: docs/en/demo.md has changed since it was confirmed",
        "docs/es/demo.md:7: found heading #un-episodio where the source has heading #one-episode",
        "docs/es/demo.md:9: 0,5 is typed",
        "docs/es/generated/demo/old.svg:1: no example produces this orphaned file",
        "docs/es/index.md:6: the link to 'demo.md#one-episode' is broken",
        "13 problems found.",
    ]
    assert len(report) == len(expected), report
    assert [line[: len(start)] for line, start in zip(report, expected, strict=True)] == expected


def test_a_translation_must_include_the_same_parts(small):
    edit(small / "docs/es/demo.md", "@table demo.drive.after", "")
    assert "where the source has @table demo.drive.after" in fail(small, "check")


def test_confirming_clears_a_stale_translation(small):
    edit(small / "docs/en/catalog/demo.toml", "[drive]", "# Reworded\n[drive]")
    assert "run `rl-notes confirm docs/es/catalog/demo.toml`" in fail(small, "check")
    assert "not a translated page" in fail(small, "confirm", "docs/en/catalog/demo.toml")
    succeed(small, "confirm", "docs/es/catalog/demo.toml")
    succeed(small, "check")


def test_typed_cell_names_and_unused_values_are_found(small):
    edit(small / "gen/notes/demo/drive.py", "alpha=ALPHA,", "alpha=ALPHA, spare=1,")
    succeed(small, "generate")
    for docs in (small / "docs/en", small / "docs/es"):
        edit(
            docs / "demo.md", "nothing yet.", r"in B2, $\text{C3}$, not @{=A1}, `D4`, $Q_1$ or MP3."
        )
        edit(docs / "catalog/demo.toml", "'drive'", "'to F12'")
    report = fail(small, "check")
    assert re.findall(r"docs/en/(\S+): (\w+) is typed", report) == [
        ("catalog/demo.toml:4", "F12"),
        ("demo.md:14", "B2"),
        ("demo.md:14", "C3"),
    ]
    assert "gen/notes/demo/drive.py:19: no page has '@{demo.drive.spare}'" in report
