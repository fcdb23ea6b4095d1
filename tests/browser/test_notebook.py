"""The widget in a real JupyterLab."""

import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support import harness
from tests.support.access import violations
from tests.support.driver import Tab

CELLS = (
    "from optprec_ui import explore\nfirst = explore()\nfirst",
    "second = explore([[0, 0], [1, 1], [3, 0], [2, 2], [5, 1]], [1, 1, 1, 0, 0])\nsecond",
    'print("read", first.stage, len(first.data), len(first.run.training), second.stage)',
    "first.stage = 3",
)


@pytest.fixture
def lab(tmp_path, monkeypatch, open_tab):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "test.ipynb")
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--IdentityProvider.token=test", "--LabApp.news_url=None"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--port",
    ]
    with harness.serving(tmp_path / "log", command, tmp_path) as server:
        address = f"{server.address}/doc/tree/test.ipynb?token=test"
        tab = open_tab(address, viewport={"width": 1366, "height": 2400})
        expect(tab.page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible(timeout=90_000)
        yield tab
        tab.page.goto("about:blank")


def run_cell(tab, number):
    cell = tab.page.locator(".jp-Cell").nth(number)
    cell.locator(".cm-content").click()
    tab.page.keyboard.press("Control+Enter")
    return cell


class Output(Tab):
    """The part of a tab that one cell's widget takes."""

    def __init__(self, tab, cell):
        self.page, self.cell = tab.page, cell

    def button(self, name):
        return self.cell.get_by_role("button", name=name, exact=True)

    def plot(self, name="scatter"):
        return self.cell.locator(f"[data-plot={name}]")

    def graph(self, plot="scatter"):
        return self.plot(plot).locator(".op-graph")

    def expect_stage(self, stage):
        expect(self.cell.locator(".op-explorer")).to_have_attribute("data-stage", str(stage))


def test_two_widgets_step_and_draw_apart_and_are_read_back(lab):
    first = Output(lab, run_cell(lab, 0))
    first.expect_stage(0)
    second = Output(lab, run_cell(lab, 1))
    second.expect_stage(0)
    lab.page.keyboard.press("ArrowRight")
    first.press("Next stage")
    lab.page.keyboard.press("ArrowRight")
    first.expect_stage(2)
    second.expect_stage(0)

    before, others = len(first.drawn()), second.drawn()
    first.draw_with("Add")
    first.click_at(0.5, 2)
    first.until(lambda: len(first.drawn()) == before + 1)
    assert second.drawn() == others
    expect(first.cell.locator("optgroup option")).to_contain_text(["161 points", "Forget"])
    lab.page.keyboard.type("ddaxb")
    expect(lab.page.locator(".jp-Cell")).to_have_count(len(CELLS))
    expect(run_cell(lab, 2)).to_contain_text("read 2 161 121 0")
    run_cell(lab, 3)
    first.expect_stage(3)

    assert violations(lab, ".op-widget") == []
    first.press("Inspect")
    first.graph().focus()
    lab.page.keyboard.press("Shift+Tab")
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.type("118")
    expect(first.plot().get_by_role("status").first).to_contain_text("Negative 118")
    expect(lab.page.locator(".jp-CodeCell")).to_have_count(len(CELLS))

    font = "graph => graph.layout.font.color"
    light = first.graph().evaluate(font)
    first.press("Export")
    assert first.download("Stage table (CSV)").read_text("utf-8-sig").startswith("stage,")
    assert lab.page.evaluate("window.Plotly") is None

    first.press("Close")
    for name in ("Settings", "Theme", "JupyterLab Dark"):
        lab.page.locator(".lm-MenuBar, .lm-Menu").get_by_text(name, exact=True).click()
    for output in (first, second):
        expect(output.cell.locator(".op-widget")).to_have_css("background-color", "rgb(14, 17, 23)")
        lab.until(lambda output=output: output.graph().evaluate(font) != light)
