"""The solution that a basis stands for, if it is optimal.

HiGHS would tell too, but its sparse factorisation of a dense basis takes as long as finding one.
"""

import numpy as np
from scipy.linalg.blas import dgemv
from scipy.linalg.lapack import dgetrf, dgetrs

from ..arrays import Floats
from .highs import Optimum
from .interior import Guess


def optimum_at(
    guess: Guess, columns: Floats, cost: Floats, upper: Floats, limit: float, tolerance: float
) -> Optimum | None:
    """Solve the program of `guess_basis` at this basis, or return None if it is not the best.

    Every condition of optimality is checked, so a nearly singular basis cannot pass.
    """
    n = len(columns)
    basic, at_top = guess.basic[:n], guess.at_top[:n] & ~guess.basic[:n]
    # Each row's side: 1 or −1 at a limit, and 0 between them. The last is an equation.
    side = np.append(np.where(guess.at_top[n:], 1.0, -1.0) * ~guess.basic[n:], 0.0)
    tight = np.append(~guess.basic[n:], True)
    factor, pivots, is_singular = dgetrf(columns[np.ix_(basic, tight)])
    if is_singular:
        return None

    x, y = np.where(at_top, upper, 0.0), np.zeros(len(tight))
    wanted = side * limit - dgemv(1.0, columns.T, x)
    x[basic] = dgetrs(factor, pivots, wanted[tight], trans=1)[0]
    y[tight] = dgetrs(factor, pivots, cost[basic])[0]

    rows, reduced = dgemv(1.0, columns.T, x), cost - dgemv(1.0, columns.T, y, trans=1)
    violations = (
        -x,
        x - upper,
        np.where(tight, np.abs(rows - side * limit), np.abs(rows) - limit),
        np.where(basic, np.abs(reduced), np.where(at_top, reduced, -reduced)),
        side * y,
    )
    if all((each <= tolerance).all() for each in violations):
        return Optimum(x, y, float(cost @ x))
    return None
