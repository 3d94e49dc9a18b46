"""Run examples apart from this process, from each other and from the user's settings."""

import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gen.cache import cache_folder
from gen.errors import InputError
from gen.publish.examples.inputs import ROOT
from gen.publish.examples.worker import Failure, Output
from gen.publish.pages.catalog import Catalog

# Only variables that say where things are. Any other might change a result.
_INHERITED = (
    *("PATH", "HOME", "TMPDIR", "XDG_CACHE_HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"),
    *("PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "MPLCONFIGDIR"),
)
_FIXED = {
    "LC_ALL": "C",
    "TZ": "UTC0",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    # The last bits of a sum depend on how many threads share it.
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


class Read(NamedTuple):
    example: str
    path: bytes  # The two processes may decode names differently.
    is_listed: bool
    fingerprint: str


class Finished(NamedTuple):
    example: str
    result: dict[str, Output] | list[Failure]
    seconds: float


Event = Read | Finished


def run_apart(
    examples: Sequence[str], catalogs: Mapping[str, Catalog]
) -> Generator[Event | None, None, None]:
    """What the examples do, with None while they are quiet. Closing this ends them."""
    if not examples:
        return
    with subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", "gen.publish.examples.supervisor"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=ROOT,
        env=_environment(),
        start_new_session=True,  # Whatever kills this process must spare the one that tidies up.
    ) as supervisor:
        assert supervisor.stdin and supervisor.stdout
        with suppress(BrokenPipeError), supervisor.stdin:
            pickle.dump((examples, catalogs), supervisor.stdin)
        unfinished = list(examples)
        while unfinished:
            try:
                event = pickle.load(supervisor.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise InputError(
                    f"the process that starts the examples stopped before {unfinished[0]} had run"
                ) from None
            if isinstance(event, Finished):
                unfinished.remove(event.example)
            yield event


def _environment() -> dict[str, str]:
    searched = [str(ROOT), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **_FIXED,
        "PYTHONPATH": os.pathsep.join(str(Path(each).absolute()) for each in searched if each),
        "RL_NOTES_CACHE": str(cache_folder("")),
    }
