"""Finds a solution of a goal, which proves that a student can reach it.

Each goal has a few moves that usually work. They are tried by the goal's own rules and judge, so
a solution that is found is one, while a goal may have solutions that are not found.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from ..gallery import GALLERY
from ..solver.program import Deadline
from .challenges import GOALS, Attempt, Position, best_order_of, breach
from .fates import fates
from .run import Run, fit_run

_MOST_TRIED = 12
# Values that the explorer's sliders have.
_GAMMAS, _COSTS = ("scale", 2.0, 8.0, 16.0), (1.0, 1000.0)


class Solution(NamedTuple):
    """A position, and the id that is guessed there or else 0."""

    position: Position
    guess: int = 0


class _Start(NamedTuple):
    position: Position
    run: Run
    stage: int
    deadline: Deadline


def solve(goal: str, start: Position, stage: int = 0, deadline: Deadline = None) -> Solution | None:
    """A solution of a goal that `start` does not meet yet, or None if none is found."""
    rules, training = GOALS[goal], start.data.subset(~start.held_out)

    def is_met(run: Run, guess: int = 0) -> bool:
        return rules.judge(Attempt(run, training, stage, (guess,), deadline)).met

    run = _fitted(start)
    if is_met(run):
        return None
    for solution in _MOVES[goal](_Start(start, run, stage, deadline)):
        position, guess = solution
        if not breach(rules.moves, start, position) and is_met(_fitted(position), guess):
            return solution
    return None


def _fitted(position: Position) -> Run:
    return fit_run(position.data, position.held_out, position.settings, dict(position.forced))


def _moved(start: _Start, row: int, spot: Floats) -> Solution:
    """Move the point in this row of the training set."""
    data = start.position.data
    X = np.where((data.row_ids == start.run.id(row))[:, None], spot.round(3), data.X)
    return Solution(start.position._replace(data=data.moved(X)))


def _added(position: Position, spots: Floats, y: bool | Bools = False) -> Solution:
    data, n = position.data, len(spots)
    ids = data.row_ids.max(initial=0) + 1 + np.arange(n)
    grown = data.extended(spots, np.full(n, y, bool), ids)
    held_out = np.append(position.held_out, np.zeros(n, bool))
    return Solution(position._replace(data=grown, held_out=held_out))


def _best_positives(run: Run) -> Floats:
    """The training positives, the best ranked first."""
    X, y = run.training.X, run.training.y
    return X[y][np.argsort(-fates(run, run.training).scores[y], kind="stable")]


def _predict(start: _Start) -> Iterator[Solution]:
    stages = start.run.stages
    if start.stage < len(stages) and (row := stages[start.stage].removed) is not None:
        yield Solution(start.position, start.run.id(row))


def _shift_load(start: _Start) -> Iterator[Solution]:
    """Put a positive beside the line, beyond the weaker support."""
    X, y, duals = start.run.training.X, start.run.training.y, start.run.stages[0].duals
    weak, strong = X[sorted(duals, key=duals.__getitem__)]
    nearest = np.flatnonzero(y)[np.argsort(np.hypot(*(X[y] - strong).T))]
    for reach, row in product((0.5, 1, 2), nearest[:4]):
        yield _moved(start, int(row), weak + reach * (weak - strong))


def _ruin(start: _Start) -> Iterator[Solution]:
    """Put a negative among the positives, or behind them."""
    positives = _best_positives(start.run)
    row = int(np.flatnonzero(~start.run.training.y)[0])
    for spot in positives[:: -(-len(positives) // _MOST_TRIED)]:
        yield _moved(start, row, spot)


def _one_stage(start: _Start) -> Iterator[Solution]:
    settings = start.position.settings
    for C, gamma in product(_COSTS, _GAMMAS):
        bent = replace(settings, C=C, kernel="rbf", gamma=gamma)  # type: ignore[arg-type]
        yield Solution(start.position._replace(settings=bent))


def _collapse(start: _Start) -> Iterator[Solution]:
    """Put a negative beyond the positives' mean, as seen from the negatives'."""
    X, y = start.run.training.X, start.run.training.y
    centre = X[y].mean(axis=0)
    yield _added(start.position, (centre + 0.3 * (centre - X[~y].mean(axis=0))).round(3)[None])


def _reorder(start: _Start) -> Iterator[Solution]:
    order, _ = best_order_of(start.run, start.deadline)
    forced = tuple((k, start.run.id(row)) for k, row in enumerate(order))
    yield Solution(start.position._replace(forced=forced))


def _fool_auc(start: _Start) -> Iterator[Solution]:
    """Put negatives behind the positives, where they come first in the ranking."""
    X, y = start.run.training.X, start.run.training.y
    spot = _best_positives(start.run)[0] + 0.2 * (X[y].mean(axis=0) - X[~y].mean(axis=0))
    for n in (4, 8, 12, 20, 30, GOALS["fool_auc"].moves.added):
        yield _added(start.position, np.tile(spot.round(3), (n, 1)))


def _beat_lines(start: _Start) -> Iterator[Solution]:
    """Erase all points, and draw positives round a corner of the negatives."""
    position = start.position
    nothing = np.zeros(len(position.data), bool)
    empty = position._replace(data=position.data.subset(nothing), held_out=nothing[:0])
    for draw in range(_MOST_TRIED):
        corner = GALLERY["wins"].sample(40, draw=draw)
        yield _added(empty, corner.X, corner.y)


_MOVES: dict[str, Callable[[_Start], Iterator[Solution]]] = {
    "predict": _predict,
    "shift_load": _shift_load,
    "ruin": _ruin,
    "one_stage": _one_stage,
    "collapse": _collapse,
    "beat_greedy": _reorder,
    "fool_auc": _fool_auc,
    "beat_lines": _beat_lines,
    "best_order": _reorder,
}
SOLVABLE = tuple(_MOVES)
