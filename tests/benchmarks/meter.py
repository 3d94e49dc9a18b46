import statistics
import subprocess
import sys
import time
from contextlib import suppress

import psutil


def seconds(action, repeats=1):
    """The median wall time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def time_and_memory(root, *arguments):
    """For one `rl-notes` command: its wall time, and the peak MB of all its processes together."""
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "gen", *arguments]
    with psutil.Popen(command, cwd=root, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - started, peak / 1e6
