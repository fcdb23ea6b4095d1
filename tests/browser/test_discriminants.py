import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_ui.scene.model import gallery_scene


def cells(tab, contender):
    return tab.page.locator(f"[data-contender={contender}] td")


def handle(tab, name):
    box = tab.button(f"Test point {name}").bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def line(tab, name):
    """The slope of a boundary, and its height at x = 0."""
    trace = tab.until(lambda: tab.trace(name))
    return np.polyfit(trace["x"][:2], trace["y"][:2], 1)


def go(tab, page):
    tab.page.get_by_role("link", name=page, exact=True).click()


def test_figure_one_from_a_cold_link(open_tab):
    tab = open_tab("/discriminants", has_touch=True)
    page = tab.page
    expect(cells(tab, "Class")).to_have_text(["53°", "○ positive, rank 10", "○ positive, rank 4"])
    expect(cells(tab, "Fisher").nth(1)).to_have_text("✕ negative, rank 13")
    expect(page.locator("[data-holds=false]").first).to_contain_text("nearly vertical")
    for part in (tab.graph(), page.locator(".op-findings"), tab.button("Test point A")):
        expect(part).to_be_in_viewport(ratio=1)
    assert handle(tab, "A") == pytest.approx(tab.pixel(1, 0), abs=1)

    tab.drag((1, 0), (-3, 1), release=False)
    expect(cells(tab, "Fisher").nth(1)).to_have_text("○ positive, rank 1")
    expect(cells(tab, "Class").nth(1)).to_contain_text("negative")
    page.mouse.up()

    tab.button("Test point B").press("ArrowUp")
    expect(cells(tab, "Fisher").nth(2)).to_contain_text("positive")
    finger = page.context.new_cdp_session(page)
    for kind, spots in (("Start", [(3.5, 0.1)]), ("Move", [(-2, -0.5)]), ("End", [])):
        touches = [dict(zip("xy", tab.pixel(*spot), strict=True)) for spot in spots]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(cells(tab, "Pairwise").nth(2)).to_contain_text("negative")

    before = {name: line(tab, name) for name in ("Class", "Fisher", "Pairwise", "Density")}
    page.get_by_role("slider", name="Prior").press("PageDown")
    tab.until(lambda: line(tab, "Pairwise")[1] > before["Pairwise"][1] + 0.1)
    for name, (slope, height) in before.items():
        assert line(tab, name)[0] == pytest.approx(slope)
        assert (line(tab, name)[1] > height + 1e-6) == (name in ("Pairwise", "Density"))

    moved = line(tab, "Pairwise")
    go(tab, "Explorer")
    tab.expect_stage(0)
    go(tab, "Four discriminants")
    expect(cells(tab, "Fisher").nth(1)).to_have_text("○ positive, rank 1")
    assert line(tab, "Pairwise") == pytest.approx(moved)
    tab.press("Put A and B back")
    tab.until(lambda: handle(tab, "A") == pytest.approx(tab.pixel(1, 0), abs=1))

    page.get_by_role("radio", name="Figure 2").click()
    expect(page.locator(".op-claims b")).to_have_text(["Yes", "Yes"])
    assert sum(tab.until(lambda: tab.trace("positives", "scores-3"))["y"]) == pytest.approx(1)


def test_drawing_shares_the_explorer_s_scene_and_the_experiment_runs(app):
    page, n_points = app.page, len(app.scene().points.data)
    go(app, "Four discriminants")
    page.get_by_role("radio", name="Explorer's data").click()
    page.get_by_role("radio", name="Hinge").click()
    expect(page.locator("[data-contender]")).to_have_count(5)
    for plot in ("scatter", "precision-recall", "roc"):
        assert app.until(lambda plot=plot: app.trace("OptPrec", plot))["x"]

    app.press("Fisher")
    app.until(lambda: app.trace("Class").get("opacity", 1) < app.trace("Fisher").get("opacity", 1))
    before = cells(app, "Fisher").first.inner_text()
    app.press("Add")
    app.click_at(-2, -2)
    expect(cells(app, "Fisher").first).not_to_have_text(before)

    go(app, "Explorer")
    app.expect_stage(0)
    assert len(app.scene().points.data) == n_points + 1
    app.press("Undo")
    app.until(lambda: len(app.scene().points.data) == n_points)
    go(app, "Four discriminants")
    expect(cells(app, "Fisher").first).to_have_text(before)
    expect(page.get_by_role("radio", name="Hinge")).to_be_checked()

    page.get_by_text("Edit the points by keyboard").click()
    expect(app.button("Apply changes")).to_be_visible()
    app.press("Run the experiment")
    expect(page.locator(".op-finding")).to_contain_text(["their gap is 0."] * 2)


def test_the_points_answer_to_hover_and_the_plane_zooms(open_tab):
    tab, data = open_tab("/discriminants"), gallery_scene().points.training
    page = tab.page
    page.get_by_role("radio", name="Explorer's data").click()
    tab.until(lambda: tab.trace("OptPrec"))
    expect(page.locator(".op-labels span")).to_have_count(5)
    row = data.X[:, 0].argmax()
    before = tab.pixel(*data.X[row])
    page.mouse.move(*before)
    expect(page.locator(".op-tip:visible")).to_have_text(f"Positive {data.row_ids[row]}")

    page.mouse.move(*tab.pixel(0, 0))
    page.keyboard.down("Control")
    page.mouse.wheel(0, -60)
    page.keyboard.up("Control")
    tab.until(lambda: tab.pixel(*data.X[row])[0] > before[0] + 20)
    page.mouse.dblclick(*tab.pixel(0, 0))
    tab.until(lambda: tab.pixel(*data.X[row]) == pytest.approx(before))
