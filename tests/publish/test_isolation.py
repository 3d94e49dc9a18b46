"""Whatever an example does, it touches no other, and the build names it."""

import signal
import subprocess
import sys

import psutil
import pytest

from tests.commands import contents, fail, succeed
from tests.publish.examples import ENDLESS, results, write_examples
from tests.serving import eventually

ENDINGS = {
    "exits": ("sys.exit()", "3: the example exits (SystemExit()); let run(out) return"),
    "quits": ("os._exit(0)", "1: the process running demo.quits exited with code 0"),
    "dies": ("os.kill(os.getpid(), 9)", "1: the process running demo.dies died of signal 9"),
    "interrupts": ("raise KeyboardInterrupt", "3: KeyboardInterrupt"),
    "throws": ("raise BaseException('no')", "3: BaseException: no"),
    "asks": ("input()", "3: an example cannot read standard input"),
    "reads": ("sys.stdin.read()", "3: an example cannot read standard input"),
    "wanders": ("os.chdir('docs'); 1 / 0", "3: ZeroDivisionError"),
}


def test_an_example_that_does_not_return_is_named(small):
    write_examples(small, fine="n = 1", **{name: body for name, (body, _) in ENDINGS.items()})
    before = contents(small / "docs")
    report = fail(small, "generate")
    for name, (_, message) in ENDINGS.items():
        assert f"\ngen/notes/demo/{name}.py:{message}" in f"\n{report}"
    assert f"{len(ENDINGS)} problems found" in report
    assert contents(small / "docs") == before


def test_no_example_sees_what_another_did(small):
    (small / "gen/notes/demo/_shared.py").write_text("runs = []")
    meddle = """from gen.notes.demo._shared import runs
n = len(runs) + hasattr(np, 'spoiled') + ('SPOILED' in os.environ) + Path('en').exists()
runs.append(1); np.spoiled = os.environ['SPOILED'] = 'yes'; os.chdir('docs'); print('noise')"""
    write_examples(small, **dict.fromkeys("abcde", meddle))  # More than there are workers.
    succeed(small, "generate")
    assert results(small) == dict.fromkeys("abcde", "0")


def test_the_users_settings_and_folder_change_nothing(small):
    write_examples(
        small,
        asserts="n = str(__debug__)",
        hashes="n = str(hash('s'))",
        warns="n = str(np.float64(1) / 0)",
        text="n = open('docs/en/index.md').encoding",
        clock="n = time.ctime(0)",
        variable="n = os.environ.get('ALPHA', 'unset')",
    )
    succeed(small, "generate")
    usual = results(small)
    settings = {
        "PYTHONOPTIMIZE": "2",
        "PYTHONWARNINGS": "error",
        "PYTHONHASHSEED": "7",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "LC_ALL": "C",
        "TZ": "JST-9",
        "ALPHA": "0.1",
    }
    succeed(small / "docs", "build", PYTHONPATH=str(small), RL_NOTES_CACHE="../new", **settings)
    assert (small / "new/examples").is_dir()
    assert results(small) == usual


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=lambda how: how.name)
def test_workers_end_with_the_build(small, how):
    write_examples(small, endless=ENDLESS)
    with subprocess.Popen([sys.executable, "-m", "gen", "build"], cwd=small) as build:
        eventually((small / "pid").exists)
        workers = psutil.Process(build.pid).children(recursive=True)
        build.send_signal(how)
    assert workers
    eventually(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
