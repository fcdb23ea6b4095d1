"""Columns with a long tail, whose crowded end a kernel cannot resolve until it is stretched."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from ..arrays import FARTHEST, Floats
from ..data.scaling import Scaling

_MOST_ROWS, _N_KNOTS = 20_000, 65
# A normal column has 1 by the measure below, an exponential one 1.7 and a log-normal one 3.
_CROWDED = 1.5


@dataclass(frozen=True, eq=False)
class Stretching:
    """Gives such a column its standardised value plus the normal score of its rank.

    The rank spreads the crowded end. The value keeps the gaps, and goes on past the training rows.
    `knots` has, for each of the `columns`, some of its values and their normal scores.
    """

    columns: tuple[int, ...] = ()
    knots: tuple[tuple[Floats, Floats], ...] = ()
    scaling: Scaling | None = None

    @classmethod
    def of(cls, X: Floats) -> "Stretching":
        """Find the columns in which a quarter of the rows lie much closer than a normal's do."""
        Z = Scaling.of(X).apply(X[:: -(-len(X) // _MOST_ROWS)])
        Z.sort(axis=0)
        closest = np.diff(np.quantile(Z, [0.25, 0.5, 0.75], axis=0), axis=0).min(axis=0)
        n_values = 1 + np.count_nonzero(np.diff(Z, axis=0), axis=0)
        columns = np.flatnonzero((_CROWDED * closest < ndtri(0.75)) & (n_values > _N_KNOTS // 4))
        if not len(columns):
            return cls()
        edge = ndtri(0.5 / len(Z))
        rows = (ndtr(np.linspace(edge, -edge, _N_KNOTS)) * len(Z)).astype(int)
        knots = []
        for ordered in Z.T[columns]:
            values = np.unique(ordered[rows])
            ranks = (ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2
            knots.append((values, ndtri(ranks / len(Z))))
        return cls(tuple(columns.tolist()), tuple(knots), Scaling.of(X[:, columns]))

    def __call__(self, X: Floats) -> Floats:
        """X itself, if it has no such column."""
        if self.scaling is None:
            return X
        X, Z = X.copy(), self.scaling.apply(X[:, self.columns]).clip(-FARTHEST, FARTHEST)
        for column, values, knots in zip(self.columns, Z.T, self.knots, strict=True):
            X[:, column] = values + np.interp(values, *knots)
        return X
