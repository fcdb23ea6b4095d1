"""The work of `optprec answers`."""

import argparse
import sys
from pathlib import Path

from optprec_ui.notation import counted
from optprec_ui.views.lessons.answers import right_answer
from optprec_ui.views.lessons.checking import lesson_at
from optprec_ui.views.lessons.model import Lesson
from optprec_ui.views.lessons.shelf import OURS, our_lessons

from .output import say


def answers(options: argparse.Namespace) -> None:
    """Print the answer to each task, for each of the students."""
    lesson, remarks = lesson_named(options.lesson)
    for remark in remarks:
        say(remark, sys.stderr)
    size = f"{counted(len(lesson.steps), 'step')}, {counted(len(lesson.tasks), 'task')}"
    say(f"{lesson.title}: {size}, code {lesson.code}.")
    for student in options.students or [None]:
        say("")
        if student is not None:
            say(f"For {student}:")
        for n, step in enumerate(lesson.tasks, 1):
            say(f"Task {n}, {step.title}: {right_answer(step, student)}")


def lesson_named(name: str) -> tuple[Lesson, list[str]]:
    """The lesson in this file with the remarks on it, or else ours of this name."""
    if name in OURS and not Path(name).is_file():
        return our_lessons()[name], []
    return lesson_at(Path(name))
