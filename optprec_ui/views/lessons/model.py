"""A lesson as a value. The site's Python gets it as JSON, and needs no Markdown."""

import hashlib
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

import msgspec
from msgspec import Struct

from optprec_ui.limits import MAX_STAGES
from optprec_ui.scene.model import Scene, stored_settings
from optprec_ui.scene.storage import from_json
from optprec_ui.session.contract import LessonOutline

LAST = MAX_STAGES - 1
"""The stage that stands for a run's last."""


class Task(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that decides whether an answer is right, besides the step's scene. Hand-ins store it.

    A goal is that of the scene's challenge. A number is the `quantity` that a reference names, to
    `within` so much. A choice has the `options` as plain text, of which those at the positions
    `right` must be ticked. With `own` each student gets another sample.
    """

    kind: Literal["goal", "number", "choice", "text"]
    quantity: str = ""
    within: float = 0.0
    options: tuple[str, ...] = ()
    right: tuple[int, ...] = ()
    own: bool = False

    @property
    def needs_scene(self) -> bool:
        return self.kind in ("goal", "number")


class Number(Struct, frozen=True):
    """A number in the prose: what it stands for, and how its author wrote it."""

    reference: str
    written: str
    line: int


class Step(Struct, frozen=True, dict=True):
    """One section. `html`, `hint`, `afterwards` and both parts of each option are safe HTML.

    `options` pairs each with the reply to it. `lines` has the line of each key of the block, and
    under "" that of the heading.
    """

    title: str
    html: str
    scene_file: str
    lines: dict[str, int]
    numbers: tuple[Number, ...] = ()
    mode: str = ""
    light: tuple[str | int, ...] = ()
    task: Task | None = None
    options: tuple[tuple[str, str], ...] = ()
    hint: str = ""
    afterwards: str = ""
    by_hand: bool = False
    turn: int = 0

    @cached_property
    def scene(self) -> Scene:
        return from_json(self.scene_file)

    @cached_property
    def code(self) -> str:
        return step_code(self.title, self.task, self.scene)

    @property
    def own(self) -> bool:
        return bool(self.task and self.task.own)

    def line_of(self, *keys: str) -> int:
        """The line of the first of these keys that the block has, or else of the heading."""
        return next(self.lines[key] for key in (*keys, "") if key in self.lines)


class Lesson(Struct, frozen=True):
    """`summary` is plain text."""

    title: str
    summary: str
    steps: tuple[Step, ...]

    @property
    def tasks(self) -> list[Step]:
        return [step for step in self.steps if step.task]

    @property
    def code(self) -> str:
        return lesson_code(self.title, (step.code for step in self.tasks))

    def outline(self, name: str, source: str = "") -> LessonOutline:
        return {
            "name": name,
            "title": self.title,
            "summary": self.summary,
            "code": self.code,
            "source": source,
            "steps": [
                {
                    "title": s.title,
                    "code": s.code,
                    "task": s.task.kind if s.task else None,
                    "own": s.own,
                }
                for s in self.steps
            ],
        }


class LessonError(ValueError):
    """The mistakes in a lesson's file, each with its line and its cure."""

    def __init__(self, name: str, mistakes: Iterable[tuple[int, str]]) -> None:
        self.lines = [f"{name}, line {line}: {text}" for line, text in sorted(set(mistakes))]
        super().__init__("\n".join(self.lines))


def start_of(scene: Scene) -> Scene:
    """Where an attempt at a goal began, or else the scene itself."""
    return scene.challenge.start if scene.challenge else scene


def step_code(title: str, task: Task | None, scene: Scene | None) -> str:
    """A name that changes with a step's title, its task and its run, and not with its prose.

    Progress and hand-ins go by it, so what goes into it must stay as it is.
    """
    about: list[object] = [title, task]
    if scene and (task is None or task.needs_scene):
        start = start_of(scene)
        own = task and task.own and start.recipe
        about += [
            scene.challenge and scene.challenge.goal,
            [start.recipe, start.held_out_share] if own else start.points.digest,
            stored_settings(start.settings),
            [start.forced, start.stage, start.judge_held_out, start.stop_after],
            start.cut and [start.cut.kind, start.cut.value],
        ]
    # 1 and 1.0 are one value.
    written = msgspec.json.encode(about)
    same = msgspec.json.Decoder(float_hook=_whole_if_it_is).decode(written)
    return hashlib.sha256(msgspec.json.encode(same)).hexdigest()[:16]


def _whole_if_it_is(text: str) -> float:
    return int(value) if (value := float(text)).is_integer() and abs(value) < 2**53 else value


def lesson_code(title: str, task_codes: Iterable[str]) -> str:
    """A few letters that differ if the title or any task does."""
    return hashlib.sha256(msgspec.json.encode([title, *task_codes])).hexdigest()[:6].upper()
