"""`rl-notes serve`, in a small project."""

from tests.commands import edit, fail
from tests.serving import serving, wait_for


def test_it_follows_every_edit_and_recovers_from_a_broken_one(small):
    with serving(small) as (url, port):
        wait_for(f"{url}es/demo/", "rises to 5.")
        for file, old, new, page, shown in [
            ("docs/es/demo.md", "rises to", "sube a", "es/demo/", "sube a 5."),
            ("docs/es/index.md", "The note", "El apunte", "es/", "One drive home"),
            ("docs/es/demo.md", "title: One", "title: Un", "es/", "Un drive home"),
            ("docs/en/catalog/demo.toml", "'Room'", "'Place'", "demo/", "Place"),
            ("gen/notes/demo/drive.py", "ALPHA = 0.5", "ALPHA = 0.2", "es/demo/", "sube a 2."),
            ("gen/rl/td.py", "alpha * delta", "alpha * delta +", "demo/", "td.py:"),
            ("gen/rl/td.py", "alpha * delta +", "alpha * delta * 2", "demo/", "rises to 4."),
            (
                "docs/en/demo.md",
                "The way",
                "<b> $ way",
                "demo/",
                "demo.md:17: this $ has no partner",
            ),
            ("docs/en/demo.md", "<b> $ way", "A way", "demo/", "A way home"),
        ]:
            edit(small / file, old, new)
            assert "livereload(" in wait_for(url + page, shown)
        edit(small / "docs/en/index.md", "The note", "The only note")
        assert "rises to 4." in wait_for(f"{url}search/search_index.json", "The only note")
        assert f"cannot serve on port {port}" in fail(small, "serve", "--port", port)
