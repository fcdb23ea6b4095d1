import csv
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
from playwright.sync_api import expect

from optprec_core.data.dataset import Dataset
from optprec_ui.scene.model import scene_of
from optprec_ui.scene.storage import to_json
from tests.support import harness


def noise(n):
    X = np.random.default_rng(0).normal(size=(n, 2))
    y = np.arange(n) < n // 5
    return to_json(
        scene_of(Dataset(X + 2 * y[:, None], y, ("a", "b"), np.arange(n) + 1), "Noise", "")
    )


def draw_a_negative_and_step(tab):
    tab.draw_with("Negative")
    tab.click_at(3, 1)
    tab.until(lambda: 161 in tab.drawn())
    tab.press("Next stage", "Next stage")
    tab.page.mouse.move(0, 0)
    tab.until(lambda: tab.page.evaluate("sessionStorage.getItem('optprec-stage')") == "2")


def link_of(tab):
    dialog = tab.page.get_by_role("dialog")
    for name in ("Copy to clipboard", "Save as a file", "Copy as a lesson step"):
        expect(dialog.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    return dialog.locator("code").inner_text().strip()


def test_a_link_opens_the_same_scene_for_someone_else(app, open_tab):
    draw_a_negative_and_step(app)
    app.draw_with("Inspect")
    point, spot = min(app.drawn().items(), key=lambda item: item[1])
    app.click_at(*spot)
    app.press(f"Remove #{point} instead")
    expect(app.sentence).to_contain_text("You chose")
    app.press("Share")
    other = open_tab(link_of(app))
    other.expect_stage(2)
    assert to_json(other.scene()) == to_json(app.scene())
    assert other.traces()[0] == app.traces()[0]
    expect(other.sentence).to_have_text(app.sentence.inner_text())


def test_a_link_that_rounds_shows_the_sender_the_rounded_scene(app, open_tab):
    app.upload("scene.json", noise(500))
    exact = app.until(lambda: app.scene().title == "Noise" and app.scene())
    app.press("Share", "Round the points")
    link = link_of(app)
    assert len(link) <= 8000
    app.until(lambda: app.scene().points.digest != exact.points.digest)
    other = open_tab(link)
    other.expect_stage(0)
    assert other.scene().points.digest == app.scene().points.digest


def test_a_dialog_is_whole_when_it_opens_again(app):
    links = set()
    for _ in range(2):
        app.press("Share")
        links.add(link_of(app))
        app.page.keyboard.press("Escape")
        expect(app.page.get_by_role("dialog")).to_be_hidden()
    assert len(links) == 1


def test_a_big_scene_goes_by_file(app):
    app.upload("scene.json", noise(4000))
    app.until(lambda: app.scene().title == "Noise")
    app.press("Share")
    expect(app.page.get_by_text("too big for a link")).to_be_visible()
    assert app.download("Save as a file").read_bytes() == noise(4000)


def test_a_damaged_link_or_file_changes_nothing(app, server):
    draw_a_negative_and_step(app)
    app.upload("scene.json", noise(50)[:-20])
    expect(app.page.get_by_text("This scene file is damaged")).to_be_visible()
    app.page.goto(f"{server}/?scene=eNqrVkrLL8pN")
    expect(app.page.get_by_text("This link is damaged")).to_be_visible()
    app.until(lambda: 161 in app.drawn())


def test_a_reload_loses_nothing(app):
    draw_a_negative_and_step(app)
    before = app.drawn()
    for _ in range(2):
        app.page.reload()
        app.expect_stage(2)
        assert app.drawn() == before


def test_presentation_hides_the_inspector_and_enlarges_the_marks(app):
    size = app.trace("negative")["marker"]["size"]
    app.in_menu("Settings").get_by_label("Presentation").click()
    expect(app.page.get_by_text("Inspector", exact=True)).to_be_hidden()
    app.until(lambda: app.trace("negative")["marker"]["size"] > size)
    app.until(lambda: app.scene().presentation)
    assert app.page.get_by_test_id("stMain").evaluate("m => m.scrollHeight <= m.clientHeight")
    app.press("Share")
    assert "?scene=" in link_of(app)
    app.page.keyboard.press("Escape")
    app.in_menu("Settings").get_by_label("Presentation").click()
    expect(app.page.get_by_text("Inspector", exact=True)).to_be_visible()


def test_a_presentation_leaves_every_button_on_a_phones_screen(site, open_tab):
    tab = open_tab(site, viewport=harness.PHONE, has_touch=True, is_mobile=True)
    tab.in_menu("Settings").get_by_label("Presentation").click()
    tab.page.keyboard.press("Escape")
    buttons = tab.page.locator(".op-presenting button:visible")
    expect(buttons.first).to_be_visible()
    ends = buttons.evaluate_all("all => all.map(each => each.getBoundingClientRect().right)")
    assert max(ends) <= harness.PHONE["width"]


def test_exports(app):
    app.press("Export")
    with app.download("Points with rank and score after the last stage (CSV)").open(
        encoding="utf-8-sig"
    ) as file:
        assert len(list(csv.DictReader(file))) == 160
    assert "mean precision" in app.download("Stage table (CSV)").read_text("utf-8")
    script = app.download("Script that repeats the fit (Python)")
    assert "all_captured" in subprocess.check_output([sys.executable, script], text=True)
    assert app.download("Figures at this stage (PNG)").read_bytes().startswith(b"\x89PNG")
    sheet = ElementTree.parse(app.download("Figures at this stage (SVG)")).getroot()
    assert len(sheet.findall("{*}svg")) == 4
    assert "remove #59 next" in "".join(sheet.itertext())


def test_the_exported_page_plays_with_no_server(app, open_tab, tmp_path):
    app.press("Next stage", "Export")
    app.until(lambda: app.page.evaluate("sessionStorage.getItem('optprec-stage')") == "1")
    file = tmp_path / "slides.html"
    file.write_bytes(app.download("Player for slides, offline (HTML)").read_bytes())
    slides = open_tab(file.as_uri(), offline=True, viewport=harness.PROJECTOR)
    slides.expect_stage(1)
    assert slides.traces() == app.traces()
    slides.in_menu("Playback").get_by_label("Speed", exact=True).select_option("4")
    slides.press("Play")
    expect(slides.sentence).to_contain_text("Every positive is captured")


def test_changing_page_loses_nothing_and_the_controls_still_show_the_scene(app):
    app.dataset("Moons")
    app.until(lambda: app.scene().title == "Moons")
    app.switch("Paper's")
    expect(app.page.locator(".op-program")).to_have_text("paper's program")
    app.press("Next stage")
    app.expect_stage(1)
    before, dataset = app.drawn(), app.page.get_by_role("combobox", name="Dataset")
    for title, landmark in [
        ("Compare", "The paper's Table 1"),
        ("Mean precision", "Ties can raise the score"),
        ("Compare", "Moons"),
        ("Four discriminants", "Which to choose"),
        ("Compare", "Moons"),
    ]:
        app.page.locator("header").get_by_role("link", name=title).click()
        expect(app.page.get_by_role("heading", name=landmark)).to_be_attached()
        if landmark == "The paper's Table 1":
            app.page.get_by_text("The explorer's data, or a file").click()
        if title != "Four discriminants":
            expect(dataset).to_have_value("Moons")
    app.page.locator("header").get_by_role("link", name="Explorer").click()
    app.expect_stage(1)
    assert app.drawn() == before
    expect(dataset).to_have_value("Moons")
    expect(app.in_menu("Settings").get_by_role("radio", name="Paper's")).to_be_checked()
