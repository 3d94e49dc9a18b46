"""Each experiment's compiled calls against the same calls in plain Python."""

import copy
import importlib
import random
import statistics
from collections import defaultdict
from functools import partial
from unittest import mock

from gen.notes.sheet import Sheet
from gen.publish.examples import find_examples
from gen.rl.compiler import Algorithm
from tests.benchmarks.meter import seconds

CALLS_KEPT, PLAIN_SECONDS = 100, 2.0


def measure(_):
    for example in find_examples():
        times = {
            algorithm.__name__: _whole_times(algorithm, calls, count)
            for algorithm, (calls, count) in _sampled_calls(example).items()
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
        plain.append(seconds(partial(algorithm, *args, **kwargs)))
        if sum(plain) > PLAIN_SECONDS:
            break
    compiled = [seconds(partial(algorithm.compiled, *a, **k)) for a, k in twins[: len(plain)]]
    return count * statistics.mean(plain), count * statistics.mean(compiled)


def _sampled_calls(example):
    """Run the example, keeping a uniform sample of the arguments that each algorithm gets."""
    kept, seen, rng, run = defaultdict(list), defaultdict(int), random.Random(0), Algorithm.compiled

    def watched(algorithm, *args, **kwargs):
        seen[algorithm] += 1
        slot = (
            len(kept[algorithm])
            if seen[algorithm] <= CALLS_KEPT
            else rng.randrange(seen[algorithm])
        )
        if slot < CALLS_KEPT:
            kept[algorithm][slot : slot + 1] = [copy.deepcopy((args, kwargs))]
        return run(algorithm, *args, **kwargs)

    with mock.patch.object(Algorithm, "compiled", watched):
        importlib.import_module(f"gen.notes.{example}").run(Sheet(example))
    return {each: (rng.sample(calls, len(calls)), seen[each]) for each, calls in kept.items()}
