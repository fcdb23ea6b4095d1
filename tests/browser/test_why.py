"""The mode Why?."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_core import fewest_negatives_ahead, stage_balance
from optprec_core.cascade.settings import Settings
from optprec_ui.scene.model import gallery_scene
from optprec_ui.views.explorer import Explorer

RUN = Explorer().view().run
X, y = RUN.training.X, RUN.training.y


def ask_why(tab):
    tab.press("Why?")
    expect(tab.sentence).to_contain_text("not cleared the margin")
    tab.at_rest()


def slack_lines(tab):
    """Where each one starts and ends. A gap parts them, and each has five corners."""
    trace = tab.trace("slack")
    corners = np.array([trace["x"], trace["y"]], float).T.reshape(-1, 6, 2)
    return corners[:, 0], corners[:, 4]


def turn(tab, degrees):
    tab.page.get_by_role("slider", name="Turn the line").fill(str(degrees))
    expect(tab.sentence).to_contain_text(f"Turned by {abs(degrees)}°")


def test_the_forces_are_the_librarys_and_take_the_place_of_the_charts(app):
    assert app.trace("slack") is None
    expect(app.page.get_by_role("slider", name="Turn the line")).to_be_hidden()
    ask_why(app)
    expect(app.plot("curve")).to_be_hidden()
    for k, stage in enumerate(RUN.stages[:2]):
        app.expect_stage(k)
        app.at_rest()
        balance, margin = stage_balance(RUN.stages, k, X, y, 1.0), stage.threshold - 1
        starts, ends = slack_lines(app)
        assert sorted(starts.round(6).tolist()) == sorted(
            X[y & (X @ stage.weights > margin + 1e-4)].tolist()
        )
        assert ends @ stage.weights == pytest.approx(margin, abs=1e-5)
        star = app.trace("centre of the push")
        assert [*star["x"], *star["y"]] == pytest.approx(balance.centre)
        for row, share in balance.shares.items():
            expect(app.plot()).to_contain_text(f"#{RUN.id(row)} bears {share:.0%}")
        app.press("Next stage")
    app.page.reload()
    expect(app.sentence).to_contain_text("not cleared the margin")
    app.press("Why?")
    expect(app.plot("curve")).to_be_visible()
    app.until(lambda: app.trace("slack") is None)


def test_the_line_turns_without_python_and_the_count_disagrees_with_the_cost(app):
    ask_why(app)
    app.until(lambda: "why" in app.scene().overlays)
    # From here on, nothing that the page sends arrives.
    app.page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    turn(app, -12)
    expect(app.sentence).to_contain_text("captures 1 more, and it costs more")
    (a, b) = np.array([app.trace("turned")["x"], app.trace("turned")["y"]]).T
    side = (X - a) @ [b[1] - a[1], a[0] - b[0]] / np.hypot(*(b - a))
    side *= np.sign(side[y].mean())
    assert side[~y].max() == pytest.approx(0, abs=1e-5)
    assert (side[y] > 0).sum() == RUN.sizes[0] + 1
    turn(app, 90)
    expect(app.sentence).to_contain_text("the anchor forbids it")
    app.press("Back to the program's line")
    expect(app.sentence).to_contain_text("not cleared the margin")

    handle = app.page.locator(".op-turner")
    handle.hover()
    app.page.mouse.down()
    box = handle.bounding_box()
    app.page.mouse.move(box["x"] - 40, box["y"], steps=4)
    app.page.mouse.up()
    expect(app.sentence).to_contain_text("Turned by")
    app.press("Next stage")
    expect(app.sentence).to_contain_text("not cleared the margin")


def test_raising_c_narrows_the_margin(app):
    ask_why(app)
    before = len(slack_lines(app)[0])
    app.page.get_by_role("slider", name="C, the cost of a miss").fill("8")
    app.until(lambda: app.scene().settings.C == 10)
    app.until(lambda: 0 < len(slack_lines(app)[0]) < before)


def test_a_positive_says_why_it_comes_when_it_does(app):
    ask_why(app)
    depths = fewest_negatives_ahead(X, y)
    row = np.flatnonzero(y)[depths.argmax()]
    app.click_at(*X[row])
    card = app.page.get_by_role("region", name="A point's card")
    expect(card).to_contain_text(f"at least {depths.max()} negative")
    expect(app.sentence).to_contain_text(f"ranks positive {RUN.id(row)} earlier than the green")
    assert len(app.traces()[-2]["x"]) == depths.max()
    app.click_at(-2, 2)
    expect(app.sentence).to_contain_text("not cleared the margin")


def test_under_the_kernel_the_shares_are_bars(app):
    app.open_scene(replace(gallery_scene(), title="Bent", settings=Settings(kernel="rbf")))
    ask_why(app)
    expect(app.plot("shares")).to_be_visible()
    expect(app.page.get_by_role("slider", name="Turn the line")).to_be_hidden()
    assert app.trace("margin")["x"]


def test_the_exported_player_has_it(app):
    app.press("Export")
    page = app.download("Player for slides, offline (HTML)").read_text("utf-8")
    app.page.goto("about:blank")
    app.page.set_content(page)
    app.expect_stage(0)
    ask_why(app)
    turn(app, 20)


def test_the_site_has_it_before_python_has_come(site, open_tab):
    tab = open_tab("about:blank")
    tab.page.context.route("**/python*.bin", lambda route: None)
    tab.page.goto(site)
    tab.expect_stage(0)
    ask_why(tab)
    turn(tab, 20)
