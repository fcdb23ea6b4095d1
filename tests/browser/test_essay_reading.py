"""A reader works through the essay. What the browser counts is held against scikit-learn."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import average_precision_score

from optprec_core import best_direction, decompose
from optprec_ui.scene.model import gallery_scene

POINTS = gallery_scene().points
X, Y = POINTS.data.X[~POINTS.held_out], POINTS.data.y[~POINTS.held_out]
Z = (X - X.mean(axis=0)) / X.std(axis=0)


def part(tab, name):
    figure = tab.page.locator(f"[data-part={name}]")
    figure.locator(".main-svg").first.wait_for()
    figure.evaluate("node => node.scrollIntoView({block: 'center'})")
    return figure


def shown(figure, name):
    return float(figure.get_attribute(f"data-{name}") or "nan")


def scores(figure):
    angle = shown(figure, "angle")
    return Z @ [np.cos(angle), np.sin(angle)]


def middle(tab, plot):
    box = tab.graph(plot).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_dragging_the_direction_and_the_threshold(open_tab):
    tab = open_tab("/mean_precision")
    mouse, ranking = tab.page.mouse, part(tab, "ranking")
    x, y = middle(tab, "plane")
    mouse.move(x - 100, y)
    mouse.down()
    mouse.move(x + 120, y + 40, steps=6)
    # The picture follows before the button is let go.
    tab.until(lambda: abs(np.tan(shown(ranking, "angle")) + 1 / 3) < 0.02)
    mouse.up()
    tab.drag((0.8, 1), (0.3, 1), "line")
    tab.until(lambda: abs(shown(ranking, "threshold") - 0.3) < 0.02)
    accepted = scores(ranking) >= shown(ranking, "threshold")
    hits = (accepted & Y).sum()
    expect(ranking).to_contain_text(f"precision = {hits} found ÷ {accepted.sum()} accepted")
    expect(ranking).to_contain_text(f"recall = {hits} found ÷ {Y.sum()} positives")

    sets = part(tab, "sets")
    expect(sets).to_contain_text(f"{average_precision_score(Y, scores(ranking)):.3f} =")
    sizes = [len(rows) for rows in decompose(Y, scores(sets)).sets.values()]
    written = [int(text.split("=")[1]) for text in sets.locator("small").all_inner_texts()]
    assert written == sizes[:7]

    landscape = part(tab, "landscape")
    tab.drag((90, 0.5), (-60, 0.5), "whole")
    tab.until(lambda: abs(np.degrees(shown(landscape, "angle")) + 60) < 1)
    expected = average_precision_score(Y, scores(landscape))
    assert shown(landscape, "mean-precision") == pytest.approx(expected, abs=1e-12)
    expect(landscape).to_contain_text("ahead of you")
    best = f"{best_direction(X, Y).mean_precision:.4f}"
    tab.press(f"Untied optimum {best}")
    expect(landscape).to_contain_text(f"{best}. That is the optimum")

    angle = shown(landscape, "angle")
    tab.page.get_by_role("link", name="Explorer").click()
    tab.expect_stage(0)
    tab.page.get_by_role("link", name="Mean precision").click()
    tab.until(lambda: shown(part(tab, "ranking"), "angle") == angle)


def test_by_touch_and_keyboard_on_a_tablet(open_tab):
    tab = open_tab("/mean_precision", has_touch=True, viewport={"width": 820, "height": 1100})
    ranking = part(tab, "ranking")
    x, y = middle(tab, "plane")
    device = tab.page.context.new_cdp_session(tab.page)
    for kind, points in [
        ("touchStart", [{"x": x - 70, "y": y + 40}]),
        ("touchMove", [{"x": x - 70, "y": y}]),
        ("touchMove", [{"x": x - 70, "y": y - 70}]),
        ("touchEnd", []),
    ]:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    tab.until(lambda: abs(np.degrees(shown(ranking, "angle")) % 360 - 135) < 2)
    ranking.get_by_role("slider", name="Threshold").press("End")
    expect(ranking).to_contain_text("nothing is accepted")

    for name, words in [
        ("repair", "the margin program gives up"),
        ("imbalance", "With 1,000 negatives"),
        ("convergence", "10,000 positives and 100,000 negatives"),
        ("ties", "our rule gives 0.200, positives first 1.000, and the trapezoid 0.600"),
    ]:
        part(tab, name).get_by_role("slider").press("End")
        expect(part(tab, name)).to_contain_text(words)
    assert not tab.trace("line", "margin")["x"]
    assert tab.trace("line", "anchored")["x"]

    sentence = part(tab, "imbalance").get_by_role("status")
    before = sentence.inner_text()
    tab.page.get_by_text("Far apart").click()
    expect(sentence).not_to_have_text(before)
    expect(sentence).to_contain_text("With 1,000 negatives")


def test_a_legend_lists_only_what_is_painted(open_tab):
    page = open_tab("/mean_precision").page
    found = page.locator("[data-plot=line] .op-legend span", has_text="found")
    expect(found).to_be_visible()
    page.get_by_role("slider", name="Threshold θ").press("End")
    expect(found).to_be_hidden()
