"""The explorer inside a lesson. The browser holds the progress, and says which step to show."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np

from optprec_ui.figures.timeline import packed
from optprec_ui.limits import MAX_SAVED_CELLS
from optprec_ui.notation import unlinked
from optprec_ui.scene.model import Scene
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.scene.versions import work_in
from optprec_ui.session.operations import OpenStep
from optprec_ui.session.work import Call, Work, call

from ..explorer import Explorer, View
from .answers import verdicts
from .block import PARTS, TAB_MODES, WHY_MODES
from .hand_in import hand_in
from .model import Lesson, Step, start_of
from .samples import own_sample
from .standing import Facts, facts_of, task_state

_NO_LESSON = Lesson("", "", ())


class LessonExplorer(Explorer):
    """Shows a step of one of `lessons`, which are by name, once an `OpenStep` has come."""

    def __init__(self, lessons: Mapping[str, Lesson]) -> None:
        super().__init__()
        self.lessons = dict(lessons)
        self.visit: OpenStep | None = None
        self._lesson = _NO_LESSON
        self._start: Scene | None = None
        self._answer, self._lighting = "", False
        self._handing_in: Call[Work[str]] | None = None
        self._kept: tuple[object, str] = None, ""

    @property
    def _step(self) -> Step:
        assert self.visit
        return self._lesson.steps[self.visit["index"]]

    def _apply(self, operation: Mapping[str, Any]) -> None:
        match operation:
            case {"type": "step", "lesson": name, "index": index}:
                self._lesson = self.lessons.get(name, _NO_LESSON)
                known = 0 <= index < len(self._lesson.steps)
                self.visit = cast(OpenStep, operation) if known else None
                self._start, self._answer, self._handing_in = None, operation["answer"], None
                # At once if it can be, since edits of this step may follow.
                if known and not (self._step.own and operation["student"]):
                    self._open(start_of(self._step.scene) if self._step.own else self._step.scene)
            case {"type": "answer", "text": text}:
                self._answer = text
            case {"type": "handIn", "student": student, "work": work} if self.visit:
                self._handing_in = call(hand_in, self._lesson, student, work)
            case {"type": "saved"}:
                self._handing_in = None
            case _ if self.visit:
                self._lighting &= operation["type"] != "light"
                super()._apply(operation)

    def _open(self, start: Scene) -> None:
        """Show a step as it is set, or as the student left it. After a reset, Undo goes back."""
        assert self.visit
        space, scene, problem = self.workspace, start, None
        if self.visit["scene"]:
            try:
                kept = from_json(self.visit["scene"], "kept work")
                if kept.challenge == start.challenge:
                    scene = replace(kept, stage=start.stage, judge_held_out=start.judge_held_out)
            except ValueError as error:
                problem = str(error)
        cue = max(self.visit["visit"], space.cue + 1)
        self.begin(scene)
        if not self.visit["reset"]:
            space.past.clear()
        space.cue, space.dataset, space.notice = cue, cue, problem
        self._start, self._lighting = start, True
        self._map_open = self._step.mode == "choices"
        self.inspector.apply({"type": "light", "group": None})
        self.inspector.apply(
            {"type": "inspect", "tab": TAB_MODES.get(self._step.mode), "point": None}
        )

    def _view(self) -> View:
        if self.visit is None:
            return super()._view()
        step, student, problem = self._step, self.visit["student"], ""
        if step.own and student:
            drawing = self.jobs.start(call(own_sample, step, student), keep=4)
            sample = self._result(drawing)
            problem = "" if sample else str(drawing.problem or "Drawing your points was stopped.")
            if (start := sample.scene if sample else start_of(step.scene)) is not self._start:
                self._open(start)
        # Nobody else takes these, since a lesson's scenes are kept with its progress.
        self.workspace.left.clear()
        assert self._start
        start = self._start
        numbers, lit, value = self._facts(step, start)
        file = self._handing_in and self._result(writing := self.jobs.start(self._handing_in))
        if self._handing_in and writing.problem:
            self.workspace.notice, self._handing_in = str(writing.problem), None

        unjudged = call(verdicts, self._lesson, student, self.visit["unjudged"])
        judged = self._result(self.jobs.start(unjudged)) if self.visit["unjudged"] else None

        view = super()._view()
        changed = work_in(view.scene) != work_in(start)
        live = view.live.copy()
        if lit and self._lighting and not changed:
            side = int(start.judge_held_out)
            live["inspector"] = live["inspector"].copy()
            live["inspector"]["lit"] = {
                "group": f"step {live['dataset']}",
                "ids": packed(np.array(lit)),
                "side": side,
            }
        ready = not step.own or (bool(student) and not problem)
        task = task_state(step, self._answer, live["challenge"], value) if ready else None
        live["step"] = {
            "visit": self.visit["visit"],
            "html": step.html,
            # A count lights up its points, which it no longer stands for after a change.
            "numbers": list(map(unlinked, numbers)) if changed else numbers,
            "parts": [part for part in PARTS if part in step.light],
            "why": WHY_MODES.get(step.mode, "line"),
            "turn": step.turn,
            "verdicts": judged or {},
            "changed": changed,
            "scene": self._to_keep(view.scene) if changed else "",
            "task": task,
            "conceals": step.by_hand and not (task and task["solved"]),
            "problem": problem,
            "handIn": file or "",
        }
        return replace(view, live=live)

    def _to_keep(self, scene: Scene) -> str:
        """The scene's file, which is not written again for each stage or during a drag."""
        work = work_in(scene), scene.challenge
        if work != self._kept[0]:
            if self.workspace.dragging or scene.cells > MAX_SAVED_CELLS:
                return ""
            self._kept = work, to_json(scene).decode()
        return self._kept[1]

    def _facts(self, step: Step, start: Scene) -> Facts:
        """They are about the step as it is set. Without its run, the author's numbers stand."""
        asks = step.task and step.task.kind == "number"
        run = self._result(self._fit(start)) if step.numbers or step.light or asks else None
        facts = None
        if run and not (run.interrupted and start.stop_after is None):
            facts = self._result(self.jobs.start(call(facts_of, step, start, run), keep=2))
        return facts or Facts([each.written for each in step.numbers], [])
