"""An order of the rows that depends on their values alone.

Where a program has several optima, the solver's choice follows the order of its columns, and the
last bits of every sum. Handing it the rows in this order makes a shuffled table the same data.
"""

import numpy as np

from ..arrays import Floats, Ints

MAX_SORTED_ROWS = 50_000
"""Sorting a larger table would take a good part of the fit's time."""


def by_value(X: Floats) -> tuple[Floats, Ints | None]:
    """Sort the rows by the first feature, then the second, and so on, and tell their numbers.

    Equal rows keep their order. A table that is too long comes back as it is, with None.
    """
    if len(X) > MAX_SORTED_ROWS:
        return X, None
    order = np.argsort(X[:, 0])
    first = X[order, 0]
    same = first[1:] == first[:-1]
    tied = np.append(same, False) | np.append(False, same)
    rows = np.sort(order[tied])
    order[tied] = rows[np.lexsort(X[rows].T[::-1])]
    return X.take(order, axis=0), order
