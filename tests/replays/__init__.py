"""Each stepper's run, worked out again without the project's algorithms.

A replay yields a `Step` for each frame, from a world, settings and a seed. A module's `REPLAYS`
maps the id of each of its note's steppers to a `Replay` with that stepper's world and settings.
"""

import importlib
import pkgutil


def every_replay():
    modules = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    return {
        name: replay
        for module in map(importlib.import_module, modules)
        for name, replay in getattr(module, "REPLAYS", {}).items()
    }
