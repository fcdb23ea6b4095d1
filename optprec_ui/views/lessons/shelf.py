"""The lessons that the app offers: our own, and a teacher's file."""

from collections.abc import Mapping
from functools import cache

from optprec_ui.assets import STATIC
from optprec_ui.session.contract import LessonOutline
from optprec_ui.session.work import Progress, Work

from .checking import check_lesson
from .files import among
from .model import Lesson
from .reading import read_lesson

FOLDER = STATIC.with_name("lessons")
OURS = ("tour", "demo", "line", "greedy", "eights")
SUFFIXES = (".md", ".markdown")
INTRODUCTION = (
    "A lesson goes step by step, beside the live explorer. Your answers stay in this browser "
    "until you hand them in. New to all this? Begin with the tour."
)


@cache
def our_lessons() -> dict[str, Lesson]:
    """By name. The tests check them, so they are only read."""
    return {name: read_lesson(_source(name).encode(), name, among({})) for name in OURS}


@cache
def our_outlines() -> list[LessonOutline]:
    return [lesson.outline(name, _source(name)) for name, lesson in our_lessons().items()]


def _source(name: str) -> str:
    return (FOLDER / f"{name}.md").read_text("utf-8")


def opened(uploads: Mapping[str, bytes]) -> Work[tuple[Lesson, list[str]]]:
    """Read and check the one lesson among some files, which may need the others."""
    yield Progress(0, "Reading the lesson")
    names = [name for name in uploads if name.lower().endswith(SUFFIXES)]
    if len(names) != 1:
        raise ValueError(
            "Open one lesson, a file whose name ends in .md, and the files that it names."
        )
    lesson = read_lesson(uploads[names[0]], names[0], among(uploads))
    return lesson, (yield from check_lesson(lesson, names[0]))  # type: ignore[misc]
