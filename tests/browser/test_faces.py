"""Pictures and messages, wherever a point is named."""

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.views.explorer import Explorer
from tests.support import harness
from tests.support.messages import HOSTILE, message_file

EIGHTS = gallery_scene(default_recipe("eights"))
RUN = Explorer(EIGHTS).view().run
GREYS = "c => [...c.getContext('2d').getImageData(0, 0, 8, 8).data].filter((_, i) => i % 4 == 0)"


def expect_picture(place, point):
    picture = place.get_by_role("img", name=f"Picture of point {point}", exact=True).first
    assert picture.evaluate(GREYS) == EIGHTS.points.data.faces[point - 1].ravel().tolist()
    return picture


@pytest.mark.parametrize("host", ["app", "site"])
def test_the_eights_have_their_pictures_everywhere(host, open_tab, request, tmp_path):
    tab, asked = open_tab("about:blank"), []
    tab.page.context.on("request", lambda each: asked.append(each.url))
    tab.page.goto(request.getfixturevalue("site" if host == "site" else "server"))
    tab.dataset("Ring")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Ring")
    assert not any("load_digits" in url for url in asked)
    tab.dataset("Find the eights")
    page, removed = tab.page, RUN.id(RUN.stages[0].removed)
    in_strip = expect_picture(page.get_by_role("listbox", name="Ranking"), removed)
    assert in_strip.bounding_box()["width"] >= 36
    assert any("load_digits" in url for url in asked) == (host == "site")
    in_strip.hover()
    expect_picture(tab.tip, removed)
    expect_picture(page.locator(".op-story"), removed).click(force=True)
    expect_picture(page.get_by_role("region", name="A point's card"), removed)
    tab.press("Why?")
    for row in RUN.stages[0].duals:
        expect_picture(page.locator(".op-story"), RUN.id(row))
    tab.press("Export")
    (file := tmp_path / "slides.html").write_bytes(
        tab.download("Player for slides, offline (HTML)").read_bytes()
    )
    slides = open_tab(file.as_uri())
    slides.press("Table")
    expect_picture(slides.page.locator(".op-table"), removed)


@pytest.mark.parametrize("size", [harness.SMALL, harness.PHONE])
def test_the_strip_of_pictures_keeps_to_the_screen(open_tab, size):
    tab = open_tab(viewport=size)
    tab.dataset("Find the eights")
    expect(tab.page.locator(".op-pictured")).to_be_visible()
    for name in ("Last stage", "Held out"):
        tab.press(name)
        tab.at_rest()
        edges = "nodes => nodes.map(n => n.getBoundingClientRect().right)"
        assert (
            100 < np.max(tab.page.locator(".op-strip > span").evaluate_all(edges)) <= size["width"]
        )


def test_a_file_of_messages_is_read_as_words_and_stays_text(app):
    page = app.page
    app.upload("messages.csv", message_file())
    expect(page.get_by_role("dialog")).to_contain_text(
        "60 positives among 240 rows, by their words"
    )
    app.press("Explore")
    expect(app.plot("weights")).to_contain_text("Words against and for")
    expect(page.get_by_role("region", name="Against the other model")).to_contain_text(
        "usually better"
    )
    expect(page.locator(".op-story q")).to_contain_text(", ok?")
    app.press("Table")
    page.get_by_label("Search by id").fill("onerror")
    expect(page.locator(".op-table q")).to_have_text(HOSTILE)
    app.press("positive 2")
    expect(page.locator(".op-message")).to_have_text(HOSTILE)
    expect(page.locator(".op-message mark").filter(has_text="prize")).to_have_count(1)
    assert not page.locator(".op-explorer img").count()
    page.reload()
    expect(app.plot("weights")).to_contain_text("Words against and for")
