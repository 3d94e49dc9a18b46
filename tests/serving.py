"""Run `rl-notes serve` on a free port of this machine."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.error import URLError
from urllib.request import urlopen


@contextmanager
def serving(root):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "gen", "serve", "--port", str(port)]
    environment = os.environ | {"SITE_URL": ""}
    with subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.DEVNULL) as server:
        try:
            yield f"http://127.0.0.1:{port}/", port
        finally:
            server.terminate()


def wait_for(url, text):
    deadline, page = time.monotonic() + 120, ""
    while time.monotonic() < deadline:
        with suppress(URLError), urlopen(url, timeout=120) as response:
            page = response.read().decode()
        if text in page:
            return page
        time.sleep(0.05)
    raise AssertionError(f"{url} never showed {text!r}: {page[:600]}")


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
