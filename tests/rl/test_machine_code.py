"""Compiled runs in a process of their own: Ctrl-C, the cache, and Numba's settings."""

import os
import subprocess
import sys

import pytest

from gen.cache import PACKAGE

TD = """
from gen.rl.episodes import through
from gen.rl.td import td0
from gen.rl.worlds import house

mdp = house(0, 8)
print(td0.compiled(mdp.state_table(), through(mdp, [2, 3]), 0.5, 1).tolist())
"""
TD_ANSWER = "[[0.0, 0.0, 4.0, 0.0]]"

# The timer sends Ctrl-C's signal from outside Python, which a thread could not while code runs.
PRESS = """
import signal, time
import numpy as np

def seconds_to_stop(run, after):
    signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    begun = time.process_time()
    try:
        signal.setitimer(signal.ITIMER_REAL, after)
        while True:
            run()
    except KeyboardInterrupt:
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
        return time.process_time() - begun - after
"""
needs_a_timer = pytest.mark.skipif(os.name != "posix", reason="uses an interval timer")


def python(source, folder=PACKAGE.parent, **environment):
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)} | environment
    done = subprocess.run(
        [sys.executable, "-"],
        input=source,
        cwd=folder,
        env={name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@needs_a_timer
def test_ctrl_c_stops_long_runs_and_never_crashes_short_ones():
    source = """
from gen.rl.dynamic_programming import policy_evaluation
from gen.rl.episodes import sample, through
from gen.rl.n_step import n_step_td
from gen.rl.policies import random_policy
from gen.rl.sarsa import sarsa
from gen.rl.worlds import cliff

mdp, wide = cliff(12).mdp, cliff(40, 40).mdp
policy, stroll = random_policy(mdp), through(mdp, [0, 1] * 50_000)
runs = [
    lambda size: sarsa.compiled(mdp, mdp.action_table(), size, 0.1, 1, 1, 0),
    lambda size: sample.compiled(mdp, policy, size, 0),
    lambda size: n_step_td.compiled(mdp.state_table(), stroll, size, 0.1, 0.9),
    lambda size: policy_evaluation.compiled(
        wide, wide.state_table(), random_policy(wide), 1, 1e9 if size == 1 else 1e-9
    ),
]
for run in runs:
    run(1)
    assert seconds_to_stop(lambda: run(100_000), 0.1) < 1
for k in range(300):
    seconds_to_stop(lambda: sarsa.compiled(mdp, mdp.action_table(), 1, 1, 1, 0, 0), 1e-3 + k * 1e-5)
print(len(runs[0](3).steps))
"""
    assert python(PRESS + source) == "3"


def test_every_algorithm_has_a_place_where_ctrl_c_is_heeded():
    source = """
import importlib, pkgutil, gen.rl
from gen.rl.compiler import Algorithm

def heeds(function):
    called = (function.__globals__.get(name) for name in function.__code__.co_names)
    return any(getattr(each, "__name__", "") in ("mark", "heed_interrupts") for each in called)

listed = pkgutil.walk_packages(gen.rl.__path__, "gen.rl.")
modules = [importlib.import_module(each.name) for each in listed]
found = {x for module in modules for x in vars(module).values() if isinstance(x, Algorithm)}
print(len(found) > 20, [each.__name__ for each in found if not heeds(each.loop)])
"""
    assert python(source) == "True []"


@needs_a_timer
def test_ctrl_c_while_compiling_is_raised_and_harms_nothing(tmp_path):
    source = """
from gen.rl.dyna import dyna_q
from gen.rl.worlds import cliff

mdp = cliff().mdp
run = lambda: dyna_q.compiled(mdp, mdp.action_table(), 2, 1, 0.5, 1, 0.1, 0)
# Not timed: a press inside one of LLVM's callbacks is raised only once compiling ends.
seconds_to_stop(run, 0.5)
print(len(run().steps))
"""
    assert python(PRESS + TD + source, RL_NOTES_CACHE=tmp_path).endswith("\n2")


def test_an_algorithm_from_standard_input_runs_both_ways():
    source = """
import numpy as np
from gen.rl.compiler import algorithm
from gen.rl.recording import mark

@algorithm
def shrink(v, gamma):
    for s in range(len(v)):
        v[s] *= gamma
        mark("update")

v = np.full(1, 8.0)
shrink(v, 0.5)
shrink.compiled(v, 0.5)
print(v)
"""
    assert python(source) == "[2.]"


def test_a_truncated_cache_file_is_compiled_again(tmp_path):
    assert python(TD, RL_NOTES_CACHE=tmp_path) == TD_ANSWER
    for pattern in ("*.nbc", "*.nbi"):
        (file,) = tmp_path.rglob(pattern)
        half = file.stat().st_size // 2
        os.truncate(file, half)
        assert python(TD, RL_NOTES_CACHE=tmp_path) == TD_ANSWER
        assert file.stat().st_size > half


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()  # Permissions would not stop root.
    before = set(PACKAGE.rglob("*.nbi"))
    assert python(TD, RL_NOTES_CACHE=tmp_path / "file" / "cache") == TD_ANSWER
    assert set(PACKAGE.rglob("*.nbi")) == before


def test_numbas_settings_are_overruled_and_then_put_back(tmp_path):
    (tmp_path / ".numba_config.yaml").write_text("disable_jit: 1\nboundscheck: 0\n")
    source = """
import numba, os
from gen.rl.compiler import algorithm

try:
    algorithm(lambda v: v[4]).compiled(mdp.state_table())
except IndexError:
    print(numba.config.DISABLE_JIT, os.environ["NUMBA_CACHE_LOCATOR_CLASSES"])
"""
    printed = python(
        TD + source,
        tmp_path,
        RL_NOTES_CACHE=tmp_path / "ours",
        NUMBA_CACHE_DIR=tmp_path / "theirs",
        NUMBA_CACHE_LOCATOR_CLASSES="InTreeCacheLocator",
    )
    assert printed == f"{TD_ANSWER}\n1 InTreeCacheLocator"
    assert [file.relative_to(tmp_path).parts[0] for file in tmp_path.rglob("*.nbc")] == ["ours"]
