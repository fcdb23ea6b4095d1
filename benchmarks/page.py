"""The explorer in Chromium, from input to repaint, against its figures in `st.plotly_chart`."""

import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, JSHandle, Page

from optprec_ui.scene.model import Recipe, gallery_scene
from optprec_ui.scene.runs import Runs
from optprec_ui.scene.storage import to_json

from . import harness

REPEATS = 15
COLD_STARTS = 5
BASELINE = harness.streamlit_command(Path(__file__).with_name("baseline_app.py"))
_REST_MILLISECONDS = 900


def opened(browser: Browser, address: str) -> tuple[Page, JSHandle]:
    """Open a fresh tab and wait for its first plots. The handle has the functions of page.js."""
    page = browser.new_page(viewport=harness.PROJECTOR)
    page.goto(address, wait_until="commit")
    clock = page.evaluate_handle(Path(__file__).with_suffix(".js").read_text())
    clock.evaluate("clock => clock.shown(0)")
    return page, clock


def step_time(page: Page, clock: JSHandle) -> float:
    times = []
    for i in range(REPEATS + 1):
        page.wait_for_timeout(_REST_MILLISECONDS)
        move = ["Previous stage", 0] if i % 2 else ["Next stage", 1]
        times.append(clock.evaluate("(clock, move) => clock.step(move)", move))
    return float(median(times[1:]))


def stroke_time(page: Page, clock: JSHandle) -> float:
    page.get_by_role("button", name="Negative").click()
    times = []
    for i in range(REPEATS + 1):
        page.wait_for_timeout(_REST_MILLISECONDS)
        clock.evaluate("clock => clock.watchStroke()")
        page.locator(".op-canvas").click(position={"x": 150 + 12 * i, "y": 200})
        times.append(clock.evaluate("clock => clock.stroke"))
    return float(median(times[1:]))


def play_intervals(page: Page, clock: JSHandle, captures: list[bool]) -> str:
    """The times for which Play, at 4×, shows the stages that capture. It aims at 400 ms."""
    page.get_by_label("Speed").select_option("4")
    times = clock.evaluate("(clock, last) => clock.play(last)", len(captures) - 1)
    intervals = np.diff(times)[captures[1:-1]]
    page.get_by_role("button", name="First stage").click()
    return "{:.0f} to {:.0f} ms".format(*np.percentile(intervals, [10, 90]))


def interaction(browser: Browser, log: Path) -> None:
    print(
        "| Points | Baseline step | Step | Ratio | Stroke to refit | Ratio | Play's 400 ms beat |"
    )
    print("|---|---|---|---|---|---|---|")
    with harness.serving(log) as ours, harness.serving(log.with_suffix(".2"), BASELINE) as theirs:
        for size in (300, 10_000):
            page, clock = opened(browser, f"{theirs.address}/?size={size}")
            baseline = step_time(page, clock)
            page.close()

            scene = gallery_scene(Recipe("overlap", size, 0.25))
            page, clock = opened(browser, ours.address)
            file = log.with_name("scene.json")
            file.write_bytes(to_json(scene))
            page.locator("input[type=file]").set_input_files(file)
            page.wait_for_timeout(4000)
            step = step_time(page, clock)
            captures = [len(stage.captured) > 0 for stage in Runs().of(scene).stages]
            beat, stroke = play_intervals(page, clock, captures), stroke_time(page, clock)
            page.close()
            print(
                f"| {size:,} | {baseline:,.0f} ms | {step:.0f} ms | {step / baseline:.2f} | "
                f"{stroke:.0f} ms | {stroke / baseline:.2f} | {beat} |"
            )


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
        for table in (interaction, cold_start):
            table(browser, Path(folder, "log"))
            print()


if __name__ == "__main__":
    main()
