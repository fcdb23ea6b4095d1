"""A student solves challenges and hands one in; a teacher sets one."""

import pytest
from playwright.sync_api import expect

from optprec_ui.views.challenges.catalogue import catalogue

OWN = {challenge.goal: challenge for challenge in catalogue()}


@pytest.fixture
def student(open_tab):
    return open_tab("/challenges")


def card(tab):
    return tab.page.get_by_role("region", name="Challenge", exact=True)


def begin(tab, goal):
    tab.press(OWN[goal].title)
    expect(card(tab)).to_contain_text(OWN[goal].task)
    tab.until(tab.drawn)


def ruin(tab, data):
    negative = data.X[~data.y][data.X[~data.y, 0].argmin()]
    start, end = (data.X[side].mean(axis=0) for side in (~data.y, data.y))
    tab.drag(negative, end + 0.2 * (end - start))
    expect(card(tab)).to_contain_text("Solved")


def test_a_guess_is_checked_and_progress_stays_in_the_browser(student):
    expect(student.page.get_by_text("0 of 8 solved")).to_be_visible()
    begin(student, "predict")
    for hidden in ("Choices", "Overlays", "Export", "Your data"):
        expect(student.button(hidden)).to_be_hidden()
    data, drawn = OWN["predict"].start.points.training, student.drawn()
    student.click_at(*min(drawn[point] for point in data.row_ids[~data.y] if point in drawn))
    expect(card(student)).to_contain_text("Try again")
    student.press("First stage")
    student.expect_stage(0)
    student.at_rest()
    student.click_at(*drawn[64])
    expect(student.page.get_by_text("That was stage 0")).to_be_visible()
    student.expect_stage(3)
    student.at_rest()
    student.click_at(*drawn[64])
    expect(card(student)).to_contain_text("Solved")
    student.press("Next challenge")
    expect(card(student)).to_contain_text(OWN["ruin"].task)
    student.page.reload()
    expect(card(student)).to_contain_text(OWN["ruin"].task)
    student.press("All challenges")
    expect(student.page.get_by_text("1 of 8 solved")).to_be_visible()
    expect(student.button("Predict the next removal, solved")).to_be_visible()


def test_an_attempt_is_handed_in_as_a_link_and_earns_its_reader_no_tick(student, open_tab):
    begin(student, "ruin")
    expect(student.button("Erase")).to_be_hidden()
    ruin(student, OWN["ruin"].start.points.training)
    student.press("Hand in")
    teacher = open_tab(student.page.get_by_role("dialog").locator("code").inner_text())
    expect(card(teacher)).to_contain_text("Solved")
    expect(card(teacher)).to_contain_text(OWN["ruin"].code)
    teacher.press("All challenges")
    expect(teacher.page.get_by_text("0 of 8 solved")).to_be_visible()


def test_a_teachers_words_stay_text_by_link_and_by_file(app, open_tab):
    task = "<img src=x> **Find** it ![](http://127.0.0.1:9/a.png)"
    app.dataset("Greedy goes wrong")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Greedy goes wrong")
    app.page.get_by_role("link", name="Challenges").click()
    expect(app.page.get_by_text("0 of 8 solved")).to_be_visible()
    app.page.get_by_text("For teachers: make your own").click()
    app.choose("Goal", "Beat greedy")
    app.page.get_by_label("Title", exact=True).fill("<b>Week 3</b>")
    app.page.get_by_label("The task, in your own words").fill(task)
    app.press("Make the challenge")
    link, file = app.page.locator("code").inner_text(), app.download("Save as a file")

    by_link, by_list, by_explorer = open_tab(link), open_tab("/challenges"), open_tab()
    by_list.page.get_by_text("Open a challenge that you were given").click()
    by_list.page.locator("input[type=file]").set_input_files(file)
    by_explorer.expect_stage(0)
    by_explorer.upload("challenge.json", file.read_bytes())
    for tab in (by_link, by_list, by_explorer):
        expect(card(tab)).to_contain_text(task)
        expect(tab.page.get_by_role("heading", level=1)).to_have_text("<b>Week 3</b>")
    by_explorer.page.get_by_role("link", name="Explorer").click()
    expect(by_explorer.page.get_by_role("heading", level=1)).to_have_text("Overlapping clouds")


def test_a_challenge_leaves_the_plot_on_the_first_screen(any_screen):
    tab = any_screen
    tab.page.goto(tab.page.url.split("?")[0] + "challenges")
    begin(tab, "fool_auc")
    plot, screen = tab.graph().bounding_box(), tab.page.viewport_size
    assert plot["y"] + min(plot["height"], 150) <= screen["height"]
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
