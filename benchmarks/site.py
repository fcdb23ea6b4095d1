"""The built site on a plain file server, against the app on a warm server.

Name another checkout in OPTPREC_PEER to hold the first refit against the site that it builds.
"""

import gzip
import os
import subprocess
import sys
import tempfile
import threading
import time
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page

from optprec_ui.hosts.site.build import build_site
from tests.support import harness

from .page import in_turns, opened, stroke_time

VISITS = 7
# Megabits a second and the seconds of a round trip, and the number of visits.
LINES: dict[str, tuple[tuple[float, float] | None, int]] = {
    "Loopback": (None, 15),
    "Fast 4G": ((9.0, 0.06), 3),
    "Slow 4G": ((1.6, 0.15), 1),
}
_CHUNK = 16_384


class Throttled(SimpleHTTPRequestHandler):
    """All requests share one line. The browser's own throttle would leave its worker out."""

    lock = threading.Lock()

    def __init__(self, *arguments: Any, line: tuple[float, float], **named: Any) -> None:
        self.megabits, self.round_trip = line
        super().__init__(*arguments, **named)

    def copyfile(self, source: Any, output: Any) -> None:
        time.sleep(self.round_trip)
        with suppress(ConnectionError):
            while chunk := source.read(_CHUNK):
                with self.lock:
                    time.sleep(8 * len(chunk) / self.megabits / 1e6)
                output.write(chunk)

    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def served(folder: Path, line: tuple[float, float] | None) -> Iterator[str]:
    if line is None:
        with harness.serving(
            folder.with_suffix(".log"), harness.file_server_command(folder)
        ) as plain:
            yield f"{plain.address}/"
        return
    handler = partial(Throttled, directory=str(folder), line=line)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def first_plot(browser: Browser, address: str) -> tuple[Page, float]:
    """A new visitor's page, and the seconds from its address to its first plot."""
    page, clock = opened(browser, address)
    return page, clock.evaluate("() => performance.now()") / 1000


def first_refit(page: Page) -> float:
    page.get_by_role("combobox", name="Dataset").select_option(label="Ring")
    # Playwright's own waiting looks only twice a second.
    milliseconds = page.evaluate(
        """new Promise((resolve) => setInterval(() => {
          if (document.querySelector("h1")?.textContent === "Ring") resolve(performance.now());
        }, 20))"""
    )
    return float(milliseconds) / 1000


def on_loopback(browser: Browser, site: str, app: str) -> None:
    first_plot(browser, app)[0].close()
    times: dict[str, list[float]] = {site: [], app: []}
    for address in (site, app) * VISITS:
        page, seconds = first_plot(browser, address)
        times[address].append(seconds)
        page.close()
    ours, theirs = map(median, times.values())
    tabs = [opened(browser, address) for address in (site, app)]
    for page, _ in tabs:
        for name in ("Draw", "Negative"):
            page.get_by_role("button", name=name, exact=True).click()
    own, peer = in_turns(*((stroke_time, *tab) for tab in tabs))
    for page, _ in tabs:
        page.close()
    print("| What | Site | App | Ratio |\n|---|---|---|---|")
    print(f"| The first plot | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.2f} |")
    print(f"| A stroke | {own:.0f} ms | {peer:.0f} ms | {own / peer:.2f} |\n")


def first_visits(browser: Browser, sites: list[Path], name: str) -> None:
    """Print a line's row: each site's first plot and first refit, and the ratio of the refits."""
    with ExitStack() as servers:
        line, visits = LINES[name]
        times: dict[str, list[tuple[float, float]]] = {
            servers.enter_context(served(folder, line)): [] for folder in sites
        }
        for address in [*times] * visits:
            page, seconds = first_plot(browser, address)
            times[address].append((seconds, first_refit(page)))
            page.close()
    medians = np.median([*times.values()], axis=1)
    cells = " | ".join(f"{seconds:.1f} s" for seconds in medians.flat)
    print(f"| {name} | {cells} | {medians[0, 1] / medians[-1, 1]:.2f} |", flush=True)


def sizes(browser: Browser, site: str, folder: Path) -> None:
    page = first_plot(browser, site)[0]
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    page.close()
    early = {folder / "index.html", *(folder / name.removeprefix(site) for name in names)}
    print("| Megabytes | Gzipped | As stored |\n|---|---|---|")
    for what, paths in {"Before the first plot": early, "In all": folder.rglob("*")}.items():
        files = [path.read_bytes() for path in paths if path.is_file()]
        packed, stored = sum(len(gzip.compress(each)) for each in files), sum(map(len, files))
        print(f"| {what} | {packed / 1e6:.2f} | {stored / 1e6:.2f} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, harness.chromium() as browser:
        build_site(folder := Path(scratch, "site"), say=lambda _: None)
        with served(folder, None) as site, harness.serving(Path(scratch, "log")) as app:
            on_loopback(browser, site, app.address)
            sizes(browser, site, folder)
        sites = [folder]
        if peer := os.environ.get("OPTPREC_PEER"):
            sites.append(Path(scratch, "peer"))
            project = tomllib.loads(Path(peer, "pyproject.toml").read_text("utf-8"))["project"]
            build = f"import pkgutil; pkgutil.resolve_name({project['scripts']['optprec']!r})()"
            command = [sys.executable, "-c", build, "site", str(sites[1])]
            subprocess.run(command, cwd=peer, check=True, capture_output=True)
        print("\n| Line" + " | The first plot | The first refit" * len(sites) + " | Ratio |")
        print("|---" * (2 + 2 * len(sites)) + "|")
        for name in LINES:
            first_visits(browser, sites, name)


if __name__ == "__main__":
    main()
