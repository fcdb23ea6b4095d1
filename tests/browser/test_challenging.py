"""A student solves challenges and hands one in; a teacher sets one."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from optprec_core.explain.quiz import question
from optprec_ui.scene.links import to_link
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.views.challenges.catalogue import catalogue, challenge_of, opening_scene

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


def test_a_guess_counts_only_at_the_stage_that_it_is_about(open_tab):
    scene = replace(gallery_scene(default_recipe("overlap")), stage=3)
    tab = open_tab(to_link(opening_scene(challenge_of(scene, "predict")), "/challenges"))
    tab.expect_stage(3)
    tab.press("First stage")
    for stage, words in ((0, "That was stage 0"), (3, "Solved")):
        tab.expect_stage(stage)
        tab.at_rest()
        tab.click_at(*tab.drawn()[64])
        expect(tab.page.get_by_text(words)).to_be_visible()


def test_five_guesses_are_checked_and_progress_stays_in_the_browser(student):
    expect(student.page.get_by_text("0 of 9 solved")).to_be_visible()
    begin(student, "predict_five")
    for hidden in ("Choices", "Overlays", "Export", "Your data", "Why?"):
        expect(student.button(hidden)).to_be_hidden()
    for number in range(6):
        data, answer = question(number)
        student.until(lambda data=data: student.drawn().get(1) == tuple(data.X[0]))
        expect(card(student)).to_contain_text(f"{max(number - 1, 0)} of 5 right in a row")
        wrong = data.row_ids[~data.y][np.abs(data.X[~data.y]).sum(axis=1).argmax()]
        student.click_at(*student.drawn()[answer if number else wrong])
        expect(card(student)).to_contain_text(f"Right: {number} of 5" if number else "Wrong.")
        expect(student.plot()).to_contain_text("your guess")
        expect(student.sentence).to_contain_text(f"Negative {answer} is nearer to ★")
        if number < 5:
            student.press("Next sample")
    expect(card(student)).to_contain_text("Solved")
    student.press("Next challenge")
    expect(card(student)).to_contain_text(OWN["ruin"].task)
    student.page.reload()
    expect(card(student)).to_contain_text(OWN["ruin"].task)
    student.press("All challenges")
    expect(student.page.get_by_text("1 of 9 solved")).to_be_visible()
    expect(student.button("Predict five removals, solved")).to_be_visible()


def test_an_attempt_is_handed_in_as_a_link_and_earns_its_reader_no_tick(student, open_tab):
    begin(student, "ruin")
    expect(student.button("Erase")).to_be_hidden()
    ruin(student, OWN["ruin"].start.points.training)
    student.press("Hand in")
    teacher = open_tab(student.page.get_by_role("dialog").locator("code").inner_text())
    expect(card(teacher)).to_contain_text("Solved")
    expect(card(teacher)).to_contain_text(OWN["ruin"].code)
    teacher.press("All challenges")
    expect(teacher.page.get_by_text("0 of 9 solved")).to_be_visible()


def test_a_teachers_words_stay_text_by_link_and_by_file(app, open_tab):
    task = "<img src=x> **Find** it ![](http://127.0.0.1:9/a.png)"
    app.dataset("Greedy goes wrong")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Greedy goes wrong")
    app.page.get_by_role("link", name="Challenges").click()
    expect(app.page.get_by_text("0 of 9 solved")).to_be_visible()
    app.page.get_by_text("For teachers: make your own").click()
    app.choose("Goal", "Beat greedy")
    app.page.get_by_label("Title", exact=True).fill("<b>Week 3</b>")
    app.page.get_by_label("The task, in your own words").fill(task)
    app.press("Make the challenge")
    link, file = app.page.locator("code").inner_text(), app.download("Save as a file")

    by_link, by_list, by_explorer = open_tab(link), open_tab("/challenges"), open_tab()
    by_list.page.locator("input[type=file]").set_input_files(__file__)
    expect(by_list.page.get_by_role("alert")).to_contain_text("holds no challenge")
    by_list.page.locator("input[type=file]").set_input_files(file)
    by_explorer.expect_stage(0)
    by_explorer.upload("challenge.json", file.read_bytes())
    for tab in (by_link, by_list, by_explorer):
        expect(card(tab)).to_contain_text(task)
        expect(tab.page.get_by_role("heading", level=1)).to_have_text("<b>Week 3</b>")
    by_explorer.page.get_by_role("link", name="Explorer").click()
    expect(by_explorer.page.get_by_role("heading", level=1)).to_have_text("Touching clouds")


def test_a_challenge_leaves_the_plot_on_the_first_screen(any_screen):
    tab = any_screen
    tab.page.goto(tab.page.url.split("?")[0] + "challenges")
    begin(tab, "fool_auc")
    plot, screen = tab.graph().bounding_box(), tab.page.viewport_size
    assert plot["y"] + min(plot["height"], 150) <= screen["height"]
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
