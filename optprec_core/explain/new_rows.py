"""What a run makes of the rows of another file."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.wild_cells import GAP
from ..ranking.cut import Cut, within_budget
from .fates import NEVER, passed_down
from .run import Run

if TYPE_CHECKING:
    from ..reading.matching import Features
    from ..reading.table import Table

Scorer = Callable[[Floats], Floats]

_BATCH_ROWS = 8192


class Ranked(NamedTuple):
    """A table's rows, best first, and last those that could not be scored.

    Attributes
    ----------
    rows : ndarray
        Their positions in the table. The next five arrays cover those that were scored.
    scores, ranks, accepted_by, flagged : ndarray
        Rows that tie share the last rank of their group. `accepted_by` is a stage, or NEVER.
    far : ndarray
        The position of the first feature that is wildly outside its training range, or -1.
    gaps : ndarray
        For each of the other rows, the position of the first feature that it lacks, or -1 if
        its cells do not fit the columns.
    notes : list of str
    """

    rows: Ints
    scores: Floats
    ranks: Ints
    accepted_by: Ints
    flagged: Bools
    far: Ints
    gaps: Ints
    notes: list[str]


def rank_rows(
    run: Run,
    table: "Table",
    features: "Features",
    cut: Cut | None = None,
    scorer: Scorer | None = None,
) -> Ranked:
    """Score the features of a table with all the stages of a run.

    A `scorer` takes the stages' place. Without a cut, what scores above 0 is flagged.
    A budget counts the rows of this table, while a precision or a recall gives the threshold that
    it has on the training rows.
    """
    # The site's start does without the reader.
    from ..reading.phrases import counted, quoted, rows_named

    names, X, notes = run.training.feature_names, features.X, list(features.notes)
    whole = np.isfinite(X).all(axis=1)
    usable, others = np.flatnonzero(whole), np.flatnonzero(~whole)
    scorable = X[usable] if len(others) else X
    scores, accepted_by = scored(run, scorable, scorer)
    far = _far(run, scorable)
    order = np.argsort(-scores, kind="stable")
    scores = scores[order]
    if cut is None:
        flagged = scores > 0
    elif cut.kind == "budget":
        flagged = scores >= within_budget(scores, int(cut.value))
    else:
        flagged = scores >= cut.threshold(run.training.y, scored(run, run.training.X, scorer)[0])
    if cut and cut.kind == "budget" and len(scores) and not flagged.any():
        notes.append(f"Nothing is flagged: {cut.why_nothing(scores)}.")
    if len(others):
        which = f"{counted(len(others), 'row')} with a gap, an unknown word or too many cells"
        notes.append(f"Put last, unscored: {which}, {rows_named(table.row_ids[others])}.")
    if len(wild := np.flatnonzero(far >= 0)):
        notes.append(
            f"Warning: a value lies far outside all training rows in "
            f"{rows_named(table.row_ids[usable[wild]])}, first in {quoted(names[far[wild[0]]])}. "
            "If that marks a gap, the rank means nothing: empty the cell."
        )
    ranks = np.searchsorted(-scores, -scores, side="right")
    gaps = np.argmin(np.isfinite(X[others]), axis=1)
    if table.misfits is not None:
        gaps[table.misfits[others]] = -1
    rows = np.concatenate([usable[order], others])
    return Ranked(rows, scores, ranks, accepted_by[order], flagged, far[order], gaps, notes)


def scored(run: Run, X: Floats, scorer: Scorer | None = None) -> tuple[Floats, Ints]:
    """Each row's score, and the first stage to accept it. A `scorer` has no stages."""
    scores, accepted_by = np.empty(len(X)), np.full(len(X), NEVER)
    if scorer and len(X):
        return scorer(X), accepted_by
    for start in range(0, len(X), _BATCH_ROWS):
        batch = slice(start, start + _BATCH_ROWS)
        scores[batch], accepted_by[batch] = passed_down(run, X[batch])
    return scores, accepted_by


def _far(run: Run, X: Floats) -> Ints:
    far, seen = np.full(len(X), -1), run.guard(run.training.X)
    for j, values in reversed(list(enumerate(run.guard(X).T))):
        low, high = float(seen[:, j].min()), float(seen[:, j].max())
        if reach := GAP * (high - low):
            far[(values < low - reach) | (values > high + reach)] = j
    return far
