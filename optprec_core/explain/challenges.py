"""Goals that a student can reach by changing a scene, and the rules of each."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Bools
from ..cascade.orders.result import Order
from ..cascade.orders.search import search_orders
from ..cascade.scoring import score
from ..cascade.settings import Settings
from ..cascade.stage import Stage
from ..data.dataset import Dataset
from ..ranking.precision import Ranking
from ..solver.program import Deadline
from ..sweep import best_direction, count_pairs
from .fates import fates
from .quiz import STREAK, streak
from .run import Run, fit_run

HIGH_AUC, LOW_PRECISION = 0.9, 0.5
MAX_PAIRS = 250_000
# Figures are shown to three decimals, and a win must show there.
_DECIMALS = 3
_MOST_SEARCHES = 500
_SEARCHED: dict[bytes, tuple[Order, float]] = {}


class Moves(NamedTuple):
    """What a student may change. The numbers are how many points may be moved, and added.

    Those are negatives, but with `of_positives` it is positives that may be moved.
    """

    removals: bool = False
    settings: bool = False
    drawing: bool = False
    moved: int = 0
    added: int = 0
    of_positives: bool = False


class Position(NamedTuple):
    """All that decides a run."""

    data: Dataset
    held_out: Bools
    settings: Settings
    forced: tuple[tuple[int, int], ...]


class Attempt(NamedTuple):
    """A student's run, the training points and the stage that they began on, and their guesses.

    The last guess is the one at this run, or 0 if there is none yet.
    """

    run: Run
    start: Dataset
    stage: int = 0
    guesses: tuple[int, ...] = (0,)
    deadline: Deadline = None


class Outcome(NamedTuple):
    """Whether the goal is met, the figure that is reached, and the one it is held against."""

    met: bool
    value: float
    target: float


class Goal(NamedTuple):
    moves: Moves
    judge: Callable[[Attempt], Outcome]


def breach(moves: Moves, start: Position, now: Position) -> str | None:
    """Say which rule the way from `start` to `now` breaks, if any."""
    if now.settings != start.settings and not moves.settings:
        return "The settings must stay as they are."
    if now.forced != start.forced and not moves.removals:
        return "The removals must be left to the algorithm."
    if moves.drawing:
        return None
    n = len(start.data)
    old, new = now.data.subset(np.arange(len(now.data)) < n), now.data.y[n:]
    kept = zip(
        (old.row_ids, old.y, now.held_out[:n]),
        (start.data.row_ids, start.data.y, start.held_out),
        strict=True,
    )
    if old.X.shape != start.data.X.shape or not all(np.array_equal(*pair) for pair in kept):
        return "The given points must stay, each in its class."
    if new.any() or len(new) > moves.added:
        return (
            f"Only negatives may be added, {moves.added} at most."
            if moves.added
            else "No point may be added."
        )
    shifted = (old.X != start.data.X).any(axis=1)
    if (old.y[shifted] != moves.of_positives).any() or shifted.sum() > moves.moved:
        if not moves.moved:
            return "The given points must stay where they are."
        kind = "positives" if moves.of_positives else "negatives"
        return f"Only {kind} may be moved, {moves.moved} at most."
    return None


def _predict(attempt: Attempt) -> Outcome:
    """The figures are the guess's share and the largest. Any negative with that will do."""
    run, guess = attempt.run, attempt.guesses[-1]
    stage = run.stages[min(attempt.stage, len(run.stages) - 1)]
    shares = load_shares(run, stage)
    met = bool(shares) and any(guess == run.id(row) for row in stage.solution.strongest)
    return Outcome(met, shares.get(guess, 0.0), max(shares.values(), default=0.0))


def _predict_five(attempt: Attempt) -> Outcome:
    """The figures are the right guesses in a row, and the share of the negative last guessed."""
    *earlier, guess = attempt.guesses
    n = streak(attempt.guesses if guess else tuple(earlier))
    return Outcome(n == STREAK, n, _predict(attempt).value)


def _shift_load(attempt: Attempt) -> Outcome:
    """The figures are the other support's share now, and its id."""
    run = attempt.run
    before = fit_run(attempt.start, None, replace(run.settings, max_stages=2))
    shares = load_shares(before, before.stages[0])
    if len(shares) != 2 or len(before.stages) < 2 or before.steps[0].diagnosis.tied:
        raise ValueError("This goal needs a stage 0 that removes the stronger of two supports.")
    other, first = min(shares, key=shares.__getitem__), run.stages[0]
    met = first.removed is not None and run.id(first.removed) == other and not first.collapsed
    return Outcome(met, load_shares(run, first).get(other, 0.0), other)


def load_shares(run: Run, stage: Stage) -> dict[int, float]:
    """Each support's share of the load, by its id."""
    duals = {} if stage.collapsed else stage.duals
    return {run.id(row): dual / sum(duals.values()) for row, dual in duals.items()}


def _ruin(attempt: Attempt) -> Outcome:
    captured, limit = int(attempt.run.sizes[0]), (attempt.run.n_positives - 1) // 2
    return Outcome(captured <= limit, captured, limit)


def _collapse(attempt: Attempt) -> Outcome:
    return Outcome(attempt.run.stages[0].collapsed, int(attempt.run.sizes[0]), 0)


def _one_stage(attempt: Attempt) -> Outcome:
    captured, n = int(attempt.run.sizes[0]), attempt.run.n_positives
    return Outcome(captured == n, captured, n)


def _guaranteed(run: Run) -> float:
    if run.guaranteed is None:
        raise ValueError("An average guarantees nothing: this goal needs the stages as a cascade.")
    return round(float(run.guaranteed[-1]), _DECIMALS)


def _beat_greedy(attempt: Attempt) -> Outcome:
    run = attempt.run
    yours, greedy = _guaranteed(run), _guaranteed(fit_run(run.training, None, run.settings))
    return Outcome(yours > greedy, yours, greedy)


def best_order_of(run: Run, deadline: Deadline = None) -> tuple[Order, float]:
    """The best order that the search finds on a run's points, and its guaranteed part.

    Every attempt at one challenge needs the same search, so the last results are kept.
    """
    X, y = run.features(run.training.X), run.training.y
    key = hashlib.sha256(X.tobytes() + y.tobytes() + repr(run.settings).encode()).digest()
    if (known := _SEARCHED.get(key)) is None:
        *_, (_, found) = search_orders(X, y, run.settings, deadline=deadline)
        assert found
        if len(_SEARCHED) >= _MOST_SEARCHES:
            _SEARCHED.clear()
        known = _SEARCHED[key] = found.best.order, found.guaranteed
    return known


def _best_order(attempt: Attempt) -> Outcome:
    yours = _guaranteed(attempt.run)
    best = round(best_order_of(attempt.run, attempt.deadline)[1], _DECIMALS)
    return Outcome(yours >= best, yours, best)


def _beat_lines(attempt: Attempt) -> Outcome:
    """The best line is that of the exact sweep, or one of the stages' own if ties favour it."""
    run = attempt.run
    X, y = run.training.X, run.training.y
    if count_pairs(X, y) > MAX_PAIRS:
        raise ValueError(
            f"Every line can be tried on at most {MAX_PAIRS:,} pairs: erase some points."
        )
    alone = (Ranking(y, score([stage], X)).mean_precision for stage in run.stages)
    line = round(max(best_direction(X, y).mean_precision, *alone), _DECIMALS)
    cascade = round(run.steps[-1].training.mean_precision, _DECIMALS)
    return Outcome(cascade > line, cascade, line)


def _fool_the_auc(attempt: Attempt) -> Outcome:
    """The figures are the mean precision and the AUC, in which a tied pair counts half."""
    run = attempt.run
    y, scores = run.training.y, fates(run, run.training).scores
    ranking = Ranking(y, scores)
    ahead = [ranking.retrieved(cuts)[1] for cuts in (scores[y], np.nextafter(scores[y], np.inf))]
    auc = round(1 - float(np.mean(ahead)) / ranking.n_negatives, _DECIMALS)
    precision = round(ranking.mean_precision, _DECIMALS)
    return Outcome(auc >= HIGH_AUC and precision <= LOW_PRECISION, precision, auc)


GOALS = {
    "predict": Goal(Moves(), _predict),
    "predict_five": Goal(Moves(), _predict_five),
    "shift_load": Goal(Moves(moved=1, of_positives=True), _shift_load),
    "ruin": Goal(Moves(moved=1), _ruin),
    "one_stage": Goal(Moves(settings=True), _one_stage),
    "collapse": Goal(Moves(added=2), _collapse),
    "beat_greedy": Goal(Moves(removals=True), _beat_greedy),
    "fool_auc": Goal(Moves(added=40), _fool_the_auc),
    "beat_lines": Goal(Moves(drawing=True), _beat_lines),
    "best_order": Goal(Moves(removals=True), _best_order),
}
