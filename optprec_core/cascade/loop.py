"""The greedy loop: Algorithm 1 of Tax, Loog and Duin."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats
from ..data.from_arrays import checked_table
from ..data.weights import Weights, checked_weights, counted
from ..data.wild_cells import WildCellGuard
from ..solver.program import Deadline
from .removal import Choice, Rule, by_rule, gains_of
from .settings import Settings
from .stage import Stage, StopReason
from .training import TrainingSet


class ImpossibleRemovalError(ValueError):
    """A forced removal names something other than a remaining negative."""

    def __init__(self, stage: int, row: int, cause: str) -> None:
        super().__init__(stage, row, cause)
        self.stage = stage

    def __str__(self) -> str:
        stage, row, cause = self.args
        return (
            f"Row {row} cannot be removed at stage {stage}: {cause}. "
            "Name a negative that remains at that stage."
        )


def stop_reason(settings: Settings, k: int, recall: float, n_negatives: int) -> StopReason | None:
    """Why stage k is the last, given the share captured and the negatives left, or None."""
    if recall == 1:
        return StopReason.ALL_CAPTURED
    if settings.target_recall is not None and recall >= settings.target_recall:
        return StopReason.TARGET_RECALL
    if k + 1 == settings.max_stages:
        return StopReason.MAX_STAGES
    return StopReason.ONE_NEGATIVE_LEFT if n_negatives == 1 else None


def run_cascade(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    max_stages: int | None = 25,
    target_recall: float | None = None,
    anchor: bool = True,
    removal: Literal["dual", "gain"] | Rule = "dual",
    forced_removals: Mapping[int, int] | None = None,
    sample_weight: ArrayLike | None = None,
    deadline: Deadline = None,
) -> Iterator[Stage]:
    """Yield the cascade's stages, solving each one when it is asked for.

    Wild cells are replaced first, as :class:`OptPrecClassifier` replaces them.

    Parameters
    ----------
    X : array-like of shape (n_objects, n_features)
    y : array-like of shape (n_objects,)
        True for the positives.
    C, max_stages, target_recall, anchor, removal
        As in :class:`OptPrecClassifier`.
    forced_removals : {stage: row number of X}, optional
        Negatives to remove instead of the rule's choice.
    sample_weight : array-like of shape (n_objects,), optional
        As in :meth:`OptPrecClassifier.fit`.
    deadline : float or callable, optional
        The value of ``time.monotonic()`` after which solving raises TimeoutError. A function is
        asked for that value before each program.

    Examples
    --------
    >>> stages = run_cascade([[0], [1], [8], [2], [5]], [1, 1, 1, 0, 0], C=10)
    >>> [(stage.captured.tolist(), stage.removed) for stage in stages]
    [([0, 1], 3), ([], None)]
    """
    settings = Settings.among(locals())
    X, y = checked_data(X, y)
    weights = checked_weights(sample_weight, y)
    _check_classes(y[counted(weights)[0]])
    yield from stages_of(X, y, settings, forced_removals, deadline, weights)


def stages_of(
    X: Floats,
    y: Bools,
    settings: Settings,
    forced_removals: Mapping[int, int] | None = None,
    deadline: Deadline = None,
    weights: Weights = None,
) -> Iterator[Stage]:
    """Do the work of :func:`run_cascade` on arrays that are checked."""
    forced, guard = _checked_removals(forced_removals, y, weights), WildCellGuard.of(X, y, weights)
    training = TrainingSet(guard(X), y, settings, weights)
    for stage in greedy_stages(training, forced, deadline):
        yield replace(stage, guard=guard, fallback=training.fallback(stage.solution))


def greedy_stages(
    training: TrainingSet, forced: Mapping[int, int], deadline: Deadline = None
) -> Iterator[Stage]:
    """Solve, capture, remove, and again."""
    found = np.zeros(len(training.positive_rows), bool)
    gone: dict[int, int] = {}

    for k in count():
        line = training.solve(deadline)
        captured = line.accepted & ~found
        found |= captured

        stage = Stage(
            index=k,
            weights=line.weights,
            threshold=line.threshold,
            captured=training.positive_rows[np.flatnonzero(captured)],
            n_accepted=int(np.count_nonzero(line.accepted)),
            removed=None,
            forced=False,
            centres=line.centres,
            solution=line.solution,
            stop_reason=stop_reason(
                training.settings, k, training.share(found), training.n_negatives
            ),
        )
        if stage.stop_reason:
            yield stage
            return

        rule, gains = training.settings.removal, None
        if k in forced:
            if (removed := forced[k]) in gone:
                raise ImpossibleRemovalError(k, removed, f"it went at stage {gone[removed]}")
        elif rule == "dual":
            removed = training.most_obstructive(line.solution)
        elif rule == "gain":
            choice = Choice(stage, training, list(gone), found, deadline)
            gains = gains_of(choice, training.weights)
            # Of equal gains the first wins, which has the larger dual.
            removed = max(gains, key=gains.__getitem__) if gains else choice.supports[0]
        else:
            removed = by_rule(rule, Choice(stage, training, list(gone), found, deadline))
        yield replace(stage, removed=removed, forced=k in forced, gains=gains)
        training.remove(removed)
        gone[removed] = k


def checked_data(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Bools]:
    """Turn the input of :func:`run_cascade` into arrays, or say what is wrong with it."""
    X, y = checked_table(X, y)
    if y.dtype != bool and not np.isin(y, (0, 1)).all():
        raise ValueError("y holds more than True and False: pass `labels == positive_label`.")
    y = y.astype(bool, copy=False)
    _check_classes(y)
    return X, y


def _check_classes(y: Bools) -> None:
    if y.all() or not y.any():
        missing = "negatives" if y.any() else "positives"
        raise ValueError(f"There are no {missing}: the cascade needs objects of both classes.")


def _checked_removals(removals: Any, y: Bools, weights: Weights) -> dict[int, int]:
    if removals is None:
        return {}
    if hasattr(removals, "__len__") and not isinstance(removals, Mapping | str):
        raise ValueError(
            f"forced_removals is a {type(removals).__name__}: pass {{stage: row number}}, both "
            "counted from 0. If these are weights, pass them by name: sample_weight=..."
        )
    if not isinstance(removals, Mapping) or not all(
        isinstance(number, Integral) and int(number) >= 0
        for pair in removals.items()
        for number in pair
    ):
        raise ValueError(
            f"forced_removals is {removals!r}: pass {{stage: row number}}, both counted from 0."
        )
    for stage, row in removals.items():
        if row >= len(y):
            raise ImpossibleRemovalError(stage, row, f"X has only {len(y)} rows")
        if y[row]:
            raise ImpossibleRemovalError(stage, row, "it is a positive")
        if weights is not None and not weights[row]:
            raise ImpossibleRemovalError(stage, row, "its weight is 0, so it is left out")
    return {int(stage): int(row) for stage, row in removals.items()}
