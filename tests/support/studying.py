"""Writing lessons, and working through them as a browser does."""

from itertools import count

from optprec_ui.session.work import finished
from optprec_ui.views.lessons.answers import asked_value
from optprec_ui.views.lessons.checking import check_lesson
from optprec_ui.views.lessons.explorer import LessonExplorer
from optprec_ui.views.lessons.files import among
from optprec_ui.views.lessons.reading import read_lesson
from optprec_ui.views.lessons.samples import solution_of


def lesson_of(text, files=None):
    lesson = read_lesson(text.encode(), "a.md", among(files or {}))
    finished(check_lesson(lesson, "a.md"))
    return lesson


def step_text(*lines, title="One", prose="Words."):
    """The block's first line is line 6."""
    return f"## {title}\n\n{prose}\n\n```optprec\n" + "".join(f"{x}\n" for x in lines) + "```\n\n"


def moves_to(solution, start):
    """The operations by which a student gets from a scene to a solution."""
    now, before = solution.position, start.points.data
    if solution.guess:
        return [{"type": "guess", "id": solution.guess}]
    if now.forced:
        return [{"type": "route", "forced": now.forced, "stage": 0}]
    if now.settings != start.settings:
        values = {name: getattr(now.settings, name) for name in ("kernel", "C", "gamma")}
        return [{"type": "set", "name": name, "value": value} for name, value in values.items()]
    X, stroke = now.data.X, {"stroke": "a"}
    if len(X) > len(before):
        return [{"type": "add", "positive": False, "spots": X[len(before) :].tolist(), **stroke}]
    (row,) = (before.X != X).any(axis=1).nonzero()[0]
    return [{"type": "move", "id": int(before.row_ids[row]), "spot": X[row].tolist(), **stroke}]


class Student:
    def __init__(self, lesson, name="Ada"):
        self.lesson, self.name, self.work = lesson, name, {}
        self.explorer, self._visits = LessonExplorer({"a": lesson}), count(10_000, 10_000)

    def open(self, index, reset=False):
        self.step = self.lesson.steps[index]
        work = self.work.setdefault(self.step.code, {"answer": "", "scene": ""})
        place = {"lesson": "a", "index": index, "student": self.name, "visit": next(self._visits)}
        place["unjudged"] = {}
        return self.do(
            {"type": "step", **place, **work, "reset": reset} | ({"scene": ""} if reset else {})
        )

    def do(self, *operations):
        self.explorer.apply(operations)
        self.view = self.explorer.view()
        state = self.view.live["step"]
        self.work[self.step.code] = {
            "answer": state["task"]["answer"] if state["task"] else "",
            "scene": state["scene"],
        }
        return state

    def answer(self, text):
        return self.do({"type": "answer", "text": text})["task"]

    def solve(self, index):
        self.open(index)
        task, scene = self.step.task, self.view.scene
        if task.kind == "goal":
            return self.do(*moves_to(solution_of(scene), scene))["task"]
        if task.kind == "number":
            return self.answer(f"{asked_value(task, scene):.2f}")
        return self.answer(" ".join(map(str, task.right)) or "My words.")

    def solve_all(self):
        for index, step in enumerate(self.lesson.steps):
            assert not step.task or self.solve(index)["solved"], step.title
        return self

    def hand_in(self):
        self.open(0)
        return self.do({"type": "handIn", "student": self.name, "work": self.work})["handIn"]
