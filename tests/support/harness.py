"""A server on loopback and a Chromium to drive it, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, ViewportSize, sync_playwright

ROOT = Path(__file__).parents[2]
PROJECTOR: ViewportSize = {"width": 1366, "height": 768}
SMALL: ViewportSize = {"width": 1024, "height": 768}
PHONE: ViewportSize = {"width": 390, "height": 844}


class Server(NamedTuple):
    address: str
    pid: int


def streamlit_command(script: Path = ROOT / "app.py") -> list[str]:
    """The command that serves a script, up to the flag that takes the port."""
    run = [sys.executable, "-m", "streamlit", "run", str(script)]
    return [*run, "--server.headless=true", "--server.port"]


def file_server_command(folder: Path) -> list[str]:
    """The same for a plain file server, which sets no special header and compresses nothing."""
    return [sys.executable, "-m", "http.server", "--bind=127.0.0.1", f"--directory={folder}"]


@contextmanager
def serving(log: Path, command: Sequence[str] | None = None, cwd: Path = ROOT) -> Iterator[Server]:
    """Run the app, or `command` with a free port added, and write its output to `log`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with log.open("w") as output:
        arguments = [*(command or streamlit_command()), str(port)]
        process = subprocess.Popen(arguments, cwd=cwd, stdout=output, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + 90
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.02)
        yield Server(f"http://127.0.0.1:{port}", process.pid)
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()


def find_chromium() -> str | None:
    """The browser named by CHROMIUM, or else one on the PATH."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-quic"]
        )
        try:
            yield browser
        finally:
            browser.close()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
