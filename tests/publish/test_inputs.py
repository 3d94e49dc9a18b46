"""An example reruns when anything that it read has changed, and only then."""

import re
import shutil

import numpy as np

from tests.commands import rl_notes, succeed
from tests.publish.examples import results, write_examples

READERS = {
    "opened": "open('data/opened.txt').read()",
    "beside": "Path(__file__).with_name('beside.txt').read_text()",
    "text": "int(np.loadtxt('data/text.txt'))",
    "binary": "int(np.load('data/binary.npy'))",
    "mapped": "int(np.memmap('data/mapped.bin')[0]) - ord('0')",
    "outside": "Path('../outside.txt').read_text()",
    "first": "__import__('gen.notes.demo._table', fromlist=['']).N",
    "second": "__import__('gen.notes.demo._table', fromlist=['']).N",
    "by_name": "__import__('gen.notes.demo._plain', fromlist=['']).N",
    "listed": "len(os.listdir('data/runs'))",
    "globbed": "1 + len(list(Path('data/later').glob('*.csv')))",
    "optional": "1 + os.path.exists('data/optional.txt')",
}
SCRATCH = """
with tempfile.TemporaryDirectory() as folder:
    Path(folder, 'n').write_text('1')
    n = Path(folder, 'n').read_text()
"""


def write_data(root, n):
    for name in (
        "opened.txt",
        "text.txt",
        "mapped.bin",
        "día.txt",
        f"runs/{n}",
        "../../outside.txt",
    ):
        (root / "data" / name).write_text(str(n))
    np.save(root / "data/binary.npy", n)
    (root / "gen/notes/demo/beside.txt").write_text(str(n))
    (root / "gen/notes/demo/_plain.py").write_text(f"N = {n}")


def test_edited_data_reaches_the_results_however_it_was_read(small):
    (small / "data/runs").mkdir(parents=True)
    (small / "gen/notes/demo/_table.py").write_text("N = open('data/día.txt').read()", "utf-8")
    write_examples(small, scratch=SCRATCH, **{name: f"n = {n}" for name, n in READERS.items()})
    write_data(small, 1)
    succeed(small, "generate")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert succeed(small, "generate") == "The generated files are up to date.\n"

    write_data(small, 2)
    (small / "data/later").mkdir()
    (small / "data/later/new.csv").touch()
    (small / "data/optional.txt").touch()
    rerun = re.findall(r"\] demo\.(\w+)", succeed(small, "generate", **ascii_only))
    assert sorted(rerun) == sorted(READERS)
    assert results(small) == dict.fromkeys(READERS, "2") | {"scratch": "1"}


def test_a_copy_of_the_project_shares_the_results_that_lean_on_nothing_outside_it(small, tmp_path):
    (small / "../outside.txt").write_text("1")
    write_examples(
        small,
        inside="Path(np.__file__).resolve(); n = len(Path('mkdocs.yml').resolve().read_bytes())",
        outside="n = Path('../outside.txt').read_text()",
    )
    succeed(small, "generate")
    copy = shutil.copytree(small, tmp_path / "elsewhere/copy")
    (copy / "../outside.txt").write_text("2")
    assert succeed(copy, "generate").startswith("[1/1] demo.outside")


def test_a_damaged_entry_is_remade(small):
    write_examples(small, cut="n = 1", altered="n = 12345")
    succeed(small, "generate")
    for name, damage in [
        ("cut", lambda text: text[:99]),
        ("altered", lambda text: text.replace("345", "999")),
    ]:
        (entry,) = small.glob(f".cache/examples/demo.{name}/*")
        assert damage(entry.read_text()) != entry.read_text()
        entry.write_text(damage(entry.read_text()))
    output = succeed(small, "generate")
    assert "demo.cut (" in output and "demo.altered (" in output and "up to date" in output
    assert succeed(small, "generate") == "The generated files are up to date.\n"


def test_without_a_cache_it_says_so_once_and_goes_on(small):
    write_examples(small, other="n = 1")
    result = rl_notes(small, "generate", RL_NOTES_CACHE=str(small / "mkdocs.yml/cache"))
    (notice,) = result.stderr.splitlines()
    assert notice.startswith("Going on without the cache in")
    assert results(small) == {"other": "1"}
