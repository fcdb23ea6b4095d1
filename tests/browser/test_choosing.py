"""The verdict on a forced removal, the best order, and the map of choices."""

import pytest
from playwright.sync_api import expect

from tests.support import harness


def on_the_detour(tab):
    tab.dataset("Greedy goes wrong")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Greedy goes wrong")
    return tab.page.get_by_role("region", name="Verdict")


def test_a_forced_removal_gets_a_verdict_and_the_best_order_plays(app):
    verdict = on_the_detour(app)
    expect(verdict).to_be_hidden()
    harmless = min(app.drawn().items(), key=lambda point: point[1][1])
    app.click_at(*harmless[1])
    app.press(f"Remove #{harmless[0]} instead")
    expect(verdict).to_contain_text("You lose to greedy")
    expect(verdict.get_by_role("columnheader")).to_have_text(["yours", "greedy", "best"])
    app.press("Show the best order")
    expect(app.sentence).to_contain_text("This order, the best, removes 33 instead")
    expect(verdict).to_contain_text("beats greedy")
    expect(app.button("Pause")).to_be_visible()
    app.press("Back to greedy")
    expect(verdict).to_be_hidden()


def test_the_map_works_by_keyboard(app):
    verdict = on_the_detour(app)
    app.button("Choices").press("Enter")
    expect(app.button("Stage 0: remove 35")).to_be_focused()
    app.page.keyboard.press("ArrowDown")
    expect(app.button("Stage 0: remove 33")).to_be_focused()
    app.expect_stage(0)
    app.page.keyboard.press("Enter")
    app.expect_stage(1)
    expect(verdict).to_contain_text("beats greedy")
    expect(app.button("Stage 0: remove 33")).to_have_attribute("aria-current", "step")
    expect(app.button("Stage 0: remove 33")).to_be_focused()
    app.page.keyboard.press("Escape")
    expect(app.page.get_by_role("region", name="Map of choices")).to_be_hidden()
    expect(app.button("Choices")).to_be_focused()


def test_the_map_works_by_touch_and_fits_a_phone(phone):
    verdict = on_the_detour(phone)
    phone.button("Choices").tap()
    phone.button("Stage 0: remove 33").tap()
    phone.expect_stage(1)
    expect(verdict).to_contain_text("beats greedy")
    for part in (verdict, phone.page.get_by_role("region", name="Map of choices")):
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= phone.page.viewport_size["width"]


@pytest.mark.parametrize("screen", [harness.PROJECTOR, harness.SMALL])
def test_no_chart_of_a_presentation_is_squeezed_flat(open_tab, screen):
    tab = open_tab(viewport=screen)
    verdict = on_the_detour(tab)
    tab.in_menu("Settings").get_by_label("Presentation").click()
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator(".op-presenting")).to_be_visible()
    charts = tab.page.locator(".op-charts [data-plot]:visible")

    def roomy():
        heights = charts.evaluate_all("all => all.map(({plot}) => plot.area().height)")
        return min(heights, default=0) >= 50

    expect(charts).to_have_count(3)
    tab.until(roomy)
    tab.press("Choices", "Stage 0: remove 33", "Close the map")
    expect(verdict).to_be_visible()
    expect(tab.plot("curve")).to_be_visible()
    tab.until(roomy)
    tab.press("Back to greedy")
    expect(charts).to_have_count(3)
    tab.until(roomy)


def test_a_pinned_run_stands_beside_the_other_removal_rule(app):
    on_the_detour(app)
    app.press("Pin this run")
    app.switch("Gain")
    expect(app.page.get_by_text("Removal rule changed from Dual to Gain")).to_be_visible()
    expect(app.sentence).to_contain_text("that hold the line")
    app.page.reload()
    expect(app.page.locator(".op-program")).to_have_text("anchored · by gain")
