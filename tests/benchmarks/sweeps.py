"""Each experiment's compiled calls against the same calls in plain Python."""

import copy
import importlib
import random
import statistics
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from unittest import mock

from gen.notes.sheet import Sheet
from gen.publish.examples.runner import find_examples
from gen.rl.compiler import Algorithm
from gen.rl.divergence import Diverged
from tests.benchmarks.meter import seconds

CALLS_KEPT, PLAIN_SECONDS = 100, 2.0


class Sampler:
    """Stands in for `compiled`, keeping a uniform sample of the arguments of each algorithm."""

    def __init__(self):
        self.run, self.rng = Algorithm.compiled, random.Random(0)
        self.kept, self.seen = defaultdict(list), Counter()

    def __get__(self, algorithm, _):
        return partial(self._call, algorithm)

    def _call(self, algorithm, *args, **kwargs):
        count = self.seen[algorithm] = self.seen[algorithm] + 1
        slot = count - 1 if count <= CALLS_KEPT else self.rng.randrange(count)
        if slot < CALLS_KEPT:
            self.kept[algorithm][slot : slot + 1] = [copy.deepcopy((args, kwargs))]
        return self.run(algorithm, *args, **kwargs)

    def calls_of(self, example):
        """For each algorithm that the example compiles: some of its calls, and how many it got."""
        self.kept, self.seen = defaultdict(list), Counter()
        with mock.patch.object(Algorithm, "compiled", self):
            importlib.import_module(f"gen.notes.{example}").run(Sheet(example))
        for algorithm, calls in self.kept.items():
            yield algorithm, self.rng.sample(calls, len(calls)), self.seen[algorithm]


def measure(_):
    sampler = Sampler()
    for example in find_examples():
        times = {
            algorithm.__name__: _whole_times(algorithm, calls, count)
            for algorithm, calls, count in sampler.calls_of(example)
        }
        if times:
            plain, compiled = map(sum, zip(*times.values(), strict=True))
            yield (
                f"`{example}`: {plain:.0f} s plain, {compiled:.2f} s compiled",
                f"{plain / compiled:.0f} ×",
                "40 ×",
            )
        if "sarsa" in times:
            plain, compiled = times["sarsa"]
            yield f"`{example}`: its cliff Sarsa alone", f"{plain / compiled:.0f} ×", "100 ×"


def _whole_times(algorithm, calls, count):
    """Seconds for all `count` calls, plain and compiled, scaled up from as many as time allows."""
    twins, plain = copy.deepcopy(calls), []
    for args, kwargs in calls:
        plain.append(_timed(algorithm, args, kwargs))
        if sum(plain) > PLAIN_SECONDS:
            break
    compiled = [_timed(algorithm.compiled, a, k) for a, k in twins[: len(plain)]]
    return count * statistics.mean(plain), count * statistics.mean(compiled)


def _timed(method, args, kwargs):
    def run():
        with suppress(Diverged):  # A sweep over the step size includes some that are too large.
            method(*args, **kwargs)

    return seconds(run)
