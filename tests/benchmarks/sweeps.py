"""Each experiment's compiled calls against the same calls in plain Python."""

import copy
import importlib
import random
from collections import defaultdict
from functools import partial
from unittest import mock

from gen.notes.sheet import Sheet
from gen.publish.examples import find_examples
from gen.publish.worker import source_of
from gen.rl.compiler import Algorithm
from tests.benchmarks.meter import seconds

CALLS_KEPT, PLAIN_SECONDS = 100, 1.0


def measure(_):
    for example in find_examples():
        if ".compiled" not in source_of(example).read_text("utf-8"):
            continue
        for algorithm, calls in _sampled_calls(example).items():
            plain = compiled = 0.0
            for call in calls:
                (args, kwargs), (same_args, same_kwargs) = call, copy.deepcopy(call)
                compiled += seconds(partial(algorithm.compiled, *args, **kwargs))
                plain += seconds(partial(algorithm, *same_args, **same_kwargs))
                if plain > PLAIN_SECONDS:
                    break
            is_cliff_sarsa = algorithm.__name__ == "sarsa"
            name = f"`{example}`: `{algorithm.__name__}`"
            yield name, f"{plain / compiled:.0f} ×", "100 ×" if is_cliff_sarsa else "40 ×"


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
    return {algorithm: rng.sample(calls, len(calls)) for algorithm, calls in kept.items()}
