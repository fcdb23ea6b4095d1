"""The objects behind each count that is told of a stage."""

from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..cascade.certificate import remaining_rows
from ..cascade.scoring import score
from ..ranking.cut import Cut
from ..ranking.precision import decompose
from .balance import stage_balance
from .run import Run

Group = Literal[
    "positives",
    "negatives",
    "found",
    "missed",
    "alarms",
    "overtaken",
    "captured",
    "gained",
    "uncaptured",
    "inside",
    "removed",
    "on_line",
    "short",
    "on_edge",
    "supports",
    "strongest",
]
"""The first six are on either side, and the others among the training points."""


def members(run: Run, group: Group, k: int, side: int = 0, cut: Cut | None = None) -> Ints:
    """The ids in a group at stage k. A `cut` takes the place of what the run accepts."""
    data = run.side(side)
    match group:
        case "positives" | "negatives":
            return data.row_ids[data.y == (group == "positives")]
        case "found" | "missed" | "alarms":
            scores = _scores(run, k, side)
            flagged = (
                scores >= cut.threshold(run.training.y, _scores(run, k, 0)) if cut else scores > 0
            )
            return data.row_ids[(data.y != (group == "alarms")) & (flagged != (group == "missed"))]
        case "overtaken":
            before, now = (decompose(data.y, _scores(run, each, side)) for each in (k - 1, k))
            ahead = before.negatives_ahead[np.argsort(before.rows)]
            return data.row_ids[data.y][now.negatives_ahead[np.argsort(now.rows)] > ahead]
    return data.row_ids[_training_rows(run, group, k)]


def _scores(run: Run, k: int, side: int) -> Floats:
    return score(run.stages[: k + 1], run.features(run.side(side).X), run.settings.combine)


def _training_rows(run: Run, group: Group, k: int) -> Ints | Bools:
    stage, y, X = run.stages[k], run.training.y, run.features(run.training.X)
    captured = np.concatenate([each.captured for each in run.stages[: k + 1]])
    remaining = remaining_rows(run.stages, k, len(y))
    match group:
        case "captured":
            return stage.captured
        case "gained":
            return captured[run.sizes[0] :]
        case "uncaptured":
            return np.setdiff1d(np.flatnonzero(y), captured)
        case "inside":
            return y & stage.accepts(X)
        case "removed":
            return ~remaining
        case "on_line":
            rows = np.flatnonzero(remaining & ~y)
            n = stage.fallback.n_on_line if stage.fallback else 0
            return rows[np.argsort(-stage.distance(X[rows]), kind="stable")[:n]]
        case "strongest":
            return stage.solution.strongest
    balance = stage_balance(run.stages, k, X, y, run.settings.C)
    if group == "supports":
        return np.array(list(balance.shares), np.int64)
    pushing = np.array(list(balance.pushes), np.int64)
    return pushing[np.isin(pushing, stage.solution.on_margin) == (group == "on_edge")]
