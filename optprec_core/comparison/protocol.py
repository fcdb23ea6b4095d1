"""Stratified cross-validation of every method on the same folds, one fit at a time."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import gen_batches

from ..arrays import Bools, Floats
from ..cascade.settings import Settings
from ..data.dataset import Dataset
from ..data.holdout import Split, balanced_sample, stratified_splits
from ..data.scaling import Scaling
from ..essay.ties import favouring_positives
from ..estimators.base import CascadeWarning
from ..estimators.classifier import OptPrecClassifier
from ..ranking.paired import positives_first, positives_in_top
from ..ranking.precision import decompose
from ..solver.highs import SolverError
from .classifiers import make_classifier
from .methods import (
    EXPLORER,
    GIVEN,
    MAX_ROWS,
    METHODS,
    N_FOLDS,
    THINNED,
    TOP_SIZES,
    TieRule,
    listed,
)
from .results import Cell, Column, Failure

# Parzen holds a distance from each of these to each training row.
_BATCH_ROWS = 4096
_SINGULAR = Failure(
    "singular covariance",
    "A class's covariance matrix is singular: within it, some feature is constant or follows "
    "from the others. Drop such features, or add objects.",
)


class Progress(NamedTuple):
    """The fit that comes next, and the share of all fits that is done."""

    dataset: str
    method: str
    fold: int
    share: float


class Comparison:
    """An iterable that makes one fit a step, so that its caller can show progress, stop and go on.

    Parameters
    ----------
    datasets : {name: Dataset}
    methods : sequence of str
        Keys of `METHODS`. A dataset's own `scores` get a cell too, under `GIVEN`.
    n_folds : int, default=10
    seed : int, default=0
        Draws the folds, and the samples that the slow methods train on.
    max_rows : int, default=2000
        The most rows that the methods in `THINNED` train on. All methods are scored on all rows.
    settings : Settings, optional
        Adds a cascade with these, under `EXPLORER`.

    Attributes
    ----------
    columns : list of Column
        The cells finished so far. One that is put in before the first step is not computed.
    finished : bool

    Examples
    --------
    >>> from optprec_core.gallery import GALLERY
    >>> comparison = Comparison({"ring": GALLERY["ring"].sample()}, ["lda", "qd"])
    >>> comparison.run()[0].leaders()
    {'qd'}
    """

    def __init__(
        self,
        datasets: Mapping[str, Dataset],
        methods: Sequence[str],
        n_folds: int = N_FOLDS,
        seed: int = 0,
        max_rows: int = MAX_ROWS,
        settings: Settings | None = None,
    ) -> None:
        if unknown := [method for method in methods if method not in METHODS]:
            raise ValueError(f"There is no method {unknown[0]!r}: choose from {list(METHODS)}.")
        if n_folds < 2:
            raise ValueError(f"The number of folds is {n_folds}: pass 2 or more.")
        if not 0 <= seed < 2**32:
            raise ValueError(f"The seed is {seed}: pass a whole number from 0 to {2**32 - 1}.")
        if max_rows < 2 * n_folds:
            raise ValueError(f"{max_rows} rows cannot fill the folds: allow {2 * n_folds} or more.")
        self.methods, self._settings = listed(methods, settings), settings
        self._datasets, self._max_rows = list(datasets.values()), max_rows
        self.columns = []
        for name, data in datasets.items():
            sizes = len(data), int(data.y.sum()), data.X.shape[1]
            self.columns.append(Column(name, *sizes, n_folds, seed, (*self._notes(data, n_folds),)))
        self.finished = False
        self._steps = self._work()

    def __iter__(self) -> Iterator[Progress]:
        return self._steps

    def run(self) -> list[Column]:
        """Make all the fits that are left."""
        for _ in self:
            pass
        return self.columns

    def _notes(self, data: Dataset, n_folds: int) -> Iterator[str]:
        slow = [METHODS[method].title for method in self.methods if method in THINNED]
        if slow and len(data) - len(data) // n_folds > self._max_rows:
            yield (
                f"Trained on at most {self._max_rows:,} rows, up to half of them of the rarer "
                f"class, and scored on all: {', '.join(slow)}."
            )
        if data.scores is None:
            return
        with suppress(ValueError):
            if positives_first(data)[1]:
                yield "Your scores are low for the positives, so their order is reversed here."
        yield (
            "Your scores are never bold: they are judged on all rows, and are too good on any "
            "that their model was trained on. Give scores from cross-validation."
        )

    def _work(self) -> Iterator[Progress]:
        n_cells = len(self.columns) * len(self.methods)
        for data, column in zip(self._datasets, self.columns, strict=True):
            if failure := _too_few(data.y, column.n_folds):
                column.cells.update(dict.fromkeys(self.methods, Cell(failure=failure)))
                continue
            folds = stratified_splits(data.y, column.n_folds, column.seed)
            if data.scores is not None:
                column.cells[GIVEN] = _given(data, folds)
            for method in (method for method in self.methods if method not in column.cells):
                done = sum(len(each.cells.keys() - {GIVEN}) for each in self.columns)
                outcomes = []
                try:
                    for k, (train, test) in enumerate(folds):
                        yield Progress(column.name, method, k, (done + k / len(folds)) / n_cells)
                        if method in THINNED:
                            rng = np.random.default_rng(column.seed)
                            train = train[balanced_sample(data.y[train], self._max_rows, rng)]
                        outcomes.append(_evaluate(method, data, (train, test), self._settings))
                    column.cells[method] = _cell(outcomes)
                except (ValueError, ArithmeticError, IndexError, SolverError) as error:
                    column.cells[method] = Cell(failure=_failure(method, error))
        self.finished = True


class _Scored(NamedTuple):
    """A fold's held-out labels, their scores, and the same by stage alone."""

    y: Bools
    scores: Floats
    by_stage: Floats
    collapsed: bool = False


def _evaluate(method: str, data: Dataset, fold: Split, settings: Settings | None = None) -> _Scored:
    train, test = fold
    data = data.prepared(train)
    scaling = Scaling.of(data.X[train])
    held_out, y = scaling.apply(data.X[test]), data.y[test]
    if method == EXPLORER and settings:
        model = OptPrecClassifier(**asdict(settings))
    else:
        model = make_classifier(method, data.y[train])
    with warnings.catch_warnings():
        # Collapses are counted below, and logistic regression never converges on separable data.
        for category in (CascadeWarning, ConvergenceWarning, RuntimeWarning):
            warnings.simplefilter("ignore", category)
        model.fit(scaling.apply(data.X[train]), data.y[train])
        # Older versions of scikit-learn only warn of this.
        if method == "qd" and min(map(np.min, model.scalings_)) <= model.tol:
            raise np.linalg.LinAlgError("A class has a singular covariance.")
        batches = gen_batches(len(test), _BATCH_ROWS)
        scores = by_stage = np.concatenate([model.decision_function(held_out[b]) for b in batches])
    collapsed = False
    if isinstance(model, OptPrecClassifier):
        collapsed = all(stage.collapsed for stage in model.stages_)
        if model.combine == "cascade":
            by_stage = np.sum(list(model.staged_predict(held_out)), axis=0, dtype=float)
    return _Scored(y, scores, by_stage, collapsed)


def _given(data: Dataset, folds: list[Split]) -> Cell:
    try:
        y, (scores, _) = data.y, positives_first(data)
    except ValueError as error:
        return Cell(failure=Failure("for another class?", str(error)))
    if n := int(np.isnan(scores).sum()):
        message = f"{n:,} of the rows have no score. Give each one, or undo the drawing."
        return Cell(failure=Failure("scores are missing", message))
    return _cell([_Scored(y[test], scores[test], scores[test]) for _, test in folds])


def _cell(folds: list[_Scored]) -> Cell:
    def precisions(ranked: Callable[[_Scored], Floats]) -> list[list[float]]:
        return [decompose(fold.y, ranked(fold)).precisions.tolist() for fold in folds]

    usual = precisions(lambda fold: fold.scores)
    others: dict[TieRule, list[list[float]]] = {
        "stage": precisions(lambda fold: fold.by_stage),
        "favourable": precisions(lambda fold: favouring_positives(fold.y, fold.by_stage)),
    }
    sizes = [n for n in TOP_SIZES if all(n < len(fold.y) for fold in folds)]
    return Cell(
        {"distance": usual, **{rule: each for rule, each in others.items() if each != usual}},
        collapsed=sum(fold.collapsed for fold in folds),
        top={n: [positives_in_top(fold.y, fold.scores, n) / n for fold in folds] for n in sizes},
    )


def _failure(method: str, error: Exception) -> Failure:
    # With no spread within the classes, scikit-learn's LDA indexes an empty array.
    if method in ("lda", "qd") and isinstance(error, np.linalg.LinAlgError | IndexError):
        return _SINGULAR
    cause = "solver failed" if isinstance(error, SolverError) else "cannot be fitted"
    return Failure(cause, " ".join(str(error).split()))


def _too_few(y: Bools, n_folds: int) -> Failure | None:
    n, kind = min((int(y.sum()), "positives"), (int((~y).sum()), "negatives"))
    if n >= n_folds:
        return None
    cure = f"Use {n} folds, or add {kind}." if n >= 2 else f"Add {kind}."
    return Failure(f"too few {kind}", f"{n_folds} folds need {n_folds} {kind}, not {n}. {cure}")
