import numpy as np
from playwright.sync_api import expect

from optprec_core.explain.fates import each_alternative, fates, passed_down
from optprec_core.explain.run import fit_run
from optprec_ui.scene.model import gallery_scene

POINTS = gallery_scene().points
RUN = fit_run(POINTS.data, POINTS.held_out)
RUNNER_UP = min(RUN.stages[0].duals, key=RUN.stages[0].duals.get)


def open_inspector(tab, name):
    tab.page.get_by_text("Inspector", exact=True).click()
    tab.page.get_by_role("tab", name=name).click()


def test_hovering_tells_a_points_story(app):
    row, fate = RUN.stages[-1].captured[0], fates(RUN, RUN.training)
    app.press("Last stage")
    app.expect_stage(len(RUN.stages) - 1)
    app.page.mouse.move(*app.pixel(*RUN.training.X[row]))
    story = app.tip
    expect(story).to_contain_text(f"Positive {RUN.id(row)}")
    expect(story).to_contain_text(f"captured at stage {len(RUN.stages) - 1}")
    expect(story).to_contain_text(
        f"{fate.positives[row]}/{fate.ranks[row]} = {fate.precisions[row]:.2f}"
    )


def test_choosing_a_set_lights_it_up_everywhere(app):
    app.press("Last stage")
    app.expect_stage(len(RUN.stages) - 1)
    app.page.mouse.move(*app.pixel(1, 3, "sizes"))
    expect(app.tip).to_contain_text("Stage 1")
    app.click_at(1, 3, "sizes")
    expect(app.button("Show all sets")).to_be_visible()
    size = len(RUN.stages[1].captured)
    for plot, count in [("scatter", size), ("curve", size), ("sizes", 1)]:
        trace = next(trace for trace in app.traces(plot) if trace.get("$sets"))
        assert [trace["$sets"][i] for i in trace["selectedpoints"]] == [1] * count
    app.press("Show all sets")
    app.until(lambda: not any("selectedpoints" in trace for trace in app.traces()))


def test_what_if_refits_beside_a_ghost_until_an_edit_makes_it_impossible(app):
    point, spot = RUN.id(RUNNER_UP), RUN.training.X[RUNNER_UP]
    app.click_at(*spot)
    app.press(f"Remove #{point} instead")
    expect(app.sentence).to_contain_text(f"You chose negative {point}")
    app.press("Next stage")
    expect(app.sentence).to_contain_text(f"Without negative {point}")
    assert all(app.trace("greedy", plot) for plot in ("scatter", "curve", "progress", "sizes"))
    assert app.trace("greedy")["x"] != app.trace("line")["x"]

    app.draw_with("Flip")
    app.click_at(*spot)
    expect(app.page.get_by_text(f"point {point} at stage 0 was dropped")).to_be_visible()
    app.press("Undo")
    app.until(lambda: app.scene().forced == ((0, point),))
    app.press("Back to greedy")
    app.until(lambda: not app.trace("greedy"))


def test_previews_for_each_support_negative(app):
    open_inspector(app, "What if")
    app.press("Try each support negative")
    for _, dual, n_captured in each_alternative(RUN, 0):
        expect(
            app.page.get_by_text(f"dual {dual:.3g}: without it, S₁ would hold {n_captured} ")
        ).to_be_visible()
    app.press(f"Remove {RUN.id(RUNNER_UP)}")
    expect(app.sentence).to_contain_text("You chose")


def test_the_inspector_follows_the_stage(app):
    open_inspector(app, "This program")
    app.press("Next stage")
    objective = f"{RUN.stages[1].objective:.8g}"
    expect(app.page.locator(".op-metric").filter(has_text=objective)).to_have_count(2)
    app.page.get_by_role("tab", name="Duals and slacks").click()
    expect(app.page.get_by_text("Stage 1. A point's dual")).to_be_visible()


def test_a_probe_is_passed_down_until_a_stage_accepts_it(app):
    empty = (
        spot
        for spot in ((x, y) for x in np.arange(0, 3, 0.1) for y in (2.5, 2.0, -2.5, -3.0))
        if np.hypot(*(POINTS.data.X - spot).T).min() > 0.25
    )
    spot, k = next(
        (spot, k) for spot in empty if (k := passed_down(RUN, np.array([spot]))[1][0]) > 0
    )
    app.press("Last stage")
    app.click_at(*spot)
    expect(app.plot().get_by_text("accepts the probe: positive")).to_be_visible()
    app.expect_stage(k)
    app.press("First stage")
    expect(app.plot().get_by_text("w₀ passes the probe on")).to_be_visible()
    app.press("Remove probe")
    expect(app.plot().get_by_text("the probe")).to_have_count(0)
    app.expect_stage(len(RUN.stages) - 1)


def test_overlays(app):
    app.press("Overlays")
    for name in ("Held-out points", "Shade by accepting stage", "Logistic regression"):
        app.in_menu("Overlays").get_by_label(name).click()
    app.until(lambda: app.trace("logistic") and app.trace("logistic", "curve"))
    app.until(lambda: len(app.drawn()) == len(POINTS.data))
    app.page.keyboard.press("Escape")
    app.press("Next stage")
    app.expect_stage(1)
    assert len({trace["fillcolor"] for trace in app.traces() if trace.get("fill")}) == 2


def test_the_best_line_waits_for_the_end_of_a_drag(app):
    app.press("Overlays")
    app.page.get_by_label("Best single line").click()
    app.until(lambda: app.trace("best line") and app.trace("best line", "progress"))
    app.page.keyboard.press("Escape")
    app.press("Next stage")
    app.draw_with("Move")
    expect(app.page.locator(".op-aside")).to_contain_text("past 1 negative accepts")
    app.drag(RUN.training.X[RUNNER_UP], (3, 1), release=False)
    app.until(lambda: not app.trace("best line"))
    app.page.mouse.up()
    app.until(lambda: app.trace("best line"))


def test_the_kernel_and_the_average_step_and_inspect_like_the_line(app):
    app.switch("RBF")
    app.press("Settings", "Cross-validate γ")
    app.until(lambda: app.scene().settings.gamma != "scale")
    app.switch("Average")
    expect(app.page.locator(".op-program")).to_have_text("anchored · RBF kernel · averaged")
    expect(app.in_menu("More numbers")).not_to_contain_text("guaranteed")
    assert len(app.trace("line")["x"]) > 20
    assert app.trace("average")["x"]
    run = fit_run(POINTS.data, POINTS.held_out, app.scene().settings)
    app.press("Next stage")
    open_inspector(app, "This program")
    objective = f"{run.stages[1].objective:.8g}"[:6]
    expect(app.page.locator(".op-metric").filter(has_text=objective)).to_have_count(2)
    app.page.get_by_role("tab", name="What if").click()
    point = run.id(min(run.stages[1].duals, key=run.stages[1].duals.get))
    app.page.get_by_label("Id of the negative").fill(str(point))
    app.press("Remove it instead")
    expect(app.sentence).to_contain_text(f"You chose negative {point}")
