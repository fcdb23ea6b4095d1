from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_core import Dataset
from optprec_ui.scene.model import gallery_scene, scene_of

START = gallery_scene().points


def size(tab):
    return len(tab.scene().points.data)


def spot_of(tab, point):
    data = tab.scene().points.data
    return data.X[data.row_ids == point][0]


def loner(tab):
    """The leftmost point on show: a negative with room around it."""
    return min(tab.drawn().items(), key=lambda item: item[1])


@pytest.fixture
def canvas(app):
    app.dataset("Draw your own")
    expect(app.sentence).to_contain_text("Nothing to fit yet")
    return app


def test_twenty_quick_clicks_give_twenty_points_where_they_fell(canvas):
    spots = [(1 + 0.4 * i, 2 + i % 5) for i in range(20)]
    for pixel in [canvas.pixel(*spot) for spot in spots]:
        canvas.page.mouse.click(*pixel)
    canvas.until(lambda: size(canvas) == 20)
    assert np.abs(canvas.scene().points.data.X - spots).max() < 0.05
    expect(canvas.sentence).to_contain_text("One class so far")
    canvas.draw_with("Negative")
    canvas.click_at(5, 9)
    expect(canvas.sentence).to_contain_text("captures 20 of the 20 positives")
    assert canvas.ranges() == [[0, 10], [0, 10]]


def test_a_point_appears_before_the_server_hears_of_it(canvas):
    canvas.page.mouse.move(*canvas.pixel(5, 5))
    canvas.page.mouse.down()
    inked = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    assert canvas.page.locator(".op-canvas").evaluate(inked)
    assert size(canvas) == 0
    canvas.page.mouse.up()
    canvas.until(lambda: len(canvas.drawn()) == 1)
    canvas.until(lambda: not canvas.page.locator(".op-canvas").evaluate(inked))


def test_a_spray_stays_within_its_radius_and_is_undone_whole(canvas):
    canvas.draw_with("Spray")
    canvas.page.get_by_label("Radius").fill("20")
    canvas.drag((5, 5), (5, 5), release=False)
    canvas.until(lambda: len(canvas.drawn()) > 12)
    canvas.page.mouse.up()
    canvas.until(lambda: size(canvas) > 12)
    canvas.press("Undo")
    canvas.until(lambda: size(canvas) == 0)
    canvas.page.keyboard.press("Control+Shift+Z")
    canvas.until(lambda: size(canvas) > 12)
    pixels = np.array([canvas.pixel(*spot) for spot in canvas.scene().points.data.X.tolist()])
    assert np.hypot(*(pixels - canvas.pixel(5, 5)).T).max() <= 21


def test_a_drag_refits_on_the_way_and_keeps_stage_axes_and_split(app):
    app.press("Next stage")
    app.draw_with("Move")
    app.expect_stage(1)
    (point, start), axes, line = loner(app), app.ranges(), app.trace("line")
    app.drag(start, (2.5, 0), release=False)
    app.until(lambda: app.trace("line") != line)
    app.page.mouse.move(*app.pixel(2, 1))
    app.page.mouse.up()
    app.until(lambda: np.allclose(spot_of(app, point), (2, 1), atol=0.05))
    app.expect_stage(1)
    assert app.ranges() == axes
    assert (app.scene().points.held_out == START.held_out).all()
    app.page.keyboard.press("Control+Z")
    app.until(lambda: app.trace("line") == line)
    expect(app.button("Undo")).to_be_disabled()


def test_flip_erase_and_clear(app):
    point, spot = loner(app)
    app.draw_with("Flip")
    app.click_at(*spot)
    app.until(lambda: app.scene().points.data.y[point - 1])
    app.draw_with("Erase")
    app.drag(spot, (0, spot[1]))
    on_the_way = (np.abs(START.data.X[:, 1] - spot[1]) < 0.2) & (START.data.X[:, 0] < 0)
    app.until(
        lambda: not np.isin(START.data.row_ids[on_the_way], app.scene().points.data.row_ids).any()
    )
    app.press("Clear")
    app.until(lambda: size(app) == 0)
    app.press("Undo")
    app.until(lambda: size(app) > 100)
    app.press("Undo", "Undo")
    app.until(lambda: app.scene().points.digest == START.digest)
    app.press("Redo")
    app.until(lambda: app.scene().points.data.y[point - 1])


def test_drawing_is_in_data_units_after_a_pan_and_a_zoom(app):
    whole = app.ranges()
    app.drag((0, 0), (0.7, 0.5))
    app.until(lambda: app.ranges() != whole)
    panned = app.ranges()
    app.page.mouse.wheel(0, -400)
    app.until(lambda: app.ranges() != panned)
    zoomed = app.ranges()
    app.draw_with("Add")
    app.click_at(0.5, 0.25)
    app.until(lambda: 161 in app.drawn())
    assert app.drawn()[161] == pytest.approx((0.5, 0.25), abs=0.03)
    assert app.ranges() == zoomed


def test_touch(open_tab):
    tab = open_tab(has_touch=True)
    tab.expect_stage(0)
    tab.button("Draw").tap()
    tab.page.touchscreen.tap(*tab.pixel(3, 2))
    tab.until(lambda: 161 in tab.drawn())
    tab.button("Move").tap()
    tab.touch(*([tab.pixel(3, y)] for y in (2, 1, -1)))
    tab.until(lambda: np.allclose(tab.drawn()[161], (3, -1), atol=0.05))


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
