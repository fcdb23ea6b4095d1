"""Lessons in a browser, in the app and on the site."""

import csv
import re

import pytest
from playwright.sync_api import expect

from optprec_ui.hosts.cli.main import main
from optprec_ui.notation import unlinked
from optprec_ui.views.lessons.checking import lesson_at
from optprec_ui.views.lessons.shelf import FOLDER, OURS, our_lessons
from tests.support import harness
from tests.support.studying import Student, lesson_of, step_text

PUMPS = harness.ROOT / "examples/pumps.md"
LYING = {"width": 844, "height": 390}


@pytest.fixture(params=["app", "site"])
def host(request):
    """The address of the list of lessons."""
    return f"{request.getfixturevalue('site')}lessons/" if request.param == "site" else "/lessons"


def at(tab, title):
    """Wait until a step's words and picture are there."""
    expect(tab.page.locator(".op-lesson-page > h2")).to_have_text(title)
    expect(tab.page.locator(".op-lesson-page > div > .op-prose")).to_be_visible()


def go(tab, title):
    tab.page.get_by_role("button", name=re.compile(rf"Step \d+: {re.escape(title)}")).click()
    at(tab, title)


def card(tab, title):
    return tab.page.get_by_role("listitem").filter(has_text=title)


def task(tab):
    return tab.page.get_by_role("region", name="Task")


def answer(tab, text):
    task(tab).get_by_label("Your answer").fill(text)
    tab.press("Check")


def give_name(tab, name):
    task(tab).get_by_label("Your name or student number").fill(name)
    tab.press("Get my points")
    expect(task(tab)).to_contain_text(f"drawn for {name}")


def solve(tab, step, student):
    """Do by hand what `student` has just done to solve this step."""
    scene, text = student.view.scene, student.work[step.code]["answer"]
    if step.task.kind == "number":
        answer(tab, text)
    elif step.task.kind == "text":
        task(tab).get_by_label("Your answer").fill(text)
    elif step.task.kind == "choice":
        task(tab).get_by_role("radio").nth(int(text)).check()
        tab.press("Check")
    elif scene.guess:
        tab.click_at(*tab.drawn()[scene.guess])
    elif scene.forced:
        for k, point in scene.forced:
            tab.page.get_by_role("slider", name="Stage").fill(str(k))
            tab.expect_stage(k)
            tab.at_rest()
            tab.click_at(*tab.drawn()[point])
            offer = tab.page.locator(".op-offer:visible")
            expect(offer).to_be_visible()
            if offer.get_by_role("button").count():
                before = task(tab).inner_text()
                offer.get_by_role("button").click()
                expect(task(tab)).not_to_have_text(before, use_inner_text=True)
            if "✓" in task(tab).inner_text():
                break
    elif scene.settings != scene.challenge.start.settings:
        tab.switch("RBF")
    else:
        before, after = scene.challenge.start.points.data.X, scene.points.data.X
        (row,) = (before != after).any(axis=1).nonzero()[0]
        tab.drag(before[row], after[row])
    expect(task(tab)).to_have_attribute("data-solved", "true")


@pytest.mark.parametrize("name", OURS)
def test_every_step_plays_with_the_cores_numbers_and_the_hand_in_is_marked(
    host, open_tab, name, tmp_path
):
    lesson, tab = our_lessons()[name], open_tab(host)
    student, named = Student(lesson, "Ada"), False
    tab.press(lesson.title)
    for index, step in enumerate(lesson.steps):
        at(tab, step.title)
        state, view = student.open(index), student.view
        if step.own and not named:
            give_name(tab, "Ada")
            named = True
        in_prose = [int(n) for n in re.findall(r'data-number="(\d+)"', step.html)]
        numbers = tab.page.locator(".op-lesson-page > div > .op-prose [data-number]")
        expect(numbers).to_have_text([unlinked(state["numbers"][n]) for n in in_prose])
        stage, side = min(view.scene.stage, len(view.run.stages) - 1), view.scene.judge_held_out
        tab.expect_stage(stage)
        figure = tab.page.locator(".op-headline .op-value")
        expect(figure).to_have_text(view.film["frames"][stage]["scores"][side]["value"])
        expect(figure).to_be_visible(visible=not step.by_hand)
        expect(tab.page.locator(".op-why")).to_be_visible(visible=step.mode == "why")
        expect(tab.page.locator(".op-outlined")).to_have_count(len(state["parts"]))
        if step.turn:
            expect(tab.sentence).to_contain_text(f"Turned by {abs(step.turn)}°")
        if step.task:
            student.solve(index)
            solve(tab, step, student)
        tab.page.locator(".op-lesson-panel footer .op-primary").click()
    if not lesson.tasks:
        expect(tab.page.get_by_role("heading", name="Lessons")).to_be_visible()
        return
    tab.page.locator(".op-hand-in").get_by_label("Your name or student number").fill("ada")
    (tmp_path / "a.json").write_bytes(tab.download("Save the hand-in").read_bytes())
    main(["mark", str(tmp_path), "--against", name, "-o", str(table := tmp_path / "a.csv")])
    (row,) = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert (row["name"], row["edited"], row["right"]) == ("ada", "no", row["of"])
    tab.press("Done")
    expect(tab.button(f"{lesson.title}, solved")).to_be_visible()


def test_answers_and_play_outlast_a_reload_and_a_step_can_be_reset(host, open_tab):
    tab = open_tab(f"{host}#greedy/4")
    at(tab, "Where greedy stalls")
    answer(tab, "5")
    expect(task(tab)).to_contain_text("Not right")
    answer(tab, "6")
    expect(task(tab)).to_contain_text("Right.")
    tab.draw_with("Add")
    tab.click_at(0, 0.5)
    tab.until(lambda: 81 in tab.drawn())
    expect(tab.button("Reset the step")).to_be_visible()
    go(tab, "So why use greedy?")
    task(tab).get_by_label("Your answer").fill("<b>Knots</b>")
    tab.page.reload()
    expect(task(tab).get_by_label("Your answer")).to_have_value("<b>Knots</b>")
    go(tab, "Where greedy stalls")
    expect(task(tab)).to_contain_text("Right.")
    tab.until(lambda: 81 in tab.drawn())
    tab.press("Reset the step")
    tab.until(lambda: 81 not in tab.drawn())
    tab.press("Undo")
    tab.until(lambda: 81 in tab.drawn())
    tab.press("All lessons")
    expect(card(tab, "Is greedy optimal?")).to_contain_text("2 of 5 tasks done")
    tab.page.once("dialog", lambda dialog: dialog.accept())
    tab.press("Forget my answers")
    expect(card(tab, "Is greedy optimal?")).to_contain_text("0 of 5 tasks done")


def test_a_move_and_an_answer_count_however_soon_the_student_goes_on(host, open_tab):
    lesson, tab = our_lessons()["line"], open_tab(f"{host}#line/7")
    student = Student(lesson)
    student.solve(6)
    before, after = lesson.steps[6].scene.points.data.X, student.view.scene.points.data.X
    (row,) = (before != after).any(axis=1).nonzero()[0]
    at(tab, "Shift the load")
    expect(tab.button("Move")).to_have_attribute("aria-pressed", "true")
    tab.drag(before[row], after[row])
    tab.page.keyboard.press("PageDown")
    at(tab, "In your own words")
    go(tab, "Cheapest, not fullest")
    task(tab).get_by_role("radio").last.check()
    tab.button("Check").evaluate("""check => {
        check.click();
        document.querySelector("[aria-label='All lessons']").click();
    }""")
    expect(card(tab, lesson.title)).to_contain_text("2 of 5 tasks done")


def test_a_solution_stays_through_later_attempts_and_belongs_to_its_name(open_tab):
    lesson, tab = our_lessons()["line"], open_tab("/lessons#line/6")
    student = Student(lesson, "Ada")
    student.solve(5)
    give_name(tab, "Ada")
    solve(tab, lesson.steps[5], student)
    points = tab.drawn()
    tab.press("Reset the step")
    expect(task(tab)).to_contain_text("Your earlier solution is kept")
    tab.press("Change the name")
    give_name(tab, "Bo")
    tab.until(lambda: tab.drawn() != points)
    expect(task(tab)).not_to_contain_text("solution is kept")
    tab.press("Change the name")
    give_name(tab, "ADA")
    expect(task(tab)).to_have_attribute("data-solved", "true")


def test_the_tour_is_a_lesson_from_which_back_leads_to_ones_own_scene(host, open_tab):
    tab = open_tab(host.removesuffix("/").removesuffix("lessons"))
    tab.dataset("Ring")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Ring")
    tab.press("Tour")
    at(tab, "Find the rare ones")
    tab.page.locator(".op-prose").get_by_role("button", name="30").click()
    assert len(tab.until(lambda: tab.trace("lit"))["x"]) == 30
    tab.press("Continue")
    at(tab, "The list, and its score")
    tab.page.go_back()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Ring")


@pytest.mark.parametrize("screen", [harness.PROJECTOR, harness.SMALL], ids=str)
def test_on_a_projector_the_page_keys_go_through_the_demo_in_large_text(open_tab, screen):
    tab, steps = open_tab("/lessons#demo/1", viewport=screen), our_lessons()["demo"].steps
    tab.press("Large text")
    size = "node => parseFloat(getComputedStyle(node).fontSize)"
    for step in steps:
        at(tab, step.title)
        assert tab.page.locator(".op-prose p").first.evaluate(size) >= 21
        for part in (".op-lesson-page", ".op-lesson-explorer", "[data-testid=stMain]"):
            fits = "node => node.scrollHeight <= node.clientHeight + 1"
            assert tab.page.locator(part).evaluate(fits), (step.title, part)
        tab.page.keyboard.press("PageDown")
    at(tab, steps[-1].title)
    tab.page.keyboard.press("PageUp")
    at(tab, steps[-2].title)
    tab.expect_stage(0)


@pytest.mark.parametrize("screen", [harness.PHONE, LYING], ids=str)
def test_on_a_phone_the_picture_stays_in_view_with_the_prose(open_tab, screen):
    tab = open_tab("/lessons#tour/1", viewport=screen, has_touch=True, is_mobile=True)
    for step in our_lessons()["tour"].steps:
        at(tab, step.title)
        expect(tab.page.locator(".op-outlined").first).to_be_in_viewport()
        tab.page.locator(".op-prose p").last.scroll_into_view_if_needed()
        expect(tab.graph()).to_be_in_viewport(ratio=0.95)
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        tab.page.locator(".op-lesson-panel footer .op-primary").tap()


def test_a_teacher_adapts_a_lesson_and_tries_it_in_the_app(open_tab):
    tab = open_tab("/lessons")
    tab.page.get_by_text("For teachers: write your own").click()
    assert tab.download("Save demo.md").read_bytes() == (FOLDER / "demo.md").read_bytes()
    chooser = tab.page.locator("input[type=file]")
    chooser.set_input_files(PUMPS)
    expect(tab.page.locator(".op-problem").first).to_contain_text("pumps.md, line 13: The file")
    chooser.set_input_files(PUMPS.with_suffix(".csv"))
    at(tab, "The pumps")
    tab.press("Continue")
    answer(tab, "10/14")
    expect(task(tab)).to_contain_text("Right.")
    tab.page.reload()
    at(tab, "The first line")
    expect(task(tab)).to_contain_text("Right.")
    tab.page.go_back()
    markup = "<img src=x onerror=alert(1)>"
    text = f"# {markup}\n\n{markup}\n\n" + step_text(
        title=markup, prose=f"{markup} $\\text{{{markup}}}$"
    )
    if not chooser.is_visible():
        tab.page.get_by_text("For teachers: write your own").click()
    chooser.set_input_files({"name": "a.md", "mimeType": "text/plain", "buffer": text.encode()})
    at(tab, markup)
    expect(tab.page.locator(".op-lesson-panel img")).to_have_count(0)


def test_a_teachers_lesson_is_on_the_site_and_opens_before_python(site, open_tab):
    tab, lesson = open_tab("about:blank"), lesson_at(PUMPS)[0]
    tab.page.context.route("**/python.bin", lambda route: route.abort())
    tab.page.goto(f"{site}lessons/")
    tab.press(lesson.title)
    at(tab, "The pumps")
    assert tab.page.url == f"{site}pumps/#pumps/1"
    tab.press("Continue")
    answer(tab, "0.71")
    expect(task(tab)).to_contain_text("Checking…")
    go(tab, "Who is in the way?")
    tab.press("Next stage")
    tab.page.context.unroute("**/python.bin")
    tab.press("Try again")
    expect(tab.button("Step 2: The first line, done")).to_be_visible()
    tab.expect_stage(1)


def test_share_copies_the_explorer_as_a_step(host, open_tab):
    address = host.removesuffix("/").removesuffix("lessons")
    tab = open_tab(address, permissions=["clipboard-read", "clipboard-write"])
    tab.dataset("Moons")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Moons")
    tab.press("Next stage", "Why?", "The ranking", "Share", "Copy as a lesson step")
    expect(tab.button("Copy as a lesson step")).to_have_text("Copied")
    (step,) = lesson_of(tab.page.evaluate("navigator.clipboard.readText()")).steps
    assert (step.scene.title, step.scene.stage, step.mode) == ("Moons", 1, "why_ranking")
