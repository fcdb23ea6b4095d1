import csv

import pytest
from playwright.sync_api import expect

from optprec_core.gallery import GALLERY
from optprec_ui.views.comparison.recording import recorded


def cells(tab, method):
    return tab.page.locator(f"[data-method={method}] td")


def test_a_cold_link_shows_the_recording_and_keeps_choices_over_a_round_trip(open_tab):
    tab = open_tab("/compare")
    page, glass = tab.page, recorded().columns[1].cells["optprec-25"]
    expect(page.locator(".op-heading")).to_contain_text("Recorded on")
    expect(cells(tab, "optprec-25").nth(2)).to_contain_text(f"{100 * glass.mean():.1f} (")
    expect(cells(tab, "optprec-25").nth(3)).to_have_text("93.1 (9.4)")
    expect(page.locator(".op-claims td")).to_have_count(18)

    page.get_by_role("radio", name="Stage alone, positives first").click()
    expect(cells(tab, "optprec-1").nth(2).locator("b")).to_have_text("100.0 (0.0)")
    page.get_by_role("radio", name="Glass").click()
    folds = pytest.approx(100 * glass.scores("favourable"))

    def shows_the_folds():
        return (tab.trace("optprec-25", "folds") or {}).get("x") == folds

    tab.until(shows_the_folds)
    assert tab.trace("ensemble", "curves")["x"][-1] == 1
    with tab.download("CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = [r for r in csv.reader(file) if r[:2] == ["Glass", "OptPrec M = 25"]]
    assert [100 * float(row[5]) for row in rows] == folds

    page.get_by_role("link", name="Explorer").click()
    tab.expect_stage(0)
    page.get_by_role("link", name="Compare").click()
    tab.until(shows_the_folds)


def test_an_upload_is_compared_and_the_run_can_be_stopped_and_taken_up(open_tab):
    tab, data = open_tab("/compare"), GALLERY["ring"].sample()
    page, heading = tab.page, tab.page.locator(".op-heading")
    page.get_by_text("The explorer's data, or a file").click()
    expect(heading).to_contain_text("Touching clouds")
    lines = (f"{a},{b},{int(label)}" for (a, b), label in zip(data.X, data.y, strict=True))
    tab.upload("<i>ring.csv", "\n".join(["a,b,label", *lines]).encode())
    tab.press("Explore")
    expect(heading).to_contain_text("<i>ring.csv")

    tab.press("Run")
    expect(cells(tab, "qd").locator("b")).to_be_visible()
    page.locator(".st-key-comparison-page").get_by_role("button", name="Stop").hover()
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        expect(heading).to_contain_text("Stopped at")
        expect(tab.button("Start again")).to_be_visible()
    page.wait_for_timeout(500)
    stopped = heading.inner_text()
    assert "Stopped at" in stopped
    expect(cells(tab, "ensemble")).to_have_text(["…", ""])

    page.reload()
    expect(heading).to_have_text(stopped, use_inner_text=True)
    expect(cells(tab, "qd").locator("b")).to_be_visible()

    tab.press("Go on")
    expect(heading).to_contain_text("Run here", timeout=120_000)
    expect(cells(tab, "optprec-1")).to_have_text(["20.0 (0.0)†", "20.0 (0.0)"])
    expect(page.locator(".op-results thead")).to_contain_text("<i>ring.csv")
    tab.until(lambda: tab.trace("ensemble", "folds"))
    page.reload()
    expect(heading).to_contain_text("Run here")
    tab.until(lambda: tab.trace("ensemble", "folds"))
