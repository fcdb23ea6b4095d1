"""The explorer in Chromium, from input to repaint, against its figures in `st.plotly_chart`."""

import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, JSHandle, Page

from optprec_ui.scene.model import Recipe, Scene, gallery_scene
from optprec_ui.scene.storage import to_json
from optprec_ui.views.explorer import Explorer
from tests.support import harness

REPEATS = 15
COLD_STARTS = 5
BASELINE = harness.streamlit_command(Path(__file__).with_name("baseline_app.py"))
_REST_MILLISECONDS = 700

Timing = Callable[[Page, JSHandle, int], float]


def opened(browser: Browser, address: str) -> tuple[Page, JSHandle]:
    """Open a fresh tab and wait for its first plots. The handle has the functions of page.js."""
    page = browser.new_page(viewport=harness.PROJECTOR)
    page.goto(address, wait_until="commit")
    clock = page.evaluate_handle(Path(__file__).with_suffix(".js").read_text())
    clock.evaluate("clock => clock.shown(0)")
    return page, clock


def showing(browser: Browser, address: str, scene: Scene, log: Path) -> tuple[Page, JSHandle]:
    """The same, on a scene that is opened as a file."""
    page, clock = opened(browser, address)
    (file := log.with_name("scene.json")).write_bytes(to_json(scene))
    page.get_by_role("button", name="Your data").click()
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_timeout(4000)
    return page, clock


def step_time(page: Page, clock: JSHandle, turn: int) -> float:
    move = ["Previous stage", 0] if turn % 2 else ["Next stage", 1]
    return float(clock.evaluate("(clock, move) => clock.step(move)", move))


def stroke_time(page: Page, clock: JSHandle, turn: int) -> float:
    clock.evaluate("clock => clock.watchStroke()")
    page.locator(".op-canvas").click(position={"x": 150 + 12 * turn, "y": 200})
    return float(clock.evaluate("clock => clock.stroke"))


def in_turns(*timings: tuple[Timing, Page, JSHandle]) -> list[float]:
    """Take each median in turns, so that a drift in the machine's speed meets all alike."""
    times = np.empty((REPEATS + 1, len(timings)))
    for turn, i in np.ndindex(times.shape):
        timing, page, clock = timings[i]
        page.wait_for_timeout(_REST_MILLISECONDS)
        times[turn, i] = timing(page, clock, turn)
    medians: list[float] = np.median(times[1:], axis=0).tolist()
    return medians


def play_intervals(page: Page, clock: JSHandle, captures: list[bool]) -> str:
    """The times for which Play, at 4×, shows the stages that capture. It aims at 400 ms."""
    page.get_by_role("button", name="Playback").click()
    page.get_by_label("Speed", exact=True).select_option("4")
    page.keyboard.press("Escape")
    times = clock.evaluate("(clock, last) => clock.play(last)", len(captures) - 1)
    intervals = np.diff(times)[captures[1:-1]]
    page.get_by_role("button", name="First stage").click()
    return "{:.0f} to {:.0f} ms".format(*np.percentile(intervals, [10, 90]))


def motion_frames(clock: JSHandle) -> tuple[float, float]:
    """The 90th percentile of the frames of a step's motion, and the median idle frame."""
    moves = ["Next stage", "Next stage", "Previous stage", "Previous stage"] * 3
    lengths = [clock.evaluate("(clock, name) => clock.frames(name)", name) for name in moves]
    moving, idle = map(np.concatenate, zip(*lengths, strict=True))
    return float(np.percentile(moving, 90)), float(np.median(idle))


def interaction(browser: Browser, log: Path) -> None:
    print("| Points | Input | Time | Against | Ratio |")
    print("|---|---|---|---|---|")
    with harness.serving(log) as ours, harness.serving(log.with_suffix(".2"), BASELINE) as theirs:
        for size in (300, 10_000):
            baseline = (step_time, *opened(browser, f"{theirs.address}/?size={size}"))
            scene = gallery_scene(Recipe("overlap", size, 0.25))
            page, clock = showing(browser, ours.address, scene, log)

            rows = {"A step's first frame": in_turns((step_time, page, clock), baseline)}
            rows["A frame of the motion, 90th percentile"] = [*motion_frames(clock)]
            captures = [frame["captures"] for frame in Explorer(scene).view().film["frames"]]
            beat = play_intervals(page, clock, captures)
            for name in ("Draw", "Negative"):
                page.get_by_role("button", name=name, exact=True).click()
            rows["The end of a stroke"] = in_turns((stroke_time, page, clock), baseline)
            for name, (own, peer) in rows.items():
                print(f"| {size:,} | {name} | {own:.0f} ms | {peer:,.0f} ms | {own / peer:.2f} |")
            print(f"| {size:,} | A 400 ms beat of Play | {beat} | | |", flush=True)
            page.close()
            baseline[1].close()


def with_why(browser: Browser, log: Path) -> None:
    print("| Points | A step with Why? | Without | Ratio |")
    print("|---|---|---|---|")
    with harness.serving(log) as ours:
        for size in (300, 10_000):
            scene, tabs = gallery_scene(Recipe("overlap", size, 0.25)), []
            for overlays in ({"why"}, set()):
                tabs.append(
                    showing(
                        browser, ours.address, replace(scene, overlays=frozenset(overlays)), log
                    )
                )
            tabs[0][0].get_by_role("slider", name="Turn the line").wait_for()
            on, off = in_turns(*((step_time, *tab) for tab in tabs))
            print(f"| {size:,} | {on:.0f} ms | {off:.0f} ms | {on / off:.2f} |", flush=True)
            for page, _ in tabs:
                page.close()


def cold_start(browser: Browser, log: Path) -> None:
    times: dict[str, list[float]] = {"ours": [], "theirs": []}
    for _ in range(COLD_STARTS):
        for name, command in (("ours", None), ("theirs", BASELINE)):
            start = time.perf_counter()
            with harness.serving(log, command) as server:
                page = opened(browser, server.address)[0]
                times[name].append(time.perf_counter() - start)
                page.close()
    ours, theirs = map(median, times.values())
    print("| From starting the server to the first plot | Baseline | Ratio |")
    print("|---|---|---|")
    print(f"| {ours:.1f} s | {theirs:.1f} s | {ours / theirs:.2f} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        for table in (interaction, with_why, cold_start):
            table(browser, Path(folder, "log"))
            print()


if __name__ == "__main__":
    main()
