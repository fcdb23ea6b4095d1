"""The ranked list and the figures of both sides, against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, precision_score, recall_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from optprec_core import Dataset, OptPrecClassifier
from optprec_ui.scene.model import gallery_scene, scene_of

SIDES = ("Training", "Held out")


def scored(scene):
    """Each side's points, with the estimator's scores of them at every stage."""
    points = scene.points
    sides = (points.training, points.data.subset(points.held_out))
    model = OptPrecClassifier().fit(sides[0].X, sides[0].y)
    return [(data, list(model.staged_decision_function(data.X))) for data in sides]


def overlapping(n):
    y = np.arange(n) % 5 == 0
    X = np.random.default_rng(0).normal(size=(n, 2)) + 1.5 * y[:, None]
    return scene_of(Dataset(X, y, ("a", "b"), np.arange(n) + 1), "Mine", "")


def check_strip(tab, data, scores):
    """Every piece stands where the scores put it, in reading order, and within the window."""
    tab.at_rest()
    pieces = tab.page.locator(".op-strip [role=option]").evaluate_all(
        """nodes => nodes.map(node => ({...node.dataset, classes: node.className,
            box: node.getBoundingClientRect().toJSON(),
            clipped: node.scrollWidth > node.clientWidth}))"""
    )
    order = np.lexsort((data.y, -scores))
    assert [int(p["from"]) for p in pieces] == [0, *(int(p["to"]) for p in pieces[:-1])]
    assert int(pieces[-1]["to"]) == len(data)
    corners = [(round(p["box"]["y"]), p["box"]["x"]) for p in pieces]
    assert corners == sorted(corners)
    for piece in pieces:
        rows = order[int(piece["from"]) : int(piece["to"])]
        assert set(scores[rows] > 0) == {"op-accepted" in piece["classes"]}
        assert piece["box"]["width"] >= 12
        assert piece["box"]["right"] <= tab.page.viewport_size["width"]
        assert not piece["clipped"]
        if "id" in piece:
            assert (int(piece["id"]), "op-circle" in piece["classes"]) == (
                data.row_ids[rows[0]],
                data.y[rows[0]],
            )
        elif "op-run" in piece["classes"]:
            assert len(set(data.y[rows])) == 1
    expect(tab.page.locator(".op-cut")).to_be_visible()


def fraction(data, scores, point):
    ahead = data.y[scores >= scores[data.row_ids == point]]
    return f"{ahead.sum():,}/{len(ahead):,} = {ahead.mean():.2f}"


def test_the_switch_drives_the_list_and_every_figure(any_screen):
    tab, scene = any_screen, replace(overlapping(240), overlays=frozenset(["logistic"]))
    tab.open_scene(scene)
    sides = scored(scene)
    logistic = make_pipeline(StandardScaler(), LogisticRegression()).fit(
        sides[0][0].X, sides[0][0].y
    )
    tab.page.get_by_role("slider", name="Stage", exact=True).fill("6")
    tab.expect_stage(6)
    for name, (data, staged) in zip(SIDES, sides, strict=True):
        scores, y = staged[6], data.y
        value, before = (round(average_precision_score(y, each), 2) for each in (scores, staged[5]))
        # For a user's own data both are on show, whichever is chosen.
        expect(tab.button(name)).to_contain_text(f"{value:.2f}")
        tab.press(name)
        expect(tab.page.locator(".op-figure")).to_contain_text(f"{name.lower()}{value:.2f}")
        change = f"{abs(value - before):.2f}".replace("0.00", "same")
        expect(tab.page.locator(".op-change")).to_contain_text(change)
        check_strip(tab, data, scores)
        for plot in ("curve", "sizes"):
            expect(tab.plot(plot).locator("h2")).to_contain_text(name.lower())

        curve, spot = tab.trace(name.lower(), "curve"), tab.trace("accepted", "curve")
        assert np.diff(curve["x"]) @ curve["y"][1:] == pytest.approx(
            average_precision_score(y, scores)
        )
        assert [*spot["x"], *spot["y"]] == pytest.approx(
            [recall_score(y, scores > 0), precision_score(y, scores > 0)]
        )
        sets = tab.trace("sets", "curve")
        share = sum(y[scores >= s].mean() for s in scores[y & (scores > 0)]) / y.sum()
        assert np.dot(sets["width"], sets["y"]) == pytest.approx(share)
        # The plot's words and table read x as a recall.
        assert sets["x"][-1] == pytest.approx(recall_score(y, scores > 0))
        theirs = average_precision_score(y, logistic.decision_function(data.X))
        expect(tab.plot("curve")).to_contain_text(f"logistic {theirs:.2f}")

        top = y[scores >= np.sort(scores)[-10]]
        told = f"{top.sum()}/{len(top)} = {top.mean():.2f}"
        if name == "Held out":
            told += " ({:.2f} to {:.2f})".format(
                *binomtest(top.sum(), len(top)).proportion_ci(method="wilson")
            )
            expect(tab.page.locator(".op-basis")).to_contain_text(f"({y.sum()} positives)")
        expect(tab.in_menu("More numbers").locator(".op-top dd")).to_contain_text(told)
        tab.page.keyboard.press("Escape")
    tab.until(lambda: tab.scene().judge_held_out)
    tab.page.reload()
    expect(tab.button("Held out")).to_have_attribute("aria-pressed", "true")


def centre(locator):
    box = locator.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def test_the_list_the_scatter_and_the_curve_point_at_each_other(app):
    (data, staged), _ = scored(gallery_scene())
    app.press("Next stage")
    app.expect_stage(1)
    app.at_rest()
    scores = staged[1]
    row = np.flatnonzero(data.y)[np.argsort(-scores[data.y])[26]]
    point, precision = data.row_ids[row], data.y[scores >= scores[row]].mean()
    mark = app.page.locator(f".op-strip [data-id='{point}']")
    for pixel in (centre(mark), app.pixel(*data.X[row]), app.pixel(26.5 / 30, 0.1, "curve")):
        app.page.mouse.move(0, 0)
        expect(app.tip).to_be_hidden()
        app.page.mouse.move(*pixel)
        expect(app.tip).to_contain_text(f"Positive {point}")
        expect(app.tip).to_contain_text(fraction(data, scores, point))
        expect(mark).to_have_attribute("aria-selected", "true")
        for plot, spot in (("scatter", data.X[row]), ("curve", (27 / 30, precision))):
            ring = centre(app.plot(plot).locator(".op-highlight"))
            assert ring == pytest.approx(app.pixel(*spot, plot), abs=1.5)


def test_the_list_is_read_by_keyboard_and_opens_into_a_table(app):
    (data, staged), _ = scored(gallery_scene())
    order = np.lexsort((data.y, -staged[0]))
    app.button("Inspector").focus()
    for key in ("Tab", "ArrowRight", "ArrowRight"):
        app.page.keyboard.press(key)
    expect(app.tip).to_contain_text(f"Positive {data.row_ids[order[2]]}")
    app.expect_stage(0)
    app.page.keyboard.press("Enter")
    expect(
        app.page.get_by_role("heading", name=f"Positive {data.row_ids[order[2]]}")
    ).to_be_visible()
    app.press("Table")
    rows = app.page.locator(".op-table tbody tr")
    expect(rows).to_have_count(100)
    # The rows are made again when Python has sent the features.
    expect(app.button("Sort by x₁")).to_be_visible()
    for text, row in zip(rows.all_inner_texts(), order, strict=False):
        assert f"tive {data.row_ids[row]}\t" in text
        assert (fraction(data, staged[0], data.row_ids[row]) in text) == data.y[row]
    app.press("Later rows")
    expect(rows).to_have_count(20)


def test_fifty_thousand_rows_stay_legible(any_screen):
    tab, scene = any_screen, overlapping(50_000)
    tab.open_scene(scene)
    tab.press("Last stage")
    tab.expect_stage(24)
    for side, (data, staged) in enumerate(scored(scene)):
        tab.press(SIDES[side])
        expect(tab.page.locator(".op-explorer")).to_have_attribute("data-side", str(side))
        check_strip(tab, data, staged[-1])
    tail = tab.page.locator(".op-mixture").last
    rank = int(tail.get_attribute("data-from"))
    tail.click()
    expect(tab.page.locator(f".op-table [data-place='{rank}']")).to_be_visible()


def test_a_ranking_in_which_the_classes_tie_says_so(app):
    title = app.page.locator(".op-ranking h2")
    expect(title).to_contain_text("best first")
    app.dataset("Needle in a haystack")
    app.switch("Paper's")
    expect(title).to_contain_text("ties underlined")
