"""All that a pointer does, by keys alone or by single taps."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_core.explain.quiz import STREAK, question
from optprec_ui.scene.model import gallery_scene, scene_of
from optprec_ui.views.challenges.catalogue import catalogue, opening_scene
from optprec_ui.views.lessons.samples import solution_of
from tests.support.access import Keys


def solve_by_keys(tab, keys, challenge, card):
    start, goal = challenge.start.points.data, challenge.goal
    if goal == "predict_five":
        for number in range(STREAK):
            data, answer = question(number)
            tab.until(lambda data=data: tab.drawn().get(1) == tuple(data.X[0]))
            keys.reach(tab.graph())
            keys.press("s")
            if keys.spot() != tab.drawn()[answer]:
                keys.press("s")
            keys.press("Enter")
            keys.use(*["Next sample"] * (number + 1 < STREAK))
        return
    if goal == "one_stage":
        keys.use("Settings")
        keys.reach(tab.page.get_by_role("radio", name="Linear"))
        keys.press("ArrowRight")
        return
    if goal == "beat_lines":
        # Positives on the far side of the negatives.
        centre, away = start.X[~start.y].mean(axis=0), start.X[start.y].mean(axis=0)
        keys.steer(centre + 1.5 * (centre - away))
        keys.press(*["Enter", "Shift+ArrowUp"] * 6)
        return
    now = solution_of(opening_scene(challenge)).position
    for k, point in now.forced:
        keys.reach(tab.graph())
        keys.press("Home", *["PageDown"] * k)
        tab.expect_stage(k)
        keys.go_to(point)
        keys.press("Enter")
        if tab.button(f"Remove #{point} instead").count():
            keys.press("Enter")
            expect(tab.plot().locator(".op-labels")).to_contain_text(f"remove #{point} next")
        else:
            keys.press("Escape")
        expect(tab.graph()).to_be_focused()
        if "Solved" in card.inner_text():
            return
    X = now.data.X
    if len(X) > len(start):
        keys.steer(X[-1])
        keys.press(*["Enter"] * (len(X) - len(start)))
    for row in np.flatnonzero((X[: len(start)] != start.X).any(axis=1)):
        keys.go_to(start.row_ids[row])
        keys.press("Enter")
        keys.steer(X[row])
        keys.press("Enter")


@pytest.mark.parametrize("challenge", catalogue(), ids=lambda each: each.goal)
def test_each_challenge_is_solved_by_keys_alone(open_tab, challenge):
    keys = Keys(tab := open_tab("/challenges"))
    keys.use(challenge.title)
    card = tab.page.get_by_role("region", name="Challenge", exact=True)
    expect(card).to_be_focused()
    tab.until(tab.drawn)
    solve_by_keys(tab, keys, challenge, card)
    expect(card).to_contain_text("Solved")


def test_the_cursor_goes_from_point_to_point_and_says_where_it_is(app):
    keys, voice = Keys(app), app.plot().get_by_role("status").first
    keys.go_to(59)
    x, y = app.drawn()[59]
    expect(voice).to_contain_text("Negative 59. to be removed at stage 0. Rank 25")
    expect(voice).to_contain_text(f"The line rests on it. At x₁ {x:.3g}, x₂ {y:.3g}.")
    for key, axis, sign in [("Right", 0, 1), ("Up", 1, 1), ("Left", 0, -1), ("Down", 1, -1)]:
        before = keys.spot()
        keys.press(f"Arrow{key}")
        assert keys.spot() in app.drawn().values()
        assert sign * (keys.spot()[axis] - before[axis]) > 0
    app.expect_stage(0)
    width = np.ptp(app.ranges()[0])
    keys.press("+")
    app.until(lambda: np.isclose(np.ptp(app.ranges()[0]), width / 2))
    keys.go_to(1)
    keys.press("Enter")
    expect(app.page.get_by_role("region", name="A point's card")).to_contain_text("Positive 1")
    keys.press("Escape")
    expect(app.graph()).to_be_focused()
    keys.press("Tab")
    expect(app.graph()).not_to_be_focused()


def test_points_are_flipped_erased_moved_and_put_back_by_keys(app):
    keys, start = Keys(app), gallery_scene().points.data
    keys.use("Draw", "Flip")
    keys.go_to(1)
    keys.press("Enter")
    app.until(lambda: not app.scene().points.data.y[0])
    keys.use("Erase")
    keys.go_to(59)
    keys.press("Enter")
    app.until(lambda: set(start.row_ids) - set(app.scene().points.data.row_ids) == {59})
    app.until(lambda: 59 not in app.drawn())
    keys.use("Move")
    keys.go_to(1)
    keys.press("Enter", "ArrowUp")
    app.until(lambda: app.drawn()[1][1] > start.X[0, 1])
    keys.press("Escape")
    app.until(lambda: app.drawn()[1] == tuple(start.X[0]))
    expect(app.graph()).to_be_focused()
    keys.use("Undo")
    app.until(lambda: 59 in app.drawn())


def test_a_refusal_is_announced_and_a_question_gives_no_fate(open_tab):
    keys = Keys(tab := open_tab("/challenges"))
    keys.use("Predict five removals")
    tab.until(tab.drawn)
    keys.go_to(question(0)[1])
    said = tab.plot().get_by_role("status").first
    expect(said).to_contain_text(re.compile(rf"^Negative {question(0)[1]}\. Rank"))
    keys.use("All challenges", "Make the other one go")
    expect(tab.button("Move")).to_have_attribute("aria-pressed", "true")
    keys.reach(tab.graph())
    keys.press("s", "Enter", "ArrowUp", "Enter")
    expect(tab.page.get_by_role("alert")).to_contain_text("Only positives may be moved")


def test_single_taps_move_a_point_and_zoom(phone):
    phone.draw_with("Move")
    for spot in (phone.drawn()[59], (-2, -3)):
        phone.page.touchscreen.tap(*phone.pixel(*spot))
    phone.until(lambda: np.allclose(phone.drawn()[59], (-2, -3), atol=0.1))
    phone.press("Inspect")
    for zoomed in (True, False):
        phone.page.mouse.dblclick(*phone.pixel(-2, 2))
        expect(phone.button("Reset zoom")).to_be_visible(visible=zoomed)


def test_the_line_is_turned_and_the_cut_is_moved_in_the_picture(app):
    keys = Keys(app)
    keys.use("Why?")
    keys.reach(app.page.get_by_role("slider", name="The line's handle"))
    keys.press(*["ArrowLeft"] * 12)
    expect(app.sentence).to_contain_text("Turned by 12°, the line captures 1 more")
    app.open_scene(scene_of(gallery_scene().points.data, "Mine", ""))
    keys.reach(app.page.get_by_role("listbox", name="Ranking"))
    keys.press("Shift+ArrowRight", "Shift+ArrowRight")
    app.until(lambda: (cut := app.scene().cut) and (cut.kind, cut.value) == ("budget", 25))


def test_the_essays_and_the_discriminants_figures_take_keys_and_taps(open_tab):
    keys = Keys(tab := open_tab("/mean_precision"))
    keys.reach(tab.graph("plane"))
    keys.press("ArrowLeft", "ArrowUp")
    expect(tab.page.get_by_role("slider", name="Direction w").first).to_have_value("36")
    expect(tab.page.get_by_role("slider", name="Threshold θ")).to_have_value("0.9")
    tab = open_tab("/discriminants")
    tab.press("Test point A")
    tab.click_at(1, 1)
    box = tab.button("Test point A").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert np.allclose(middle, tab.pixel(1, 1), atol=2)


def test_each_plots_words_and_numbers_follow_the_stage(app):
    keys, sizes = Keys(app), app.graph("sizes")
    expect(sizes).to_have_attribute(
        "aria-label", "Size of each set Sₖ. captured: stage 0, value 23."
    )
    keys.use("Next stage")
    expect(sizes).to_have_accessible_name(
        "Size of each set Sₖ. captured: 2 bars, the largest at stage 0, value 23."
    )
    assert "captured: 28 points" in app.graph().get_attribute("aria-label")
    keys.use("Numbers: Size of each set Sₖ")
    rows = app.page.get_by_role("dialog").locator("tbody tr")
    assert [row.split("\t")[-2:] for row in rows.all_inner_texts()] == [["0", "23"], ["1", "5"]]
    keys.press("Escape")
    expect(app.button("Numbers: Size of each set Sₖ")).to_be_focused()
    numbered = "nodes => nodes.map(node => node.dataset.set).filter(Boolean)"
    assert sorted(app.page.get_by_role("option").evaluate_all(numbered)) == ["0", "1"]


def test_a_step_is_told_once_and_play_tells_only_where_it_ends(app):
    app.sentence.evaluate("""node => {
        window.told = [];
        const note = () => node.ariaLive === "polite" && told.push(node.textContent);
        new MutationObserver(note).observe(node, { childList: true, subtree: true });
    }""")
    app.press("Next stage")
    app.expect_stage(1)
    app.press("Play")
    app.expect_stage(3)
    app.at_rest()
    assert len(told := app.page.evaluate("told")) == 2
    assert told[-1] == app.sentence.text_content()
