"""A student's one file for a whole lesson, as docs/formats.md describes it.

It holds each task with the answer to it, and no result. Students keep these, so any new field or
value takes a new version.
"""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from optprec_ui.limits import MAX_LESSON_STEPS
from optprec_ui.scene.model import Scene
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.session.operations import StepWork
from optprec_ui.session.work import Progress, Work, finished

from .model import Lesson, Task
from .samples import own_sample

VERSION = 1
_NONE = Raw(b"null")


class _Header(Struct):
    format: Literal["optprec-hand-in"]
    version: Annotated[int, Meta(ge=1)]


class Answer(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`scene` is the attempt at a goal, or what a number is about. Other tasks have none."""

    title: str
    task: Task
    answer: str = ""
    scene: Raw = _NONE

    def opened(self) -> Scene | None:
        if not self.task.needs_scene:
            return None
        scene = from_json(bytes(self.scene), "task's scene")
        if bool(scene.challenge) != (self.task.kind == "goal"):
            raise ValueError("This task's scene is damaged. Ask for a fresh copy.")
        return scene


class HandIn(_Header, forbid_unknown_fields=True):
    lesson: str
    name: str
    answers: Annotated[list[Answer], Meta(max_length=MAX_LESSON_STEPS)]


def hand_in(lesson: Lesson, student: str, work: Mapping[str, StepWork]) -> Work[str]:
    """Write the file. `work` has what the student did, by the code of each step."""
    answers = []
    for n, step in enumerate(lesson.tasks):
        yield Progress(n / len(lesson.tasks), "Writing your hand-in")
        assert step.task
        done, scene = work.get(step.code, {"answer": "", "scene": ""}), ""
        if step.task.kind == "goal" and done["scene"]:
            scene = _sound(done["scene"], step.scene_file)
        elif step.task.own and done["answer"]:
            scene = to_json(finished(own_sample(step, student)).scene).decode()
        elif step.task.needs_scene:
            scene = step.scene_file
        answers.append(
            Answer(step.title, step.task, done["answer"], Raw(scene) if scene else _NONE)
        )
    document = HandIn("optprec-hand-in", VERSION, lesson.title, student.strip(), answers)
    return msgspec.json.encode(document).decode()


def _sound(kept: str, otherwise: str) -> str:
    """What a browser has kept may be damaged, and must not spoil the other answers."""
    try:
        return to_json(from_json(kept)).decode()
    except ValueError:
        return otherwise


def is_hand_in(text: str) -> bool:
    """Tell a hand-in, even a damaged one, from other files."""
    return re.search(r'"format"\s*:\s*"optprec-hand-in"', text) is not None


def read_hand_in(text: str) -> HandIn:
    try:
        if (version := msgspec.json.decode(text, type=_Header).version) <= VERSION:
            return msgspec.json.decode(text, type=HandIn)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This hand-in is damaged ({error}). Ask for a fresh copy.") from error
    raise ValueError(
        f"This hand-in was made by a newer OptPrec Explorer (format {version}; this one reads up "
        f"to {VERSION}). Update it to mark this."
    )
