"""What a stage does after any set of removals, for a search that asks about many."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from optprec_core.arrays import Bools, Floats
from optprec_core.solver.program import Deadline
from optprec_core.solver.solution import Solution

from ..loop import stages_of
from ..settings import Settings
from ..training import TrainingSet
from .result import Order


class Outcome(NamedTuple):
    """A solved stage. `accepted` has a bit for each positive, and `branches` maps rows to duals."""

    accepted: int
    branches: dict[int, float]
    collapsed: bool
    objective: float

    @property
    def greedy(self) -> int:
        """The algorithm's own choice, which is the first branch."""
        return next(iter(self.branches))

    def agrees_with(self, other: "Outcome") -> bool:
        """Whether the two accept the same positives and offer the same choices."""
        same_support = self.collapsed or self.branches.keys() == other.branches.keys()
        return (self.accepted, self.greedy) == (other.accepted, other.greedy) and same_support


class Outcomes:
    """Solves each set of removals once, in one model, and checks orders by running the cascade.

    A program with several optima can end on another one in a real run, which comes from another
    basis. Such a run's stages are then kept apart from those that all other orders share.

    Attributes
    ----------
    runs : set of Order
        The orders that were run.
    steps : {Order: set of int}
        For each start of one of those, the rows with which they went on.
    apart : set of Order
        The starts whose stage is their own.
    ambiguous : bool
        Whether a run accepted other positives than the shared stage did.
    """

    def __init__(self, X: Floats, y: Bools, settings: Settings, deadline: Deadline) -> None:
        self._X, self._y, self.settings, self._deadline = X, y, settings, deadline
        self._training = TrainingSet(X, y, settings)
        self._shared: dict[frozenset[int], Outcome] = {}
        self._of_runs: dict[Order, Outcome] = {}
        self.n_positives, self.n_negatives = int(y.sum()), int((~y).sum())
        self.runs: set[Order] = set()
        self.steps: dict[Order, set[int]] = {}
        self.apart: set[Order] = set()
        self.ambiguous = False
        self.n_programs = 0

    def after(self, order: Order, apart: bool) -> Outcome:
        """The stage that follows these removals: the shared one, or else this order's own."""
        if apart:
            return self._of_runs[order]
        removed = frozenset(order)
        if removed not in self._shared:
            self._training.remove_only(order)
            line = self._training.solve(self._deadline)
            self._shared[removed] = self._outcome(line.solution, line.accepted)
        return self._shared[removed]

    def run(self, forced_removals: Mapping[int, int] | None) -> Order:
        """Run the cascade just as a fit does, and return its whole order."""
        stages = list(stages_of(self._X, self._y, self.settings, forced_removals, self._deadline))
        order = tuple(stage.removed for stage in stages if stage.removed is not None)
        starts, positives = [order[:k] for k in range(len(stages))], self._X[self._y]
        for start, stage in zip(starts, stages, strict=True):
            self._training.remove_only(start)
            own = self._of_runs[start] = self._outcome(stage.solution, stage.accepts(positives))
            shared = self._shared.setdefault(frozenset(start), own)
            self.steps.setdefault(start, set()).update(order[stage.index : stage.index + 1])
            self.ambiguous |= own.accepted != shared.accepted
            if not own.agrees_with(shared):
                self.apart.update(starts[: stage.index + 1])
        self.runs.add(order)
        return order

    def _outcome(self, solution: Solution, accepted: Bools) -> Outcome:
        self.n_programs += 1
        duals, greedy = solution.duals, self._training.most_obstructive(solution)
        rows = [greedy, *sorted(duals, key=lambda row: -duals[row])]
        return Outcome(
            int.from_bytes(np.packbits(accepted).tobytes()),
            {row: duals.get(row, 0.0) for row in rows},
            not solution.w.any(),
            solution.objective,
        )
