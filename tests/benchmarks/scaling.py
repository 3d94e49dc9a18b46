"""Inputs that nothing was tuned to, each beside a small one."""

import re
from functools import partial

import numpy as np

from gen.rl.exact import best_epsilon_greedy
from gen.rl.sarsa import sarsa
from gen.rl.worlds import cliff
from tests.benchmarks.meter import seconds, time_and_memory
from tests.commands import copy_project, edit, slugs, succeed

BIG_GRID = """
import numpy as np
from gen.draw.boards import StateBoard
from gen.draw.canvas import Figure
from gen.rl.sarsa import sarsa
from gen.rl.worlds import cliff

def run(out):
    grid = cliff(SIDE, SIDE)
    q, board = grid.mdp.action_table(), StateBoard(grid, scale=100)
    sarsa.compiled(grid.mdp, q, 5000, 0.5, 1, 0.1, np.random.default_rng(0))
    out.add("values", Figure(board.panels, "values", board.show(q.max(axis=1))))
"""


def measure(scratch):
    yield from _library()
    root = copy_project(scratch / "course")
    succeed(root, "build")

    def timed(*arguments):
        return "{:.1f} s, {:.0f} MB".format(*time_and_memory(root, *arguments))

    example = root / "gen/notes/td/big.py"
    for side in (4, 5, 50):  # The first only warms the compiler's cache.
        example.write_text(BIG_GRID.replace("SIDE", str(side)))
        result = timed("generate")
        if side > 4:
            yield f"CLI: learn and draw a {side} × {side} grid", result, ""
    example.unlink()

    stepper, shared = root / "gen/notes/td/cookie.py", "SETTINGS.but(alpha=ALPHA"
    source = stepper.read_text("utf-8")
    for count in (31, 300):
        stepper.write_text(source.replace(shared, f"{shared}, episodes={count}"), encoding="utf-8")
        yield f"CLI: three runs of frames for {count} episodes", timed("generate"), ""
    stepper.write_text(source, encoding="utf-8")
    succeed(root, "generate")

    names = [slug or "index" for slug in slugs()]
    yield f"CLI: build {len(names)} pages a language", timed("build"), ""
    for name, copy in ((name, f"{name}-{k}") for name in names for k in range(9)):
        for docs in root.glob("docs/e?"):
            text = re.sub(r"(?m)^note: \d+\n", "", (docs / f"{name}.md").read_text("utf-8"))
            (docs / f"{copy}.md").write_text(text, encoding="utf-8")
        edit(root / "mkdocs.yml", "  - index.md\n", f"  - index.md\n  - {copy}.md\n")
    yield f"CLI: build {10 * len(names)} pages a language", timed("build"), ""


def _library():
    def nanoseconds_a_step(mdp, episode_count):
        logs, rng = [], np.random.default_rng(0)
        learn = partial(sarsa.compiled, mdp, mdp.action_table(), episode_count, 0.5, 1, 0.1, rng)
        return 1e9 * seconds(lambda: logs.append(learn())) / logs[0].steps.sum()

    nanoseconds_a_step(cliff().mdp, 1)
    for side, episode_count in ((5, 10_000), (5, 100_000), (50, 10_000), (50, 100_000)):
        taken = nanoseconds_a_step(cliff(side, side).mdp, episode_count)
        yield (
            f"library: Sarsa, {side} × {side}, {episode_count:,} episodes",
            f"{taken:.0f} ns a step",
            "",
        )
    for side in (5, 50):
        taken = seconds(lambda side=side: best_epsilon_greedy(cliff(side, side).mdp, 0.1, 1))
        yield f"library: build and solve {side} × {side} exactly", f"{1000 * taken:.0f} ms", ""
