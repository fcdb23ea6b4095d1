"""What the inspector's tabs and cards are about, and their means to get more."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from optprec_core.arrays import Ints
from optprec_core.explain.run import Run
from optprec_ui.notation import counted, linked
from optprec_ui.scene.model import Scene
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session.work import Job, Jobs, Progress, Work, call

from ..other_model import OtherModel

T = TypeVar("T")


@dataclass
class Subject:
    """The run on show, if one is `fitted`, and the `other` model beside it.

    `wait` gives a job's result once it is finished or stopped. `groups` collects the ids behind
    the counts that `count` writes.
    """

    space: Workspace
    jobs: Jobs
    wait: Callable[[Job[Any]], Any]
    fitted: Run | None
    other: OtherModel | None
    groups: dict[str, Ints] = field(default_factory=dict)

    @property
    def scene(self) -> Scene:
        return self.space.scene

    @property
    def run(self) -> Run:
        assert self.fitted
        return self.fitted

    @property
    def k(self) -> int:
        """The stage on show."""
        return min(self.scene.stage, len(self.run.stages) - 1)

    @property
    def side(self) -> int:
        """The side on show."""
        return int(bool(self.scene.judge_held_out and self.fitted and self.fitted.standings(1)))

    def has(self, point: int | None) -> bool:
        """Whether there is a run, with a point of this id."""
        return bool(self.fitted and point and point in self.scene.points.data.row_ids)

    def count(self, ids: Ints, noun: str = "") -> str:
        """Write how many points these are, such that a click on that lights them up."""
        text = counted(len(ids), noun) if noun else f"{len(ids):,}"
        self.groups[group := f"set{hash(ids.tobytes()):x}"] = ids
        return linked(text, group) if len(ids) else text

    def cached(self, function: Callable[..., T], *arguments: Any) -> T | None:
        """Call a function once, away from the lock. None if the user has stopped it."""
        result: T | None = self.wait(self.jobs.start(call(_one_step, function, arguments), keep=2))
        return result


def _one_step(function: Callable[..., T], arguments: tuple[Any, ...]) -> Work[T]:
    yield Progress(0, "Inspecting the run")
    return function(*arguments)
