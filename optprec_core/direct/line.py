"""The fit: from a logistic regression, uphill on the smooth mean precision.

Above 10,000 rows the search uses 5,000 of each class, weighted to stand for all. Half of those
negatives are the best-scored ones. Then up to eight steps see every row. With two features, up to
about 800 directions are finally tried by their true mean precision: see `plane`.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from ..data.weights import Weights, merged
from ..ranking.weighted import best_cut
from .descent import descend, new_memory
from .plane import turned
from .smooth import smooth_precision
from .table import Table

# Chosen on the thirty-four sets of docs/quality.md. The scores are on the scale of log odds.
_SHARPNESS, _PENALTY, _LIKELIHOOD = 2.0, 0.06, 1.5
_TOLERANCE, _MOST_CALLS = 3e-5, 200
# With many features the later steps only fit noise, so a large table gets fewer.
_CELLS_TO_READ, _FEWEST_CALLS = 60_000_000, 15
# A long table is fitted on a sample of each class, and only the last steps see all its rows.
_SAMPLE, _LAST_CALLS = 5_000, 8
_SAMPLE_PER_FEATURE = 50


class DirectLine(NamedTuple):
    """It accepts x where ``x @ weights + intercept > 0``."""

    weights: Floats
    intercept: float


def fit_direct(X: Any, y: Bools, C: float = 1.0, weights: Weights = None) -> DirectLine:
    """Do the work of :class:`OptPrecDirect` on a table that is checked, and may be sparse."""
    X, y, weights, _ = merged(X, y, weights)
    table, scaling = Table.of(X, y, weights)
    # The number of positives, by weight.
    mass = max(float(table.counts @ table.y), 1e-30)
    most, d = max(_SAMPLE, _SAMPLE_PER_FEATURE * X.shape[1]), X.shape[1]

    # The unknowns are w, and then the logistic loss's own intercept.
    x = np.append(np.zeros(d), np.log(mass / (table.counts @ ~table.y)))
    start = partial(_logistic_cost, table.sample(most), mass, C)
    x = descend(start, x, _TOLERANCE, _MOST_CALLS)
    sample, memory = table.sample(most, table.Z @ x[:-1]), new_memory()
    n_calls = min(max(_CELLS_TO_READ // (sample.n_cells + 1), _FEWEST_CALLS), _MOST_CALLS)
    x = descend(partial(_cost, sample, mass, C), x, _TOLERANCE, n_calls, memory)
    if sample is not table:
        x = descend(partial(_cost, table, mass, C), x, _TOLERANCE, _LAST_CALLS, memory)
    w = turned(x[:-1], table, sample) if d == 2 else x[:-1]

    cut, coefficients = best_cut(table.y, table.Z @ w, table.weights), w * scaling.factor + 0.0
    return DirectLine(coefficients, -float(cut + coefficients @ scaling.mean))


def _cost(table: Table, mass: float, C: float, x: Floats) -> tuple[float, Floats]:
    """Minus the smooth mean precision, with two terms that fade as the positives grow in number.

    A few positives can be ranked well by luck. The logistic loss, which heeds every row, and the
    penalty on w hold the line back from that.
    """
    w, scores = x[:-1], table.Z @ x[:-1]
    merit, slopes = smooth_precision(_SHARPNESS * scores, table.n_positives, table.weights)
    loss, pulls = _log_loss(table, scores + x[-1])
    share, penalty = _LIKELIHOOD / mass**2, _PENALTY / (C * mass)
    gradient = (share * pulls - _SHARPNESS * slopes) @ table.Z + penalty * w
    return share * loss + penalty * float(w @ w) / 2 - merit, np.append(
        gradient, share * pulls.sum()
    )


def _logistic_cost(table: Table, mass: float, C: float, x: Floats) -> tuple[float, Floats]:
    """The objective of scikit-learn's logistic regression, for each positive."""
    w = x[:-1]
    loss, pulls = _log_loss(table, table.Z @ w + x[-1])
    gradient = np.append(pulls @ table.Z + w / C, pulls.sum())
    return (loss + float(w @ w) / (2 * C)) / mass, gradient / mass


def _log_loss(table: Table, log_odds: Floats) -> tuple[float, Floats]:
    """The sum of the logistic losses, and its slope in each row's log odds, which are spent."""
    positives = slice(table.n_positives)
    log_odds[positives] *= -1
    capped = np.minimum(log_odds, 40.0)
    odds = np.exp(capped)
    total = 1 + odds
    losses, slopes = np.log(total) + (log_odds - capped), odds / total
    slopes[positives] *= -1
    if table.weights is None:
        return float(losses.sum()), slopes
    return float(losses @ table.weights), slopes * table.weights
