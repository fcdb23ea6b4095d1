"""A first guess at the optimal basis of a wide, dense program.

HiGHS's simplex method is built for sparse matrices. With hundreds of features it needs thousands
of slow pivots, where an interior-point method needs some twenty dense factorisations. So Mehrotra's
method finds the neighbourhood of the optimum. A poor guess costs only time, since `vertex` checks
it, and HiGHS goes on from one that is not optimal.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve
from scipy.linalg.blas import dgemv, dsyrk

from ..arrays import Bools, Floats, Ints

_MOST_ITERATIONS = 60
_GAP = 1e-10
_STEP = 0.995
# A column with less than this share of the least basic one's freedom hardly bends a step.
_NEGLIGIBLE = 1e-5
_SURCHARGE = 1e-5


class Guess(NamedTuple):
    """For each column and then each row but the last: whether it is basic, or else at its top."""

    basic: Bools
    at_top: Bools


class _Point(NamedTuple):
    """The variables, their room below the upper bounds, the duals of both, and the rows' duals."""

    x: Floats
    room: Floats
    z: Floats
    v: Floats
    y: Floats


def guess_basis(
    columns: Floats, cost: Floats, upper: Floats, limit: float, deadline: float | None
) -> Guess:
    """Minimise ``cost @ x`` over 0 ≤ x ≤ upper, with ``x @ columns`` within ±limit, its last 0."""
    # Copies would share one place in the basis, and make it singular. So an object's copy costs a
    # little more, and a feature's copy, or its negative, gets a limit that never binds.
    features = (columns[:, :-1] * np.copysign(1.0, columns[-1, :-1])).T
    limits = limit * (1 + _copies_before(features).astype(float))
    method = _Mehrotra(columns, cost + _SURCHARGE * _copies_before(columns), upper, limits)
    for _ in range(_MOST_ITERATIONS):
        if (deadline is not None and time.monotonic() > deadline) or not method.step():
            break
    point = method.point
    basic = np.zeros(len(point.x), bool)
    basic[np.argsort(method.resistance())[: columns.shape[1]]] = True
    return Guess(basic, point.v / point.room > point.z / point.x)


def _copies_before(rows: Floats) -> Ints:
    """Count the earlier rows that equal each one, rounding errors aside."""
    seen: defaultdict[bytes, Iterator[int]] = defaultdict(count)
    return np.array([next(seen[row.tobytes()]) for row in rows.astype(np.float32, order="C")])


class _Mehrotra:
    """The rows become equations, each but the last with a variable from 0 to twice its limit."""

    def __init__(self, columns: Floats, cost: Floats, upper: Floats, limits: Floats) -> None:
        self._columns, self._n = columns, len(columns)
        d = columns.shape[1] - 1
        self._cost = np.append(cost, np.zeros(d))
        upper = np.append(upper, 2 * limits)
        self._bounded = np.isfinite(upper)
        self._right = np.append(-limits, 0.0)
        x = np.where(self._bounded, upper / 2, upper[self._bounded][0] / 2)
        self.point = _Point(x, x.copy(), 1 / x, self._bounded / x, np.zeros(d + 1))

    def resistance(self) -> Floats:
        """It tends to 0 for the basic variables, and to infinity for the others."""
        x, room, z, v, _ = self.point
        return z / x + v / room

    def step(self) -> bool:
        """Move towards the optimum, and tell whether there is any point in going on."""
        x, room, z, v, y = point = self.point
        gap = x @ z + room @ v
        if not gap > _GAP * (1 + abs(self._cost @ x)):
            return False
        freedom = 1 / self.resistance()
        least = _NEGLIGIBLE * np.partition(freedom, -len(y))[-len(y)]
        weighty = np.flatnonzero(freedom[: self._n] >= least)
        normal = dsyrk(1.0, (self._columns[weighty] * np.sqrt(freedom[weighty, None])).T)
        normal[np.diag_indices(len(normal) - 1)] += freedom[self._n :]
        try:
            factor = cho_factor(normal, overwrite_a=True, check_finite=False)
        except LinAlgError:
            return False
        primal, dual = self._right - self._rows(x), self._cost - self._prices(y) - z + v

        def direction(below: Floats, above: Floats) -> tuple[_Point, float, float]:
            """Towards ``x * z = below`` and ``room * v = above``, with the longest steps."""
            below, above = below / x - z, self._bounded * (above / room - v)
            pull = freedom * (dual - below + above)
            dy = cho_solve(factor, primal + self._rows(pull), check_finite=False)
            dx = freedom * self._prices(dy) - pull
            move = _Point(dx, -dx * self._bounded, below - z * dx / x, above + v * dx / room, dy)
            reach = [_reach(*pair) for pair in zip(point[:4], move[:4], strict=True)]
            return move, min(reach[:2]), min(reach[2:])

        move, a, b = direction(np.zeros(len(x)), np.zeros(len(x)))
        left = (x + a * move.x) @ (z + b * move.z) + (room + a * move.room) @ (v + b * move.v)
        aim = (left / gap) ** 3 * gap / (len(x) + self._bounded.sum())
        move, a, b = direction(aim - move.x * move.z, aim - move.room * move.v)
        steps = zip(point, move, (a, a, b, b, b), strict=True)
        moved = _Point(*(value + _STEP * length * change for value, change, length in steps))
        if finite := all(np.isfinite(each).all() for each in moved):
            self.point = moved
        return finite

    def _rows(self, x: Floats) -> Floats:
        # By SciPy's BLAS, whose threads would otherwise fight NumPy's for the cores.
        return dgemv(1.0, self._columns.T, x[: self._n]) - np.append(x[self._n :], 0.0)

    def _prices(self, y: Floats) -> Floats:
        return np.append(dgemv(1.0, self._columns.T, y, trans=1), -y[:-1])


def _reach(value: Floats, change: Floats) -> float:
    """The longest step, up to 1, that keeps all values at or above 0."""
    falling = change < 0
    return float(np.min(-value[falling] / change[falling], initial=1.0))
