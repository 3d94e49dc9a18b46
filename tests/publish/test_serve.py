"""`rl-notes serve`, in a small project."""

from tests.commands import edit, rl_notes, succeed
from tests.publish.examples import ENDLESS, write_examples
from tests.serving import eventually, serving, wait_for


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
        second = rl_notes(small, "serve", "--port", port)
        assert second.stdout == "" and f"cannot serve on port {port}" in second.stderr


def test_it_follows_data_and_recovers_from_an_endless_example(small):
    data = small / "data/n.md"  # The suffix of a page, in a folder that holds no source.
    data.parent.mkdir()
    data.write_text("7")
    read = "n = int(Path('data/n.md').read_text())"
    write_examples(small, data=f"{read}\nif n == 0: {ENDLESS}")
    edit(small / "docs/en/demo.md", "The way home.", "It is @{demo.data.n}.")
    succeed(small, "generate")

    def get_stuck():
        (small / "pid").unlink(missing_ok=True)
        data.write_text("0")
        eventually((small / "pid").exists)

    with serving(small) as (url, _):
        wait_for(f"{url}demo/", "It is 7.")
        get_stuck()
        data.write_text("8")
        wait_for(f"{url}demo/", "It is 8.")
        get_stuck()
        write_examples(small, data=read)
        wait_for(f"{url}demo/", "It is 0.")
