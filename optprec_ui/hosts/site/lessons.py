"""The site's lessons, as static/hosts/site/lessons.js reads them."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from optprec_ui.figures.timeline import encoded
from optprec_ui.scene.storage import to_json
from optprec_ui.views.lessons.explorer import LessonExplorer
from optprec_ui.views.lessons.model import Lesson
from optprec_ui.views.lessons.shelf import INTRODUCTION, our_lessons, our_outlines

from .runtime import gzipped
from .scenes import first_view, for_the_site

Store = Callable[[bytes], str]
"""Adds a file to the site, and returns its path."""


def lesson_pages(teachers: Mapping[str, Lesson], store: Store) -> dict[str, bytes]:
    """The content of the list's page and of each teacher's lesson, by address."""
    theirs = [
        {**lesson.outline(name), "page": f"{name}/", **_files(_for_the_site(lesson), store)}
        for name, lesson in teachers.items()
    ]
    ours = [
        {**outline, "page": "lessons/", **_files(our_lessons()[outline["name"]], store)}
        for outline in our_outlines()
    ]
    pages = {str(each["page"]): {"introduction": "", "lessons": [each]} for each in theirs}
    pages["lessons/"] = {"introduction": INTRODUCTION, "lessons": [*theirs, *ours]}
    return {address: gzipped(encoded(page)) for address, page in pages.items()}


def _for_the_site(lesson: Lesson) -> Lesson:
    steps = (
        msgspec.structs.replace(step, scene_file=to_json(for_the_site(step.scene)).decode())
        for step in lesson.steps
    )
    return msgspec.structs.replace(lesson, steps=tuple(steps))


def _files(lesson: Lesson, store: Store) -> dict[str, Any]:
    views = []
    for index in range(len(lesson.steps)):
        explorer = LessonExplorer({"": lesson})
        nobody = {"student": "", "answer": "", "scene": "", "visit": 1, "reset": False}
        explorer.apply([{"type": "step", "lesson": "", "index": index, "unjudged": {}, **nobody}])
        views.append(store(gzipped(encoded(first_view(explorer)))))
    return {"file": store(gzipped(msgspec.json.encode(lesson))), "views": views}
