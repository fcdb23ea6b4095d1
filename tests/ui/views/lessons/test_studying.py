"""A student in a lesson, and a teacher who copies a step from the explorer."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from optprec_core import OptPrecClassifier
from optprec_ui.scene.storage import to_json
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.lessons.writing import step_text as copied
from tests.support.studying import Student, lesson_of, step_text

STROKE = {"type": "add", "stroke": "a", "positive": True, "spots": [[0, 0]]}
OWN = ('example = "overlap"', "size = 30", "noise = 2", "held_out = 0", "own_sample = true")


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        *((each, "Right") for each in ("0.77", " .76 ", "0,77", "23/30", "77%", "76,7 %")),
        *((each, "Not right") for each in ("0.75", "0.78", "1", "0")),
        *(
            (each, "not a number")
            for each in ("(1+2/4)/2", "1/0", "nan", "inf", "/", "many", "1/2/3", "%")
        ),
        ("77", "between 0 and 1"),
    ],
)
def test_a_number_is_read_as_people_write_it(answer, status):
    student = Student(lesson_of(step_text('ask = "recall"', 'afterwards = "*So* it is."')))
    student.open(0)
    task = student.answer(answer)
    assert status in task["status"]
    assert task["solved"] == (status == "Right") == ("<em>So</em>" in task["reply"])


def test_a_number_is_about_the_step_as_it_is_set_whatever_the_student_plays():
    text = step_text('ask = "positives"', 'light = ["missed", "curve"]', prose="[30](#positives)")
    student = Student(lesson_of(text))
    assert (student.open(0)["parts"], student.view.live["inspector"]["lit"]["side"]) == (
        ["curve"],
        0,
    )
    state = student.do(STROKE)
    assert (state["changed"], state["numbers"], student.view.live["inspector"]["lit"]) == (
        True,
        ["30"],
        None,
    )
    assert [student.answer(each)["solved"] for each in ("31", "30")] == [False, True]
    played = student.view.scene
    assert student.open(0)["changed"]
    assert not student.open(0, reset=True)["changed"]
    student.do({"type": "undo"})
    assert student.view.scene == played


def test_a_choice_needs_all_that_is_right_and_no_more():
    student = Student(lesson_of("## A\n\n- [x] a\n- [ ] b\n  > No.\n- [X] *c*"))
    assert student.open(0)["task"]["options"] == ["a", "b", "<em>c</em>"]
    assert [student.answer(each)["solved"] for each in ("0", "2 0", "0 1 2")] == [0, 1, 0]
    assert student.answer("1")["reply"] == "<p>No.</p>\n"


def test_each_name_has_its_own_points_and_its_own_answer():
    lesson = lesson_of(step_text(*OWN, 'ask = "mean_precision"', "by_hand = true"))
    points = set()
    for name in ("Ada", "Bo", "12345", "12346", "李明"):
        student = Student(lesson, name)
        assert student.open(0)["conceals"]
        points.add(student.view.scene.points)
        data = student.view.scene.points.data
        model = OptPrecClassifier(max_stages=1).fit(data.X, data.y)
        right = average_precision_score(data.y, model.decision_function(data.X))
        assert right < 0.99
        assert not student.answer(f"{right - 0.011}")["solved"]
        assert not student.do({"type": "answer", "text": f"{right:.2f}"})["conceals"]
    assert len(points) == 5
    again = Student(lesson, " a  DA")
    again.open(0)
    assert again.view.scene.points in points


def test_without_a_name_there_is_no_task_and_no_challenge():
    student = Student(lesson_of(step_text(*OWN, 'goal = "predict"')), "")
    assert student.open(0)["task"] is None
    assert student.view.scene.challenge is None


@pytest.mark.parametrize("goal", ["predict", "shift_load", "ruin", "beat_greedy", "collapse"])
def test_every_students_sample_has_a_solution(goal):
    example = {"ruin": "separable", "collapse": "separable", "beat_greedy": "detour"}.get(
        goal, "overlap"
    )
    lesson = lesson_of(
        step_text(f'example = "{example}"', "size = 60", f'goal = "{goal}"', OWN[-1])
    )
    for name in "abcdef":
        student = Student(lesson, name)
        assert not student.open(0)["task"]["solved"]
        assert student.solve(0)["solved"]
        assert student.open(0)["task"]["solved"]


@pytest.mark.parametrize("kept", ["{", '{"format": "optprec-scene", "version": 99}'])
def test_damaged_work_opens_the_step_afresh_and_says_so(kept):
    student = Student(lesson := lesson_of(step_text()))
    student.work[lesson.steps[0].code] = {"answer": "", "scene": kept}
    assert not student.open(0)["changed"]
    assert "kept work" in student.explorer.workspace.notice


def test_damaged_work_spoils_no_other_answer_in_the_hand_in():
    text = step_text('ask = "text"') + step_text('goal = "ruin"', title="Two")
    student = Student(lesson := lesson_of(text)).solve_all()
    student.work[lesson.steps[1].code]["scene"] = '{"cut short'
    assert json.loads(student.hand_in())["answers"][0]["answer"] == "My words."


def test_a_hand_in_holds_no_result():
    student = Student(lesson_of(step_text(*OWN, 'ask = "recall"'))).solve_all()
    (answer,) = json.loads(student.hand_in())["answers"]
    assert answer.keys() == {"title", "task", "answer", "scene"}


def setting(name, value=None):
    return {"type": "set", "name": name, "value": value}


@pytest.mark.parametrize(
    ("operations", "needs_file"),
    [
        ([], False),
        ([setting("C", 10), setting("anchor", False), {"type": "seek", "stage": 2}], False),
        ([setting("example", "wins"), {"type": "seek", "stage": 0}], False),
        ([setting("example", "six"), setting("example", "ring"), setting("kernel", "rbf")], False),
        ([setting("another"), setting("another"), setting("size", 40), setting("noise", 2)], False),
        ([setting("held_out_share", 0.5), {"type": "judge", "heldOut": True}], False),
        ([setting("example", "eights"), setting("digit", 3), setting("pixels", True)], False),
        ([{"type": "force", "stage": 0, "id": 118}, {"type": "map", "open": True}], False),
        (
            [
                setting("overlay-logistic", True),
                setting("why", True),
                {"type": "whyTab", "tab": "ranking", "turn": 0},
            ],
            False,
        ),
        (
            [
                {"type": "inspect", "tab": "Stages", "point": None},
                {"type": "light", "group": "missed 0 0 0"},
            ],
            False,
        ),
        ([{"type": "light", "group": "captured 1 0 0"}], False),
        ([setting("why", True), {"type": "whyTab", "tab": "line", "turn": -7}], False),
        ([STROKE, setting("why", True)], True),
        ([setting("pin", True), setting("C", 10), {"type": "seek", "stage": 1}], True),
    ],
)
def test_a_copied_step_shows_what_the_explorer_did(operations, needs_file):
    explorer = Explorer()
    for operation in operations:
        explorer.apply([operation])
        view = explorer.view()
    view = explorer.view()
    text, file = copied(explorer, view)
    assert bool(file) == needs_file
    student = Student(lesson_of(text, {file: to_json(view.scene)}))
    state, shown = student.open(0), student.view
    assert replace(shown.scene, caption="") == replace(view.scene, caption="")
    assert (shown.live["mapOpen"], state["why"], state["turn"]) == (
        view.live["mapOpen"],
        *explorer.why,
    )
    ours, theirs = (each.live["inspector"] for each in (shown, view))
    assert ours["tab"] == theirs["tab"]
    assert np.array_equal(*(each["lit"] and each["lit"]["ids"] for each in (ours, theirs)))
