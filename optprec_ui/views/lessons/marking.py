"""Marks one hand-in: of a lesson, or an attempt at a challenge."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from optprec_core.solver.highs import SolverError
from optprec_ui.scene.model import Challenge, Scene
from optprec_ui.scene.versions import work_in

from .answers import is_correct, meets_goal
from .hand_in import Answer, HandIn
from .model import Lesson, lesson_code, step_code
from .samples import is_own

RIGHT, WRONG, NO_ANSWER, EDITED, DAMAGED = "right", "wrong", "no answer", "edited", "damaged"
_ANOTHER = "Not marked: this is another lesson or challenge than those that you gave."
Given = Sequence[Lesson | Challenge]
"""The teacher's own lessons and challenges."""


@dataclass
class Marks:
    """A row of the table. `edited` is None if nothing was given to hold the hand-in against.

    `n_free` of the `results` belong to free answers, which are left to the teacher.
    """

    name: str = ""
    title: str = ""
    code: str = ""
    results: list[str] = field(default_factory=list)
    edited: bool | None = None
    remarks: list[str] = field(default_factory=list)
    n_free: int = 0


def mark_attempt(scene: Scene, given: Given) -> Marks:
    challenge = scene.challenge
    if challenge is None:
        return Marks(remarks=["This is a scene, and no attempt at a challenge."])
    marks = Marks("", challenge.title, challenge.code)
    ours = [each for each in given if isinstance(each, Challenge)]
    alike = (e.title == challenge.title or e.start.points == challenge.start.points for e in ours)
    if given and not any(alike):
        marks.remarks.append(_ANOTHER)
        return marks
    marks.edited = _identity(challenge) not in map(_identity, ours) if given else None
    if marks.edited:
        marks.results.append(EDITED)
        marks.remarks.append("Its goal, words, points or settings differ from yours.")
        return marks
    try:
        marks.results.append(_attempted(scene, marks.remarks))
    except (ValueError, SolverError) as error:
        marks.results.append(WRONG)
        marks.remarks.append(str(error))
    return marks


def _identity(challenge: Challenge) -> tuple[object, ...]:
    """More than the code, which is short and leaves the start's removals out."""
    return challenge.code, challenge.goal, work_in(challenge.start)


def _attempted(attempt: Scene, remarks: list[str]) -> str:
    assert attempt.challenge
    if attempt.breach:
        remarks.append(f"The attempt breaks a rule. {attempt.breach}")
    if work_in(attempt) == work_in(attempt.challenge.start) and not attempt.earlier_guesses:
        return NO_ANSWER
    return RIGHT if meets_goal(attempt) else WRONG


class _Entry(NamedTuple):
    """An answer with its scene and its task's code, or else with the `problem` of its scene."""

    answer: Answer
    scene: Scene | None = None
    code: str = ""
    problem: str = ""


def mark_hand_in(hand_in: HandIn, given: Given) -> Marks:
    """With the teacher's lesson the results are in the order of its tasks."""
    entries = list(map(_entry, hand_in.answers))
    codes = [entry.code for entry in entries]
    code = lesson_code(hand_in.lesson, codes) if all(codes) else ""
    marks, lesson = (
        Marks(hand_in.name, hand_in.lesson, code),
        _lesson_of(hand_in.lesson, codes, given),
    )
    if given and lesson is None:
        marks.remarks.append(_ANOTHER)
        return marks
    by_title = {entry.answer.title: entry for entry in entries}
    wanted = (
        [(by_title.get(step.title), step.code) for step in lesson.tasks]
        if lesson
        else [(entry, entry.code) for entry in entries]
    )
    for n, (entry, its_code) in enumerate(wanted, 1):
        remarks: list[str] = []
        if entry and entry.problem:
            result, remarks = DAMAGED, [entry.problem]
        elif entry and entry.code == its_code:
            result = _result(entry.answer, entry.scene, hand_in.name, remarks)
        else:
            result, remarks = EDITED, ["It differs from yours." if entry else "It is missing."]
        marks.results.append(result)
        marks.remarks += [f"Task {n}: {remark}" for remark in remarks]
    tasks = [step.task for step in lesson.tasks] if lesson else [e.answer.task for e in entries]
    marks.n_free = sum(task.kind == "text" for task in tasks if task)
    if lesson or EDITED in marks.results:
        marks.edited = EDITED in marks.results
    if lesson and code and code != lesson.code and not marks.edited:
        marks.remarks.append("It has your tasks, but another title or other tasks besides.")
    return marks


def _entry(answer: Answer) -> _Entry:
    try:
        scene = answer.opened()
    except ValueError as error:
        return _Entry(answer, problem=str(error))
    return _Entry(answer, scene, step_code(answer.title, answer.task, scene))


def _lesson_of(title: str, codes: list[str], given: Given) -> Lesson | None:
    """The given lesson that has this title, or the most tasks in common."""

    def likeness(lesson: Lesson) -> tuple[bool, int]:
        return lesson.title == title, sum(step.code in codes for step in lesson.tasks)

    lessons = [each for each in given if isinstance(each, Lesson) and any(likeness(each))]
    return max(lessons, key=likeness, default=None)


def _result(answer: Answer, scene: Scene | None, student: str, remarks: list[str]) -> str:
    task, text = answer.task, answer.answer.strip()
    if task.kind != "goal" and not text:
        return NO_ANSWER
    if task.kind == "text":
        return f"text: {text}"
    try:
        if scene and task.kind == "goal":
            result = _attempted(scene, remarks)
        else:
            result = RIGHT if is_correct(task, text, scene) else WRONG
        if result != NO_ANSWER and task.own and scene and not is_own(scene, student):
            remarks.append("The points were not drawn from this name.")
            return EDITED
    except (ValueError, SolverError) as error:
        remarks.append(str(error))
        return WRONG
    return result
