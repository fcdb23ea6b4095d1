"""The rules that choose which negative goes, and what a rule is told."""

from collections.abc import Callable, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, Ints, read_only
from ..solver.program import Deadline
from .stage import Stage
from .training import TrainingSet


class Choice:
    """A solved stage that has yet to remove a negative. A rule gets this, and returns a row number.

    Attributes
    ----------
    stage : Stage
        Its `removed` is still None.
    duals : {row: dual}
        The support negatives, the paper's choice first and then by falling dual. It is never
        empty: where no line rests on any negative, it has the tie rule's choice with 0.
    X, y : ndarray
        The rows as the stages see them, and True for the positives.
    """

    def __init__(
        self,
        stage: Stage,
        training: TrainingSet,
        gone: Sequence[int],
        found: Bools,
        deadline: Deadline,
    ) -> None:
        self.stage, self.X, self.y = stage, read_only(training.X), read_only(training.y)
        self._training, self._gone, self._found = training, list(gone), found.copy()
        # All the trials of a stage share one time limit.
        self._deadline = deadline() if callable(deadline) else deadline
        duals = {} if stage.collapsed else stage.duals
        rows = [training.most_obstructive(stage.solution), *sorted(duals, key=lambda r: -duals[r])]
        self.duals = {row: duals.get(row, 0.0) for row in rows}

    @property
    def supports(self) -> list[int]:
        """The rows of `duals`, in their order."""
        return list(self.duals)

    @cached_property
    def remaining(self) -> Ints:
        """The row numbers of all the negatives that may go."""
        return read_only(np.setdiff1d(self._training.negative_rows, self._gone))

    def would_capture(self, row: int) -> Ints:
        """Solve the next stage without this negative, and give the new positives that it accepts.

        This takes one program, and leaves the run as it is.
        """
        trial = self._training.twin
        trial.remove_only([*self._gone, self._checked(row, "would_capture was given")])
        return trial.positive_rows[trial.solve(self._deadline).accepted & ~self._found]

    def _checked(self, row: Any, who: str) -> int:
        if not isinstance(row, Integral) or isinstance(row, bool):
            cause = "which is no row number"
        elif not 0 <= int(row) < len(self.y):
            cause = f"but X has the rows 0 to {len(self.y) - 1}"
        elif self.y[int(row)]:
            cause = "which is a positive"
        elif row in self._gone:
            cause = f"which went at stage {self._gone.index(int(row))}"
        elif row not in self.duals and row not in self.remaining:
            cause = "whose weight is 0"
        else:
            return int(row)
        shown = str(row) if isinstance(row, Integral) else repr(row)
        raise ValueError(
            f"At stage {self.stage.index} {who} {shown:.60}, {cause}. Give the row number of one "
            f"remaining negative, such as choice.supports[0], which is {self.supports[0]}."
        )


Rule = Callable[[Choice], int]


def by_rule(rule: Rule, choice: Choice) -> int:
    """Ask a caller's function, and check its answer."""
    return choice._checked(rule(choice), "the removal rule returned")


def gains_of(choice: Choice, weights: Floats | None) -> dict[int, float] | None:
    """What the removal of each support negative would capture, or None if there is only one."""
    if len(choice.supports) == 1:
        return None
    captured = {row: choice.would_capture(row) for row in choice.supports}
    return {
        row: len(new) if weights is None else float(weights[new].sum())
        for row, new in captured.items()
    }
