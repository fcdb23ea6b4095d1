"""A cascade on a dataset, with what is to be said about each of its stages."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, read_only
from ..cascade.loop import ImpossibleRemovalError, checked_data, stages_of
from ..cascade.scoring import CascadeScorer, guaranteed_precision
from ..cascade.settings import Settings
from ..cascade.stage import Stage, StopReason
from ..data.dataset import Dataset
from ..data.kernel import RbfMap
from ..data.wild_cells import WildCellGuard
from ..solver.program import Deadline
from .diagnosis import Diagnosis, diagnose
from .standing import Standing, Standings


class Step(NamedTuple):
    """One stage and its outcome. `held_out` is None if no positive is held out."""

    stage: Stage
    diagnosis: Diagnosis
    training: Standing
    held_out: Standing | None


@dataclass(frozen=True, eq=False)
class Run:
    """A finished cascade. Its stages number the rows of `training`."""

    training: Dataset
    held_out: Dataset
    settings: Settings
    feature_map: RbfMap | None
    steps: tuple[Step, ...]
    timed_out: bool = False
    guard: WildCellGuard = field(default_factory=WildCellGuard)

    @property
    def warning(self) -> str:
        """What was done about wild cells, and why not to trust a perfect figure; or ""."""
        told = self.guard.warning(self.training.row_ids, self.training.feature_names)
        if self.training.is_wide and self.steps[-1].training.mean_precision > 1 - 1e-9:
            judge = "Go by the held-out one" if self.standings(1) else "Hold out some rows"
            told += (
                f" With more features ({self.training.X.shape[1]:,}) than training rows "
                f"({len(self.training):,}), a perfect training figure is meaningless. {judge}."
            )
        return told.strip()

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        return tuple(step.stage for step in self.steps)

    @cached_property
    def guaranteed(self) -> Floats | None:
        """The guaranteed part at each stage. An average of lines guarantees nothing."""
        if self.settings.combine == "average":
            return None
        return guaranteed_precision(self.stages, self.n_positives)

    @cached_property
    def n_positives(self) -> int:
        return int(self.training.y.sum())

    @cached_property
    def sizes(self) -> Ints:
        """|S_k| for each stage."""
        return read_only(np.array([len(stage.captured) for stage in self.stages]))

    @cached_property
    def n_captured(self) -> list[int]:
        """How many positives are captured up to each stage."""
        return np.cumsum(self.sizes).tolist()

    @property
    def interrupted(self) -> bool:
        """Whether it was cut short before any stop rule held."""
        return self.stages[-1].stop_reason is StopReason.INTERRUPTED

    @property
    def forced(self) -> dict[int, int]:
        """The forced removals that took place, as {stage: id}."""
        return {
            s.index: self.id(s.removed) for s in self.stages if s.forced and s.removed is not None
        }

    @property
    def judged(self) -> range:
        """The sides that have a positive."""
        return range(2 if self.steps[0].held_out else 1)

    def side(self, side: int) -> Dataset:
        """The training points for 0, and the held-out ones for 1."""
        return (self.training, self.held_out)[side]

    def both_sides(self) -> tuple[Floats, Bools, Ints]:
        """The features, labels and ids of the training points, and then of the held-out ones."""
        a, b = self.training, self.held_out
        return np.vstack([a.X, b.X]), np.append(a.y, b.y), np.append(a.row_ids, b.row_ids)

    def standings(self, side: int) -> list[Standing]:
        """Each stage's standing on a side, or none if that side has no positive."""
        return [each for step in self.steps if (each := (step.training, step.held_out)[side])]

    def id(self, row: int) -> int:
        """The id of the point in this row of the training set."""
        return int(self.training.row_ids[row])

    def name(self, row: int) -> str:
        """That id, with what the point's owner calls it, or else the start of its text."""
        own = "" if self.training.ids is None else self.training.ids[row]
        if not own and self.training.text_name and self.training.faces is not None:
            own = " ".join(self.training.faces[row].split())
        return (
            f"{self.id(row)} (“{own if len(own) <= 24 else own[:23] + '…'}”)"
            if own
            else str(self.id(row))
        )

    def features(self, X: Floats) -> Floats:
        """Turn points into what the stages see."""
        X = self.guard(X)
        return self.feature_map(X) if self.feature_map else X


class Fitting:
    """A run in the making, which can be advanced a stage at a time and finished at any point.

    `forced` is {stage: id}. A forced removal that turns out to be impossible is left out: compare
    with `Run.forced`. No stage is started or continued after `deadline`, in `time.monotonic()`.
    Each stage's standings list the best `n_listed` objects.
    """

    def __init__(
        self,
        data: Dataset,
        held_out: Bools,
        settings: Settings,
        forced: Mapping[int, int],
        deadline: Deadline = None,
        n_listed: int = 0,
    ) -> None:
        training = data.subset(~held_out)
        feature_map, guard = None, WildCellGuard.of(training.X, training.y)
        if settings.kernel == "rbf":
            feature_map = RbfMap.fit(training.X, training.y, settings.gamma)
        self._run = Run(training, data.subset(held_out), settings, feature_map, (), guard=guard)
        self._deadline, self._n_listed = deadline, n_listed
        negatives = {
            k: np.flatnonzero((training.row_ids == i) & ~training.y) for k, i in forced.items()
        }
        self._forced = {k: int(rows[0]) for k, rows in negatives.items() if len(rows)}
        self.steps: list[Step] = []
        self._pending = self._each_step()

    def advance(self) -> bool:
        """Solve one more stage, and tell whether any remain."""
        try:
            self.steps.append(next(self._pending))
        except ImpossibleRemovalError as error:
            del self._forced[error.stage]
            self.steps, self._pending = [], self._each_step()
            return True
        except (TimeoutError, StopIteration):
            self._run = replace(self._run, timed_out=True)
            return False
        return self.steps[-1].stage.stop_reason is None

    def finish(self) -> Run:
        """Make a run of the stages so far."""
        if not self.steps:
            raise ValueError("Not even one stage was solved in time: use fewer rows or features.")
        *earlier, last = self.steps
        if last.stage.stop_reason is None:
            cut = replace(
                last.stage, removed=None, forced=False, stop_reason=StopReason.INTERRUPTED
            )
            last = last._replace(stage=cut)
        return replace(self._run, steps=(*earlier, last))

    def _each_step(self) -> Iterator[Step]:
        run = self._run
        X, y = checked_data(run.features(run.training.X), run.training.y)
        stages = stages_of(X, y, run.settings, self._forced, self._deadline)
        yield from steps_of(run, X, stages, self._n_listed)


def steps_of(run: Run, X: Floats, stages: Iterable[Stage], n_listed: int) -> Iterator[Step]:
    """Yield the outcome of each stage. X has the run's training set as the stages see it."""
    y, combine, unseen_X = run.training.y, run.settings.combine, run.features(run.held_out.X)
    training, held_out = CascadeScorer(X, combine), CascadeScorer(unseen_X, combine)
    so_far, seen, unseen = [], Standings(y, n_listed), Standings(run.held_out.y, n_listed)
    for stage in stages:
        so_far.append(stage)
        training.add(stage)
        held_out.add(stage)
        yield Step(
            stage,
            diagnose(so_far, X, y),
            seen.after(training.scores()),
            unseen.after(held_out.scores()) if run.held_out.y.any() else None,
        )


def fit_run(
    data: Dataset,
    held_out: Bools | None = None,
    settings: Settings | None = None,
    forced: Mapping[int, int] | None = None,
) -> Run:
    """Run a :class:`Fitting` to its end."""
    mask = np.zeros(len(data), bool) if held_out is None else held_out
    fitting = Fitting(data, mask, settings or Settings(), forced or {})
    while fitting.advance():
        pass
    return fitting.finish()
