import pytest
from playwright.sync_api import expect

from optprec_core.explain.run import fit_run
from optprec_core.gallery import GALLERY
from optprec_ui.notation import unlinked
from optprec_ui.scene.model import gallery_scene
from optprec_ui.views.explorer.narration import narrate
from tests.support.driver import long_scene

POINTS = gallery_scene().points
RUN = fit_run(POINTS.data, POINTS.held_out)
LAST = len(RUN.stages) - 1
PLOTS = ("scatter", "curve", "progress", "sizes")


def captured(tab):
    return sorted(next(trace for trace in tab.traces() if trace.get("$sets"))["$ids"])


def captured_by(k):
    return sorted(RUN.id(row) for stage in RUN.stages[: k + 1] for row in stage.captured)


def test_every_stage_shows_what_the_core_found(app):
    for k, step in enumerate(RUN.steps):
        app.expect_stage(k)
        expect(app.sentence).to_have_text(unlinked(narrate(RUN, k).summary))
        expect(app.page.locator(".op-value")).to_have_text(f"{step.training.mean_precision:.2f}")
        assert captured(app) == captured_by(k)
        assert app.trace("removed")["$ids"] == sorted(RUN.id(s.removed) for s in RUN.stages[:k])
        assert app.trace("captured", "sizes")["y"] == [len(s.captured) for s in RUN.stages[: k + 1]]
        sent = step.training.step_precisions.astype("float32")
        assert app.trace("training", "curve")["y"][1:] == sent.tolist()
        app.page.keyboard.press("ArrowRight")


def test_going_back_replays_exactly(overlap):
    app = overlap
    app.press("Next stage")
    app.expect_stage(1)
    before = [app.traces(plot) for plot in PLOTS]
    for button, stage in [
        ("Last stage", 7),
        ("First stage", 0),
        ("Next stage", 1),
        ("Next capture", 3),
        ("Previous stage", 2),
        ("Previous stage", 1),
    ]:
        app.press(button)
        app.expect_stage(stage)
    assert [app.traces(plot) for plot in PLOTS] == before
    app.page.get_by_role("slider", name="Stage", exact=True).fill("5")
    app.expect_stage(5)


def test_play_runs_to_the_end_with_no_blank_frame_and_pauses(app):
    app.graph().evaluate(
        """graph => {
            window.fewest = Infinity;
            const look = () => {
                const canvas = graph.previousSibling, { width, height } = canvas;
                const pixels = canvas.getContext("2d").getImageData(0, 0, width, height).data;
                const ink = pixels.filter((value, i) => i % 4 === 3 && value > 200).length;
                const marks = graph.isConnected && graph.querySelector(".xtick") ? ink : 0;
                window.fewest = Math.min(window.fewest, marks);
                requestAnimationFrame(look);
            };
            look();
        }"""
    )
    app.in_menu("Playback").get_by_label("Speed", exact=True).select_option("4")
    app.press("Play")
    app.expect_stage(LAST)
    assert app.page.evaluate("window.fewest") >= 10 * len(RUN.training)

    app.in_menu("Playback").get_by_label("Speed", exact=True).select_option("0.5")
    app.page.keyboard.press("Escape")
    app.page.keyboard.press("Space")
    expect(app.button("Pause")).to_be_visible()
    app.page.keyboard.press("Space")
    expect(app.button("Play")).to_be_visible()
    expect(app.button("Last stage")).to_be_enabled()


def test_twenty_quick_key_presses_move_twenty_stages(app):
    app.dataset("Moons")
    expect(app.page.get_by_role("slider", name="Stage", exact=True)).to_have_attribute("max", "24")
    for _ in range(20):
        app.page.keyboard.press("ArrowRight")
    app.expect_stage(20)


def test_slow_mode_has_three_beats(app):
    app.press("Next stage", "Playback", "Slow mode")
    for beat, (verb, k) in enumerate([("solve", 0), ("capture", 1), ("remove", 1)]):
        expect(app.sentence).to_have_text(unlinked(narrate(RUN, 1).beats[beat]))
        expect(app.page.locator(".op-algorithm [aria-current]")).to_contain_text(verb)
        assert captured(app) == captured_by(k)
        assert app.plot().get_by_text("remove #").count() == (verb == "remove")
        app.press("Next stage")
    app.expect_stage(2)


def test_the_zoom_survives_a_step_and_a_refit(app):
    whole = app.ranges()
    app.page.mouse.move(*app.pixel(1, 0))
    app.page.mouse.wheel(0, -400)
    app.until(lambda: app.ranges() != whole)
    zoomed = app.ranges()
    app.press("Next stage")
    app.expect_stage(1)
    app.switch("Paper's")
    expect(app.page.locator(".op-program")).to_have_text("paper's program")
    assert app.ranges() == zoomed
    app.press("Reset zoom")
    assert app.ranges() == whole


def test_precision_in_the_top(app):
    app.in_menu("More numbers").get_by_label("Size of the top").select_option("50")
    hits, total = RUN.steps[0].training.top[50]
    expect(app.page.locator(".op-top dd")).to_contain_text(f"{hits / total:.2f}")


def test_the_papers_program_collapses_on_the_needle(app):
    app.dataset("Needle in a haystack")
    app.switch("Paper's")
    expect(app.sentence).to_contain_text("inside the convex hull")
    assert app.trace("hull")
    assert app.trace("positives' mean")


def test_every_example_opens(app):
    for example in list(GALLERY.values())[1:]:
        app.dataset(example.title)
        app.until(lambda: app.scene().title == example.title)  # noqa: B023
        app.until(lambda: app.drawn() == training_points(app.scene()))


def training_points(scene):
    data = scene.points.training
    return dict(zip(data.row_ids.tolist(), map(tuple, data.X.tolist()), strict=True))


def test_a_crowd_is_painted_and_still_answers_to_hover(app):
    slider = app.in_menu("Settings").get_by_role("slider", name="Points")
    slider.fill(slider.get_attribute("max"))
    app.page.keyboard.press("Escape")
    app.until(lambda: len(app.drawn()) == 15_000)
    point, spot = min(app.drawn().items(), key=lambda item: item[1])
    x, y = app.pixel(*spot)
    opacity = app.page.locator("[data-plot=scatter] .op-backdrop").evaluate(
        """(canvas, [x, y]) => {
            const { left, top } = canvas.getBoundingClientRect();
            return canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data[3];
        }""",
        [x, y],
    )
    assert opacity > 100
    app.page.mouse.move(x, y)
    expect(app.tip).to_contain_text(f"Negative {point}")


@pytest.mark.parametrize(("scheme", "text"), [("light", "#23262f"), ("dark", "#eceef4")])
def test_the_screen_is_calm_and_fits_a_projector(open_tab, scheme, text):
    tab = open_tab(color_scheme=scheme)
    tab.expect_stage(0)
    main = tab.page.get_by_test_id("stMain")
    assert main.evaluate(
        "m => [m.scrollHeight - m.clientHeight, m.scrollWidth - m.clientWidth]"
    ) == [0, 0]
    expect(main.locator(".op-plot:visible")).to_have_count(4)
    expect(main.get_by_text("Inspector", exact=True)).to_be_in_viewport(ratio=1)
    expect(main.get_by_role("tab")).to_have_count(0)
    assert tab.scene().overlays == set()
    assert tab.trace("line")["line"]["color"] == text


def test_the_plots_follow_a_change_of_theme(app):
    app.page.emulate_media(color_scheme="dark")
    app.until(lambda: app.trace("line")["line"]["color"] == "#eceef4")


@pytest.mark.parametrize("frames", [0, 3])
def test_what_changes_while_the_page_is_hidden_is_drawn_when_it_returns(app, frames):
    """JupyterLab hides its page for less than a frame, which no observer of sizes notices."""
    app.at_rest()
    app.page.locator(".op-explorer").evaluate(
        """async (explorer, frames) => {
            const frame = () => new Promise(requestAnimationFrame);
            await new Promise((rested) => setTimeout(rested, 500));
            explorer.style.display = "none";
            explorer.querySelector("[aria-label='Last stage']").click();
            for (let i = 0; i <= frames; i++) await frame();
            explorer.style.display = "";
        }""",
        frames,
    )
    looks = """plots => plots.filter(n => n.plot.content && n.clientWidth).map(({plot}) =>
        JSON.stringify(plot.traces) === JSON.stringify(plot.figure(false).data))"""
    expect(app.page.locator(".op-explorer")).not_to_have_attribute("data-stage", "0")
    app.until(lambda: app.page.locator("[data-plot]").evaluate_all(looks) == [True] * 4)


def test_the_wheel_scrolls_a_page_that_can_scroll(app):
    whole, main = app.ranges(), app.page.get_by_test_id("stMain")
    app.page.set_viewport_size({"width": 1366, "height": 500})
    app.button("Inspector").scroll_into_view_if_needed()
    assert main.evaluate("m => m.scrollTop") > 0
    app.page.mouse.move(*app.pixel(0, gallery_scene().frame.bottom + 0.3))
    app.page.mouse.wheel(0, -2000)
    app.until(lambda: main.evaluate("m => m.scrollTop") == 0)
    assert app.ranges() == whole


def test_a_long_fit_shows_progress_and_keeps_its_stages_when_stopped(app):
    app.upload("scene.json", long_scene())
    expect(app.page.get_by_text("Solved")).to_be_visible()
    app.page.locator("[class*=floating-progress]").get_by_role("button", name="Stop").click()
    expect(app.button("Go on")).to_be_visible()
    expect(app.page.get_by_text("training points drawn")).to_be_visible()
    app.press("Last stage")
    expect(app.sentence).to_contain_text("The fit was stopped here")


def test_on_a_tablet_nothing_is_cut_off(open_tab):
    tab = open_tab(viewport={"width": 820, "height": 1100})
    tab.expect_stage(0)
    assert tab.page.locator(".op-heading").evaluate("h => h.scrollHeight <= h.clientHeight + 2")
    for k in range(LAST):
        tab.expect_stage(k)
        plot, label = (
            tab.graph().bounding_box(),
            tab.plot().get_by_text("remove #").bounding_box(),
        )
        assert plot["x"] <= label["x"] <= plot["x"] + plot["width"] - label["width"]
        tab.press("Next stage")
