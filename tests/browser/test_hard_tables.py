"""A table with a wild cell, and one whose first stage is slow."""

from playwright.sync_api import expect

from tests.support import harness
from tests.support.trip import training_rows


def test_a_wild_cell_is_named_until_it_is_gone(app):
    rows = training_rows()[["a", "b", "label"]]
    rows.loc[2, "b"] = -9999
    app.upload("rows.csv", rows.to_csv(index=False).encode())
    app.press("Explore")
    warning = app.page.locator(".op-warning")
    expect(warning).to_contain_text("Row 4 has -9999 in column 'b'")
    app.dataset("Ring")
    expect(warning).to_be_hidden()


# A server whose solver stands still while there is a file named "wait".
WAITING = """
import pathlib, runpy, time
from optprec_core.explain.run import Fitting

def advance(fitting, solve=Fitting.advance):
    while pathlib.Path({!r}).exists():
        time.sleep(0.02)
    return solve(fitting)

Fitting.advance = advance
runpy.run_module("streamlit", run_name="__main__")
"""


def test_progress_and_stop_are_there_during_a_slow_first_stage(open_tab, tmp_path):
    wait, (python, _, _, *run) = tmp_path / "wait", harness.streamlit_command()
    command = [python, "-c", WAITING.format(str(wait)), *run]
    with harness.serving(tmp_path / "log", command) as server:
        tab = open_tab(server.address)
        tab.expect_stage(0)
        wait.touch()
        tab.dataset("Ring")
        expect(tab.page.get_by_text("Solving the first of at most 25 stages")).to_be_visible()
        tab.press("Stop")
        expect(tab.sentence).to_have_text("The fit was stopped before its first stage.")
        wait.unlink()
        tab.press("Go on")
        expect(tab.sentence).to_contain_text("The first line")
