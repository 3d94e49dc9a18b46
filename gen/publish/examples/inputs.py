"""The files that an example reads and the folders that it lists, noted as it goes."""

import hashlib
import os
import site
import stat
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

from gen import cache
from gen.cache import PACKAGE, cache_folder, digest

ROOT = PACKAGE.parent  # The folder that examples run in.
ABSENT = "absent"
_LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
_DEVICES = ("/dev", "/proc", "/sys")


class Input(NamedTuple):
    path: Path
    is_listed: bool = False  # Otherwise all that counts of a folder is that it is there.

    def fingerprint(self) -> str:
        try:
            if self.is_listed:
                names = {path.name for path in self.path.iterdir()} - {"__pycache__"}
                return digest(*sorted(map(os.fsencode, names)))
            if not stat.S_ISREG(self.path.stat().st_mode):
                return "present"
            with self.path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:24]
        except FileNotFoundError:
            return ABSENT
        except OSError:
            return "unreadable"


def record_inputs(report: Callable[[Input, str], None]) -> None:
    """For the rest of this process, report each input and its fingerprint before it is read."""
    recorder = _Recorder(report)
    sys.addaudithook(recorder.hear)
    # Asking whether a file exists raises no audit event of its own.
    for name in ("stat", "lstat", "access"):
        setattr(os, name, _audited(getattr(os, name)))


def _audited(probe: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(probe)
    def audited(path: Any, *args: Any, **kwargs: Any) -> Any:
        sys.audit("rl_notes.probe", path)
        return probe(path, *args, **kwargs)

    return audited


class _Recorder:
    _EVENTS = frozenset(
        {"open", "os.listdir", "os.scandir", "os.mkdir", "sqlite3.connect", "rl_notes.probe"}
    )

    def __init__(self, report: Callable[[Input, str], None]) -> None:
        self._report = report
        self._elsewhere = _as_prefixes(*_LIBRARIES, *_DEVICES, cache_folder("compiled"))
        self._package = _as_prefixes(PACKAGE)  # Once installed, it is among the libraries.
        self._own_folders: tuple[str, ...] = ()
        # Resolving a path looks at every folder above it.
        self._settled = {
            Input(above) for each in self._elsewhere + self._package for above in Path(each).parents
        }
        self._lock, self._is_busy = threading.RLock(), False

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in self._EVENTS or isinstance(arguments[0], int):
            return
        with self._lock:
            if self._is_busy:  # Taking a fingerprint reads the file too.
                return
            self._is_busy = True
            try:
                self._note(event, arguments)
            finally:
                self._is_busy = False

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        name = os.path.abspath(os.fsdecode(arguments[0] or "."))  # noqa: PTH100
        inside = name + os.sep
        if inside.startswith(self._elsewhere) and not inside.startswith(self._package):
            return
        if inside.startswith(self._own_folders) or _is_housekeeping():
            return
        path = Path(name)
        if path.parent.name == "__pycache__" and path.suffix == ".pyc":
            path = path.parent.with_name(f"{path.name.partition('.')[0]}.py")
        read = Input(path, is_listed=event in ("os.listdir", "os.scandir"))
        flags = arguments[2] if event == "open" else 0
        # What the example makes for itself is not an input, even if it reads it back.
        if event == "os.mkdir":
            self._own_folders += () if path.exists() else (inside,)
        elif flags & (os.O_TRUNC | os.O_EXCL):
            self._settled.add(read)
        elif not flags & os.O_WRONLY and read not in self._settled:
            self._settled.add(read)
            self._report(read, read.fingerprint())


def _as_prefixes(*folders: str | Path) -> tuple[str, ...]:
    return tuple(f"{Path(folder).absolute()}{os.sep}" for folder in folders)


def _is_housekeeping() -> bool:
    """Is this a library setting itself up, a search for a module, or a source's fingerprint?"""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        file, function = frame.f_code.co_filename, frame.f_code.co_name
        if file == cache.__file__ or function == "find_spec":
            return True
        if function == "<module>":
            return file.startswith(_LIBRARIES) and not file.startswith(f"{PACKAGE}{os.sep}")
    return False
