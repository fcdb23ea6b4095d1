"""What a run does to single objects."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays, Ints
from ..cascade.loop import stages_of
from ..cascade.scoring import CascadeScorer, score, staged_scores
from ..data.dataset import Dataset
from ..solver.program import Deadline
from .run import Run

NEVER = -1


@dataclass(frozen=True, eq=False)
class Fates(FrozenArrays):
    """Each object's place in the final ranking of its own set, training or held out.

    `accepted_by` is the first stage to accept it, or NEVER. The counts take in ties and the
    object itself: its rank is `positives + negatives`.
    """

    y: Bools
    scores: Floats
    accepted_by: Ints

    @property
    def positives(self) -> Ints:
        return self._at_or_before(self.y)

    @property
    def negatives(self) -> Ints:
        return self._at_or_before(~self.y)

    @property
    def ranks(self) -> Ints:
        return self.positives + self.negatives

    @property
    def precisions(self) -> Floats:
        return self.positives / self.ranks

    def _at_or_before(self, counted: Bools) -> Ints:
        # Not by `Ranking`, which needs a positive: a held-out set may have none.
        return np.searchsorted(np.sort(-self.scores[counted]), -self.scores, side="right")


class Alternative(NamedTuple):
    """What the next stage would capture if the negative with this id went."""

    id: int
    dual: float
    n_captured: int


_OF_SIDES: WeakKeyDictionary[Run, dict[bool, Fates]] = WeakKeyDictionary()


def passed_down(run: Run, X: Floats) -> tuple[Floats, Ints]:
    """Each row's score by the whole run, and the first stage to accept it, or NEVER."""
    features = run.features(X)
    scorer = CascadeScorer(features)
    for stage in run.stages:
        scorer.add(stage)
    if run.settings.combine == "average":
        return score(run.stages, features, "average"), scorer.accepted_by
    return scorer.scores(), scorer.accepted_by


def fates(run: Run, data: Dataset) -> Fates:
    """Pass the objects of `data` down the whole cascade, and a side of the run's own only once."""
    known = _OF_SIDES.setdefault(run, {}) if data is run.training or data is run.held_out else {}
    if (side := data is run.held_out) not in known:
        known[side] = Fates(data.y, *passed_down(run, data.X))
    return known[side]


def removal_stages(run: Run) -> Ints:
    """The stage that removes each training object, or NEVER."""
    stages = np.full(len(run.training), NEVER)
    for stage in run.stages[:-1]:
        stages[stage.removed] = stage.index
    return stages


def accepted_after(run: Run, point: tuple[float, float]) -> list[bool]:
    """Whether the first 1, 2, ... stages, combined as the run says, accept a new object."""
    scores = staged_scores(run.stages, run.features(np.array([point])), run.settings.combine)
    return [bool(each[0] > 0) for each in scores]


def each_alternative(run: Run, k: int, deadline: Deadline = None) -> Iterator[Alternative]:
    """Try removing each support negative of stage k, the largest dual first."""
    if run.stages[k].collapsed:
        # Its duals are one arbitrary choice of many, so it has no support to speak of.
        return
    earlier = {s.index: s.removed for s in run.stages[:k] if s.removed is not None}
    features = run.features(run.training.X)
    settings = replace(run.settings, max_stages=k + 2, target_recall=None)
    for row, dual in sorted(run.stages[k].duals.items(), key=lambda item: -item[1]):
        *_, following = stages_of(features, run.training.y, settings, {**earlier, k: row}, deadline)
        yield Alternative(run.id(row), dual, len(following.captured))
