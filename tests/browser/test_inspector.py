"""The inspector beside the scatter: a researcher's way through it, in the app and on the site."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import average_precision_score

from optprec_core import Dataset, OptPrecClassifier, precision_lost
from optprec_core.cascade.settings import Settings
from optprec_ui.scene.model import scene_of
from optprec_ui.views.explorer import Explorer, exports

LABELS = np.arange(400) % 5 == 0
X = (np.random.default_rng(1).normal(size=(400, 3)) + 1.2 * LABELS[:, None]).round(3)
DATA = Dataset(X, LABELS, ("a", "<b>b</b>", "c"), np.arange(400) + 1)
SCENE = replace(
    scene_of(DATA, "Mine", ""), settings=Settings(max_stages=4), stage=3, judge_held_out=True
)
TRAIN, TEST = SCENE.points.training, DATA.subset(SCENE.points.held_out)


def scores(**settings):
    model = OptPrecClassifier(max_stages=4, **settings).fit(TRAIN.X, TRAIN.y)
    return model.decision_function(TEST.X)


@pytest.fixture(params=["app", "site"])
def host(request, open_tab):
    tab = open_tab(request.getfixturevalue("site") if request.param == "site" else "/")
    tab.expect_stage(0)
    tab.open_scene(SCENE)
    tab.expect_stage(3)
    return tab


def listed(tab):
    """The ids in the table, from the top."""
    return tab.page.locator(".op-table .op-point").evaluate_all("n => n.map(b => +b.dataset.point)")


def test_from_the_lost_precision_to_a_card_and_a_second_run(host):
    page, score = host.page, scores()
    host.press("Inspector")
    worst = int(TEST.row_ids[precision_lost(TEST.y, score).argmax()])
    first = page.get_by_role("region", name="False alarms").get_by_role("button").first
    expect(first).to_have_text(str(worst))
    first.click()
    card = page.get_by_role("region", name="A point's card")
    expect(card).to_contain_text("so it is a false alarm")
    expect(card.get_by_role("cell", name="<b>b</b>")).to_be_visible()
    host.until(lambda: host.trace("card")["x"] == [host.drawn()[worst][0]])
    page.keyboard.press("Escape")
    expect(first).to_be_focused()

    missed = TEST.row_ids[TEST.y & (score <= 0)]
    host.press(f"{len(missed)} missed positives")
    lit = host.until(lambda: host.trace("lit"))
    assert sorted(lit["x"]) == sorted(host.drawn()[point][0] for point in missed)
    page.get_by_role("tab", name="Points").click()
    host.until(lambda: sorted(listed(host)) == missed.tolist())
    host.press("Clear the highlight")
    page.get_by_role("combobox", name="Across").select_option(label="c")
    host.until(lambda: host.drawn()[worst][0] == X[worst - 1, 2])

    host.press("Close the inspector", "Pin this run")
    verdict = page.get_by_role("region", name="Against the other model")
    expect(verdict).to_contain_text("Nothing differs")
    menu = host.in_menu("Settings")
    menu.get_by_role("radio", name="Average").click()
    figures = (average_precision_score(TEST.y, each) for each in (scores(combine="average"), score))
    expect(verdict).to_contain_text("mean precision{:.2f}{:.2f}".format(*figures))
    value = page.locator(".op-value").bounding_box()
    assert menu.bounding_box()["y"] > value["y"] + value["height"]
    host.press("Check on other splits")
    expect(page.get_by_role("tabpanel")).to_contain_text("Held out over 15 splits")
    host.press("Try every C")
    host.graph("by-c").scroll_into_view_if_needed()
    host.until(lambda: host.traces("by-c"))
    host.click_at(-2, host.ranges("by-c")[1][1] - 0.02, "by-c")
    expect(verdict).to_contain_text("C changed from 1 to 0.01")
    host.until(lambda: host.scene().settings.C == 0.01)
    page.reload()
    expect(verdict).to_contain_text(
        "C changed from 1 to 0.01; Combine the stages changed from Cascade to Average"
    )


def test_the_table_sorts_filters_and_searches_also_in_an_exported_player(open_tab, tmp_path):
    view, score = Explorer(replace(SCENE, last_given_id=0)).view(), scores()
    (file := tmp_path / "player.html").write_text(exports.player(SCENE, view.whole_film), "utf-8")
    tab = open_tab(file.as_uri())
    tab.press("Table")
    tab.until(lambda: listed(tab) == TEST.row_ids[np.argsort(-score)].tolist())
    for name, rows in {
        "Found": TEST.y & (score > 0),
        "Missed": TEST.y & (score <= 0),
        "False alarms": ~TEST.y & (score > 0),
        "All": slice(None),
    }.items():
        tab.page.get_by_label("Show only").select_option(label=name)
        assert sorted(listed(tab)) == TEST.row_ids[rows].tolist() != []
    for sign in (1, -1):
        tab.press("Sort by c")
        assert X[np.subtract(listed(tab), 1), 2].tolist() == sorted(TEST.X[:, 2])[::sign]
    point = int(TRAIN.row_ids[1])
    tab.page.get_by_label("Search by id").fill(f"#{point}")
    assert listed(tab)[0] == point
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("heading", name=f"Negative {point}")).to_be_visible()
    expect(tab.page.locator(".op-explorer")).to_have_attribute("data-side", "0")
    assert not tab.page.locator(".op-count").count()


def test_a_card_opens_from_the_scatter_and_the_list_and_gives_the_screen_back(any_screen):
    tab, card = any_screen, any_screen.page.get_by_role("region", name="A point's card")
    point, spot = next(iter(tab.drawn().items()))
    tab.click_at(*spot)
    expect(card.get_by_role("heading", level=2).first).to_have_text(f"Negative {point}")
    expect(card).to_contain_text("its dual is")
    tab.page.locator(".op-strip .op-hollow").first.click()
    expect(card).to_contain_text("Any straight line must rank at least")
    expect(card).to_be_in_viewport(ratio=0.3)
    tab.press("Close the card")
    expect(card).to_be_hidden()
    assert not tab.trace("card")


def test_escape_closes_a_card_wherever_it_was_clicked_open(app):
    card, spot = (
        app.page.get_by_role("region", name="A point's card"),
        next(iter(app.drawn().values())),
    )
    mark = app.page.locator(".op-strip .op-hollow").first
    curve = partial(app.graph("curve").click, position={"x": 480, "y": 60})
    for click in (lambda: app.click_at(*spot), mark.click, curve):
        click()
        expect(card).to_be_visible()
        app.page.keyboard.press("Escape")
        expect(card).to_be_hidden()


def test_a_mistyped_cell_costs_no_other_edit(app):
    app.press("Table", "Edit")
    for name, text in (("x₁ of point 1", "1,25"), ("x₂ of point 2", "two")):
        app.page.get_by_label(name, exact=True).fill(text)
    app.press("Delete point 3", "Add a row")
    for key in ("4", "Tab", "5"):
        app.page.keyboard.press(key)
    app.press("Apply changes")
    expect(app.page.get_by_role("alert").filter(has_text="“two” is not a number")).to_be_visible()
    app.press("Earlier rows")
    app.page.get_by_label("x₂ of point 2", exact=True).fill("2")
    app.button("Apply changes").dblclick()
    data = app.until(lambda: (each := app.scene().points.data).X[0, 0] == 1.25 and each)
    assert (data.X[1, 1], data.row_ids[2], data.X[-1].tolist()) == (2, 4, [4, 5])
    assert len(data) == 160
    app.press("Undo")
    app.until(lambda: app.scene().points.data.row_ids[2] == 3)


def test_why_gives_the_held_out_side_back_and_the_last_stage_leads_to_the_inspector(app):
    app.open_scene(SCENE)
    app.press("Why?")
    expect(app.page.locator(".op-explorer")).to_have_attribute("data-side", "0")
    app.press("Why?", "Where is precision lost?")
    expect(app.page.get_by_role("tabpanel")).to_contain_text("held-out mean precision is")


def test_after_a_reload_the_first_example_cannot_be_taken_for_ones_own_scene(app):
    app.open_scene(SCENE)
    app.until(lambda: app.scene().title == "Mine")
    app.page.add_init_script("""window.seen = new Set();
        new MutationObserver(() => {
            const player = document.querySelector(".op-explorer:not([inert]) h1");
            if (player?.textContent) seen.add(player.textContent);
        }).observe(document, { subtree: true, childList: true, attributes: true });""")
    app.page.reload()
    app.expect_stage(3)
    assert app.page.evaluate("[...seen]") == ["Mine"]
