"""A user's work is kept, or is one Undo away and the page says so."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_core import Dataset
from optprec_ui.scene.model import default_recipe, gallery_scene, scene_of
from optprec_ui.scene.storage import to_link

MOONS = gallery_scene(default_recipe("moons"))


def add_a_point(tab, spot, point):
    tab.draw_with("Add")
    tab.click_at(*spot)
    tab.until(lambda: point in tab.scene().points.data.row_ids)


def test_a_link_in_the_same_tab_leaves_the_drawing_one_undo_away(app, server):
    add_a_point(app, (3, 2), 161)
    app.page.goto(to_link(MOONS, f"{server}/"))
    expect(app.page.get_by_text("Undo brings that back")).to_be_visible()
    app.until(lambda: app.scene().title == "Moons")
    app.press("Undo")
    app.until(lambda: app.drawn().get(161) == pytest.approx((3, 2), abs=0.05))


def test_back_does_not_open_the_link_over_the_edits(open_tab, server):
    tab = open_tab(to_link(MOONS, f"{server}/"))
    tab.expect_stage(0)
    add_a_point(tab, (0.5, 0.2), 201)
    tab.page.go_back()
    tab.until(lambda: "scene=" not in tab.page.url)
    add_a_point(tab, (0.6, 0.2), 202)
    assert len(tab.scene().points.data) == 202


@pytest.mark.parametrize("reload", [False, True])
def test_strokes_made_while_the_connection_is_cut_arrive_once(open_tab, server, reload):
    tab, wires, cut = open_tab("about:blank"), [], []

    def connect(wire):
        if not cut:
            wires.append((wire, wire.connect_to_server()))

    tab.page.route_web_socket("**/_stcore/stream", connect)
    tab.page.goto(server)
    tab.expect_stage(0)
    add_a_point(tab, (3, 2), 161)
    cut.append(True)
    # The old wire takes what it is sent, and passes none of it on.
    wires[0][0].on_message(lambda message: None)
    for x in (3.5, 4):
        tab.click_at(x, 2)
    expect(tab.page.get_by_text("Waiting for the server")).to_be_visible()
    cut.clear()
    if reload:
        tab.page.reload()
    else:
        for end in wires[0]:
            end.close()
    tab.until(lambda: len(tab.drawn()) == 123 and len(tab.scene().points.data) == 163, seconds=60)
    assert tab.scene().points.data.X[-3:, 0] == pytest.approx([3, 3.5, 4], abs=0.05)
    expect(tab.page.get_by_text("Waiting for the server")).to_be_hidden()


def test_the_stage_outlasts_a_change_of_dataset_and_a_reload_during_play(app):
    app.press("Next stage", "Next stage", "Next stage")
    app.dataset("Moons")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Moons")
    app.expect_stage(0)
    app.press("Undo")
    app.expect_stage(3)
    app.press("Redo")
    app.until(lambda: app.scene().title == "Moons")
    app.press("Play")
    stage = app.page.locator(".op-explorer")
    app.until(lambda: int(stage.get_attribute("data-stage")) >= 2)
    app.page.reload()
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Moons")
    app.until(lambda: int(stage.get_attribute("data-stage")) >= 2)


def test_a_probe_does_not_lead_back_to_another_datasets_stage(app):
    app.press("Last stage")
    app.click_at(4.5, -2.5)
    expect(app.button("Remove probe")).to_be_visible()
    app.dataset("Moons")
    expect(app.button("Remove probe")).to_be_hidden()
    app.click_at(-1, -0.4)
    app.press("Remove probe")
    app.expect_stage(0)


def test_new_data_gets_its_own_axes_and_a_close_view_keeps_its_digits(app):
    X = np.random.default_rng(0).normal(size=(60, 2))
    near = scene_of(Dataset(X, X[:, 0] > 1, ("a", "b"), np.arange(60) + 1), "mine.csv", "")
    app.open_scene(replace(near, frame=near.frame._replace(right=20_000.0)))
    app.page.mouse.move(*app.pixel(1, 0))
    while np.ptp(app.ranges()[0]) > 2000:
        app.page.mouse.wheel(0, -100)
        app.page.wait_for_timeout(50)
    (left, right), (bottom, top) = app.ranges()
    app.draw_with("Spray")
    app.click_at((left + right) / 2, (bottom + top) / 2)
    app.until(lambda: len(app.scene().points.data) > 60)
    assert (app.scene().points.data.X[60:, 0] % 1).any()

    far = scene_of(replace(near.points.data, X=X + 500), "mine.csv", "")
    app.open_scene(far)
    app.until(lambda: np.allclose(np.ravel(app.ranges()), far.frame))
