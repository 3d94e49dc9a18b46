"""The process that gives each example a worker of its own, so that none can affect another.

It runs no example itself, and so stays free to end them all when nobody is listening any more.
"""

import gc
import importlib
import io
import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NoReturn

from gen.cache import Sources
from gen.errors import InputError
from gen.publish.examples import worker
from gen.publish.examples.inputs import Input, record_inputs
from gen.publish.examples.isolation import Event, Finished, Read
from gen.publish.pages.catalog import Catalog
from gen.publish.project import problem

_MOST_WORKERS = 4  # Each holds its own copy of the compiler.
_SECONDS_BETWEEN_BEATS = 0.05
_SLOW_TO_IMPORT = ("babel", "jinja2", "matplotlib.figure")


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Recordings and the compiler make millions of objects that stay alive; scanning them is wasted.
    gc.set_threshold(200_000)
    with suppress(BrokenPipeError, EOFError):
        examples, catalogs = pickle.load(sys.stdin.buffer)
        reports = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # What an example prints must not land among the reports.
        if sys.platform != "win32":
            multiprocessing.set_start_method("fork")  # Workers share what is imported here.
            # Held open by a worker, the pipe would hide this process's death from the caller.
            os.register_at_fork(after_in_child=reports.close)
        try:
            for event in _supervise(examples, catalogs):
                pickle.dump(event, reports)
                reports.flush()
        finally:
            for process in multiprocessing.active_children():
                process.kill()
    os._exit(0)  # Unloading the libraries would only keep the caller waiting.


def _supervise(examples: Sequence[str], catalogs: Mapping[str, Catalog]) -> Iterator[Event | None]:
    """None is a heartbeat: sending it fails once the caller is gone."""
    size = min(os.cpu_count() or 1, _MOST_WORKERS)
    if len(examples) > 4 * size:
        _warm_up(examples)
    waiting = deque(examples)
    running: dict[Connection, BaseProcess] = {}
    while waiting or running:
        while waiting and len(running) < size:
            example = waiting.popleft()
            receiver, sender = multiprocessing.Pipe(duplex=False)
            running[receiver] = multiprocessing.Process(
                target=_work, args=(example, catalogs, sender), name=example
            )
            running[receiver].start()
            sender.close()
        ready = wait(list(running), _SECONDS_BETWEEN_BEATS)
        for receiver, process in list(running.items()):
            if receiver in ready:
                event = _receive(receiver, process)
                if isinstance(event, Finished):
                    running.pop(receiver).kill()  # It may have left threads running.
                yield event
        if not ready:
            yield None


def _warm_up(examples: Sequence[str]) -> None:
    """Do once what most workers would repeat. The project's own modules load in each afresh."""
    import numba

    numba.njit(lambda: None)()
    for library in _SLOW_TO_IMPORT:
        importlib.import_module(library)
    sources = Sources()
    for example in examples:
        sources.digest(worker.source_of(example))
    gc.freeze()


def _receive(receiver: Connection, process: BaseProcess) -> Event:
    try:
        event: Event = receiver.recv()
    except (EOFError, OSError):
        process.join()
        message = f"the process running {process.name} {_ending(process.exitcode or 0)}"
        return Finished(process.name, [problem(worker.source_of(process.name), 1, message)], 0.0)
    return event


def _ending(code: int) -> str:
    if code >= 0:
        return f"exited with code {code}; let run(out) return instead"
    return f"died of signal {-code} ({signal.strsignal(-code)}); it may have run out of memory"


class _NoInput(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise InputError("an example cannot read standard input; use a constant or a data file")

    readline = read


def _work(example: str, catalogs: Mapping[str, Catalog], sender: Connection) -> None:
    def report(read: Input, fingerprint: str) -> None:
        sender.send(Read(example, os.fsencode(read.path), read.is_listed, fingerprint))

    sys.stdin = _NoInput()
    record_inputs(report)
    try:
        sender.send(Finished(example, *worker.run_example(example, catalogs)))
    except KeyboardInterrupt as error:  # Ctrl-C is ignored here, so the example raised it.
        sender.send(Finished(example, [worker.locate(error, worker.source_of(example))], 0.0))


if __name__ == "__main__":
    main()
