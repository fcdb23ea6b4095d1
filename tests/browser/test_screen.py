"""The explorer on every screen, and by every hand."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_core import Dataset
from optprec_ui.scene.model import scene_of
from optprec_ui.views.explorer import Explorer
from tests.support import harness

CONTROLS = "button, a[href], input, select, textarea, summary, [tabindex]:not([tabindex='-1'])"
PARTS = (
    ".op-explorer :is(button, select, input, h2, .op-heading, .op-sentence, .op-term, .op-value, "
    ".op-basis, .op-program, .op-position, .op-legend span, .op-strip, .op-graph)"
)


def boxes(page, selector):
    """The text and the box of all that shows, but for what lies inside another that matches."""
    return page.evaluate(
        """selector => [...document.querySelectorAll(selector)]
            .filter(n => n.checkVisibility({visibilityProperty: true}))
            .filter(n => !n.parentElement.closest(selector))
            .flatMap(n => [...n.getClientRects()]
                .map(box => [n.ariaLabel ?? n.textContent.slice(0, 40), box.toJSON()]))
            .filter(([, box]) => box.width > 1 && box.height > 1)""",
        selector,
    )


def overlaps(found, slack=3):
    def depth(a, b, low, high):
        return min(a[high], b[high]) - max(a[low], b[low])

    return [
        (first, second)
        for (first, a), (second, b) in combinations(found, 2)
        if first != second
        and min(depth(a, b, "left", "right"), depth(a, b, "top", "bottom")) > slack
    ]


def focused(tab):
    return tab.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.tagName")


def test_the_first_screen_is_calm_and_holds_the_whole_story(any_screen):
    page = any_screen.page
    shown = page.evaluate(
        """selector => [...document.querySelectorAll(selector)].filter(n => {
            const box = n.getBoundingClientRect();
            const part = !n.matches("[data-testid=stMain]");
            return part && n.checkVisibility({visibilityProperty: true}) && box.width > 1
                && box.right > 0 && box.top < innerHeight;
        }).length""",
        CONTROLS,
    )
    expect(any_screen.button("Pin this run")).to_have_count(1)
    assert 15 < shown <= 30 + 1, "thirty controls, and the pin"
    together = [any_screen.button("Next stage"), any_screen.sentence, any_screen.graph()]
    together.append(page.get_by_role("listbox", name="Ranking"))
    if page.viewport_size != harness.PHONE:
        together += [any_screen.graph(plot) for plot in ("curve", "progress", "sizes")]
    place = any_screen.graph().bounding_box()
    for stage in range(len(Explorer().view().run.stages)):
        any_screen.expect_stage(stage)
        for part in together:
            expect(part).to_be_in_viewport(ratio=1)
        assert any_screen.graph().bounding_box() == pytest.approx(place, abs=0.5)
        assert overlaps(boxes(page, "[data-plot=scatter] .op-labels > span"), slack=0) == []
        page.keyboard.press("ArrowRight")


def test_nothing_overlaps_or_sticks_out_from_360_pixels_up(app):
    page = app.page
    page.get_by_text("Inspector", exact=True).click()
    expect(page.get_by_text("After the last stage")).to_be_visible()
    app.press("Last stage", "Held out", "Draw", "Held out")
    # What is scrolled out of the inspector's sight covers nothing.
    parts = f"{PARTS}:not([role=tabpanel] *)"
    for width in (360, 390, 600, 700, 820, 900, 1024, 1200, 1366):
        page.set_viewport_size({"width": width, "height": 900})
        app.until(lambda: overlaps(boxes(page, parts)) == [])
        app.until(lambda: max(box["right"] for _, box in boxes(page, PARTS)) <= width)  # noqa: B023
        assert page.get_by_test_id("stMain").evaluate("m => m.scrollWidth <= m.clientWidth")


def test_the_discriminants_verdicts_keep_to_their_cells(open_tab):
    tab = open_tab("/discriminants")
    cells = tab.page.locator(".op-contenders :is(td, th)")
    expect(tab.page.locator("[data-contender]")).to_have_count(4)
    for width in (360, 820, 1024, 1200, 1366):
        tab.page.set_viewport_size({"width": width, "height": 900})
        fits = """nodes => nodes.every(n => n.scrollWidth <= n.clientWidth + 1
            && n.getBoundingClientRect().right <= innerWidth)"""
        tab.until(lambda: cells.evaluate_all(fits))  # noqa: B023


def test_compare_shows_every_choice_whole_and_its_buttons_in_one_row(open_tab):
    tab = open_tab("/compare")
    expect(tab.page.get_by_role("radio", name="Glass")).to_be_attached()

    def is_tidy(width):
        found = dict(boxes(tab.page, ".st-key-comparison-page button"))
        tops = {found[name]["top"] for name in ("Run it here", "Stop", "CSV")}
        return len(tops) == 1 and max(box["right"] for box in found.values()) <= width

    for width in (360, 480, 600, 820, 900, 1024, 1100, 1366):
        tab.page.set_viewport_size({"width": width, "height": 900})
        tab.until(lambda: is_tidy(width))  # noqa: B023


def test_the_keys_step_after_a_click_on_any_setting(overlap):
    app = overlap
    settings = app.page.get_by_role("group", name="Settings menu")
    clicks = [
        lambda: (
            app.in_menu("Playback").get_by_label("Speed", exact=True).click()
            or app.page.keyboard.press("Enter")
        ),
        lambda: app.in_menu("Settings").get_by_role("radio", name="Anchored").click(),
        lambda: settings.get_by_role("slider", name="Target recall").click(
            position={"x": 205, "y": 8}
        ),
        lambda: (
            app.page.get_by_role("combobox", name="Dataset").click()
            or app.page.keyboard.press("Enter")
        ),
        lambda: app.press("Held out"),
    ]
    for stage, click in enumerate(clicks, 1):
        click()
        app.page.keyboard.press("ArrowRight")
        app.expect_stage(stage)
        assert focused(app) != "BODY"
    assert app.scene().title == "Overlapping clouds"


def test_a_menu_takes_the_focus_and_gives_it_back(app):
    keyboard = app.page.keyboard
    app.press("Why?")
    expect(app.button("Help")).to_be_visible()
    keyboard.press("Tab")
    for name in ("Settings", "Overlays", "Playback", "More numbers", "Help"):
        app.button(name).focus()
        keyboard.press("Enter")
        assert focused(app) == f"{name} menu"
        keyboard.press("Escape")
        assert focused(app) == name
    app.button("Settings").press("Enter")
    for key in ("Tab", "Tab", "ArrowRight"):
        keyboard.press(key)
    expect(app.page.get_by_role("tooltip")).to_be_hidden()
    app.until(lambda: app.scene().settings.C == 3)
    assert focused(app) == "C, the cost of a miss"
    keyboard.press("Escape")
    for name in ("Share", "Export", "Your data"):
        app.button(name).press("Enter")
        app.until(lambda: app.page.evaluate("!!document.activeElement.closest('[role=dialog]')"))
        keyboard.press("Escape")
        app.until(lambda: focused(app) == name)  # noqa: B023
    keyboard.press("End")
    app.button("Does it hold on new points?").press("Enter")
    keyboard.press("Home")
    app.expect_stage(0)
    assert focused(app) != "BODY"


def test_an_inspector_tab_shows_its_contents_where_it_stands(app):
    app.page.get_by_text("Inspector", exact=True).click()
    for name, landmark in [
        ("Stages", app.page.get_by_role("region", name="Stages")),
        ("This program", app.page.get_by_text("Worst violation")),
        ("What if", app.button("Try each support negative")),
        ("Points", app.button("Edit")),
    ]:
        tab = app.page.get_by_role("tab", name=name)
        tab.click()
        top = tab.bounding_box()["y"]
        expect(landmark).to_be_in_viewport(ratio=0.9)
        assert tab.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_by_touch_help_opens_a_pinch_zooms_and_a_swipe_scrolls(phone):
    page, main, whole = phone.page, phone.page.get_by_test_id("stMain"), phone.ranges()
    phone.plot().get_by_text("✖support").tap()
    expect(page.get_by_role("tooltip")).to_contain_text("A negative on which")
    page.locator(".op-strip .op-circle").nth(2).tap()
    expect(phone.tip).to_contain_text("3/3 = 1.00")

    x, y = phone.pixel(1.5, 0)
    phone.touch(*([(x - gap, y - gap), (x + gap, y + gap)] for gap in (15, 25, 35, 45)))
    phone.until(lambda: np.ptp(phone.ranges()[0]) < np.ptp(whole[0]) / 2)
    assert phone.pixel(1.5, 0) == pytest.approx([x, y], abs=12)
    assert main.evaluate("m => m.scrollTop") == 0
    phone.button("Reset zoom").tap()
    phone.touch(*([(x, y - 30 * i)] for i in range(6)))
    phone.until(lambda: main.evaluate("m => m.scrollTop") > 50)
    assert phone.ranges() == whole


def test_the_plot_holds_still_under_a_stroke(phone):
    phone.dataset("Separable")
    expect(phone.sentence).to_contain_text("Every positive is captured")
    phone.draw_with("Spray")
    phone.press("Negative")
    place = phone.graph().bounding_box()
    phone.drag((2, 1.2), (2.1, 1.2), release=False)
    expect(phone.sentence).to_contain_text("removed next")
    assert phone.graph().bounding_box() == pytest.approx(place, abs=0.5)
    phone.page.mouse.up()


PICTURES = """async name => {
    const root = document.querySelector(".op-explorer");
    const canvas = root.querySelector("[data-plot=scatter] canvas");
    const frame = () => new Promise(requestAnimationFrame);
    // The page's clock goes a thirtieth of a second a frame, however slow this machine is.
    let now = 0;
    performance.now = () => now;
    const pictures = new Set();
    document.querySelector(`[aria-label="${name}"]`).click();
    for (let i = 0; i < 20; i++, now += 33) {
        await frame();
        pictures.add(canvas.toDataURL());
    }
    return [pictures.size, root.dataset.moving];
}"""


@pytest.mark.parametrize(
    ("preference", "least", "most"), [("no-preference", 8, 14), ("reduce", 1, 1)]
)
def test_a_step_moves_for_a_third_of_a_second_unless_that_is_unwanted(
    open_tab, preference, least, most
):
    tab = open_tab(reduced_motion=preference)
    tab.expect_stage(0)
    for name in ("Next stage", "Previous stage"):
        n_pictures, moving = tab.page.evaluate(PICTURES, name)
        assert least <= n_pictures <= most
        assert moving == "false"


def test_no_key_waits_for_a_motion(overlap):
    app = overlap
    app.page.evaluate("performance.now = () => 0")
    for stage in (1, 2, 3):
        app.page.keyboard.press("ArrowRight")
        app.expect_stage(stage)
    expect(app.page.locator(".op-explorer")).to_have_attribute("data-moving", "true")
    expect(app.sentence).to_contain_text("Mean precision falls all the same")


def test_legends_list_only_what_is_drawn_and_slow_mode_skips_no_capture(app):
    legend = app.plot().locator(".op-legend")
    expect(legend).not_to_contain_text("removed")
    app.press("Playback", "Slow mode")
    expect(legend).not_to_contain_text("captured")
    app.press("Next capture")
    app.expect_stage(0)
    expect(legend).to_contain_text("captured")
    app.press("Last stage")
    expect(legend).to_contain_text("removed")
    expect(legend).not_to_contain_text("positive")


def test_a_picture_is_the_same_from_any_window_and_has_the_whole_legend(app):
    y = np.arange(30_000) % 5 == 0
    X = np.random.default_rng(0).normal(size=(len(y), 2)) + 2 * y[:, None]
    X[1] = 9999
    app.open_scene(scene_of(Dataset(X, y, ("a", "b"), np.arange(len(y)) + 1), "Many", ""))
    whole, layouts = app.ranges(), []
    app.press("Show all points")
    app.until(lambda: app.ranges()[0][1] > 9999 > whole[0][1])
    app.press("Reset zoom")
    for size in (harness.PROJECTOR, {"width": 700, "height": 900}):
        app.page.set_viewport_size(size)
        app.press("Export")
        sheet = ElementTree.parse(app.download("Figures at this stage (SVG)")).getroot()
        app.page.keyboard.press("Escape")
        places = [
            [float(part.get(name)) for name in ("x", "y", "width", "height")]
            for part in sheet.findall("{*}svg")
        ]
        layouts.append(places)
    assert layouts[0] == layouts[1]
    edges = [
        (i, {"left": x, "top": y, "right": x + w, "bottom": y + h})
        for i, (x, y, w, h) in enumerate(places)
    ]
    assert (len(edges), overlaps(edges, slack=0)) == (4, [])
    text = "".join(sheet.itertext())
    for entry in [*app.plot().locator(".op-legend span").all_inner_texts(), "1 point outside"]:
        assert entry.lstrip("○●✕✖■") in text
    assert "20,000 of 22,500 training points drawn" in text
