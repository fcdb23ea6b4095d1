"""What happens as a page loads."""

import pytest
from playwright.sync_api import expect

from tests.support import harness


@pytest.mark.parametrize(
    ("address", "plot"),
    [
        ("/mean_precision#ties", "together"),
        ("/mean_precision#landscape", "together"),
        ("/discriminants#experiment", None),
        ("/compare#claims", "folds"),
    ],
)
def test_a_link_lands_on_its_heading_and_then_lets_go(open_tab, address, plot):
    tab = open_tab(address)
    page, heading = tab.page, tab.page.locator("#" + address.split("#")[1])
    expect(
        page.locator(f"[data-plot={plot}] .main-svg" if plot else ".main-svg").first
    ).to_be_attached()
    page.wait_for_timeout(1000)
    expect(heading).to_be_in_viewport()
    page.mouse.move(800, 100)
    page.mouse.wheel(0, -20_000)
    expect(page.locator("h1").first).to_be_in_viewport()
    page.set_viewport_size({"width": 1100, "height": 700})
    page.wait_for_timeout(500)
    expect(page.locator("h1").first).to_be_in_viewport()


def test_a_reload_takes_plotly_from_the_cache(browser, server, tmp_path):
    # A private window's cache is in memory, and may be too small for so large a file.
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=harness.find_chromium()
    ) as context:
        page, sent = context.new_page(), []
        for arrive in (lambda: page.goto(server), page.reload):
            arrive()
            expect(page.locator(".main-svg").first).to_be_attached()
            entries = page.evaluate("performance.getEntriesByType('resource').map(e => e.toJSON())")
            sent += [e["transferSize"] for e in entries if e["name"].endswith("plotly.min.js")]
    assert sent[0] > 10**6
    assert sent[1:] == [0]
