"""Records what a browser holds after a user has drawn and solved a challenge, on each host."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from optprec_ui.hosts.cli import main as cli
from optprec_ui.views.challenges.catalogue import catalogue
from tests.support import harness
from tests.support.driver import Tab

_STORED = "({session: {...sessionStorage}, local: {...localStorage}})"


def browser_state():
    """For the app and for a site at /my/course/: the tab's storage and the lasting one."""
    Tab.patience = 120
    expect.set_options(timeout=120_000)
    with tempfile.TemporaryDirectory() as name, harness.chromium() as browser:
        folder = Path(name)
        cli.main(["site", str(folder / "my" / "course")])
        with harness.serving(folder / "log") as app:
            state = {"app": _after_some_work(browser, f"{app.address}/", "challenges")}
        with harness.serving(folder / "log", harness.file_server_command(folder)) as site:
            state["site"] = _after_some_work(browser, f"{site.address}/my/course/", "challenges/")
    return state


def _after_some_work(browser, address, challenges):
    tab = Tab(browser.new_page(viewport=harness.PROJECTOR))
    tab.page.goto(address)
    tab.expect_stage(0)
    tab.draw_with("Add")
    tab.click_at(3, 2)
    tab.until(lambda: 161 in tab.drawn())
    tab.press("Next stage", "Next stage")
    tab.expect_stage(2)
    tab.page.wait_for_timeout(3000)
    tab.page.goto(address + challenges)
    tab.press(catalogue()[2].title)
    tab.until(tab.drawn)
    tab.switch("RBF")
    expect(tab.page.get_by_role("region", name="Challenge", exact=True)).to_contain_text("Solved")
    tab.page.wait_for_timeout(3000)
    return tab.page.evaluate(_STORED)
