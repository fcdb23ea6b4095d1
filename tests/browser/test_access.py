"""Every page and dialog: axe-core's rules, a narrow screen, and each plot's twin in words."""

import pytest
from playwright.sync_api import expect

from tests.support import access
from tests.support.harness import ROOT

# 1366 × 768 at 200% has the second size.
LOOKS = {
    "light": {},
    "dark, zoomed": {"color_scheme": "dark", "viewport": {"width": 683, "height": 384}},
    "narrow": {"viewport": {"width": 320, "height": 640}, "has_touch": True},
}


@pytest.fixture(autouse=True)
def _axe(lacking):
    if not access.AXE.exists():
        lacking("no axe-core: run npm install")


@pytest.fixture(params=LOOKS)
def look(request):
    return LOOKS[request.param]


@pytest.fixture
def check():
    """Collects what is wrong, so that one run shows all of it."""
    faults = []

    def check(tab, name, awaited):
        expect(tab.page.locator(awaited).first).to_be_visible()
        found = access.violations(tab) + access.overflows(tab) + access.plots_without_words(tab)
        faults.extend(f"{name}: {each}" for each in found)

    yield check
    assert not faults, "\n".join(faults)


def explore(tab, check, dialog):
    check(tab, "explorer", "[data-stage]")
    for name in ("Settings", "Overlays", "Playback", "More numbers"):
        check(tab, name, tab.in_menu(name) and ".op-panel:visible")
        tab.page.keyboard.press("Escape")
    for name, part in [
        ("Share", ".op-qr"),
        ("Export", "button:has-text('Points')"),
        ("Your data", "input[type=file] >> xpath=.."),
    ]:
        tab.press(name)
        check(tab, name, f"{dialog} {part}")
        tab.page.keyboard.press("Escape")
        expect(tab.button(name)).to_be_focused()
    tab.press("Why?")
    check(tab, "the line", ".op-turner")
    for name, part in [("The program", ".op-why-program"), ("The ranking", "[data-plot=places]")]:
        tab.press(name)
        check(tab, name, part)
    tab.press("Why?", "Draw", "Pin this run", "Choices")
    check(tab, "choices", ".op-map-sheet button")
    tab.press("Inspector")
    for name in tab.page.get_by_role("tab").all_text_contents():
        tab.page.get_by_role("tab", name=name).click()
        expect(tab.page.locator(".op-inspector").get_by_text("One moment")).to_be_hidden()
        check(tab, name, ".op-inspector")
    tab.page.get_by_role("option", name="Negative 59").first.click()
    check(tab, "card", ".op-card .op-blocks button")
    tab.button("Numbers: The points").press("Enter")
    check(tab, "numbers", ".op-dialog td")


def study(tab, check):
    check(tab, "lessons", ".op-challenge-list li")
    tab.press("Why the line is there")
    for step, part in [(1, ".op-prose p"), (3, "fieldset"), (6, "[required]"), (9, ".op-hand-in")]:
        tab.page.evaluate(f"location.hash = '#line/{step}'")
        check(tab, f"step {step}", f".op-lesson-page {part}:visible")


def challenge(tab, check):
    check(tab, "challenges", ".op-challenge-list li")
    for maker in tab.page.get_by_text("For teachers: make your own").all():
        maker.click()
        check(tab, "the maker", "textarea")
    tab.press("Ruin stage 0")
    check(tab, "challenge", ".op-challenge")
    expect(tab.page.get_by_role("region", name="Challenge", exact=True)).to_be_focused()


def read_the_essay(tab, check):
    tab.page.locator(".op-essay-jumps").wait_for()
    check(tab, "essay", "[data-figure=ties] svg.main-svg")


def test_the_apps_explorer(open_tab, look, check):
    explore(open_tab(**look), check, "[role=dialog]")


def test_the_apps_other_pages(open_tab, look, check):
    study(open_tab("/lessons", **look), check)
    challenge(open_tab("/challenges", **look), check)
    read_the_essay(open_tab("/mean_precision", **look), check)
    check(tab := open_tab("/discriminants", **look), "discriminants", ".op-board svg.main-svg")
    for plot in tab.page.locator(".op-plot:visible").all():
        plot.scroll_into_view_if_needed()
        expect(plot.locator("svg.main-svg").first).to_be_attached()
    check(tab, "discriminants, below", ".st-key-discriminants-prose .op-rows td")
    check(open_tab("/compare", **look), "compare", "[data-plot=folds] svg.main-svg")


def test_the_dialog_of_a_file_and_plots_of_many_features(app, check):
    app.upload("pumps.csv", (ROOT / "examples/pumps.csv").read_bytes())
    check(app, "columns", "[role=dialog] [role=combobox]")
    app.page.keyboard.press("Escape")
    app.dataset("Find the eights")
    check(app, "eights", ".op-pictured")
    app.switch("64 pixels")
    check(app, "pixels", "[data-plot=weights] svg.main-svg")


def test_the_site(site, open_tab, check):
    explore(open_tab(site, color_scheme="dark"), check, "dialog")
    look = LOOKS["narrow"]
    study(open_tab(f"{site}lessons/", **look), check)
    challenge(open_tab(f"{site}challenges/", **look), check)
    read_the_essay(open_tab(f"{site}mean_precision/", **look), check)
    check(open_tab(f"{site}licences/", **look), "licences", ".op-article")
