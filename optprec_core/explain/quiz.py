"""Small samples on which one can see, from the forces alone, which negative goes first."""

from functools import lru_cache
from itertools import count

import numpy as np

from ..data.dataset import Dataset
from .reasons import Reasons
from .run import Settings, fit_run

STREAK = 5
SETTINGS = Settings(max_stages=2)
_N_POSITIVES, _N_NEGATIVES, _FEWEST_SLACKS = 12, 24, 6
# The larger share: clear enough to judge by eye, and not so large that the other hardly counts.
_SHARES = 0.66, 0.88


@lru_cache(maxsize=64)
def question(number: int) -> tuple[Dataset, int]:
    """A sample, always the same for one number, and the id of the negative that stage 0 removes.

    Its line rests on two negatives well apart, and the one nearer to the centre of the push goes.
    """
    y = np.arange(_N_POSITIVES + _N_NEGATIVES) < _N_POSITIVES
    for attempt in count():
        rng = np.random.default_rng([number, attempt])
        along, across = (rng.normal(size=(len(y), 2)) * [0.6, 1.2] + np.outer(y, [1.6, 0])).T
        spots = (along + 1j * across) * np.exp(2j * np.pi * rng.random())
        X = np.column_stack([spots.real, spots.imag]).round(2) + 0.0
        data = Dataset(X, y, ("x₁", "x₂"), np.arange(len(y)) + 1)
        run = fit_run(data, None, SETTINGS)
        first = run.stages[0]
        if first.removed is None or len(first.duals) != 2 or first.solution.anchor_dual > 1e-9:
            continue
        reason = Reasons(run).stages[0]
        # Those on the margin push with a part of C, which nobody can see.
        fully = [row for row, push in reason.balance.pushes.items() if push == SETTINGS.C]
        rows = list(first.duals)
        if (
            len(fully) >= _FEWEST_SLACKS
            and reason.nearest == first.removed
            and rows[np.hypot(*(X[rows] - X[fully].mean(axis=0)).T).argmin()] == first.removed
            and _SHARES[0] < reason.balance.shares[first.removed] < _SHARES[1]
            and np.hypot(*np.subtract(*X[rows])) > 1.5
        ):
            return data, run.id(first.removed)
    raise AssertionError


def streak(guesses: tuple[int, ...]) -> int:
    """How many of the last guesses are right in a row, up to `STREAK`. Guess i is at question i."""
    last = list(enumerate(guesses))[: -STREAK - 1 : -1]
    return next((n for n, (i, guess) in enumerate(last) if guess != question(i)[1]), len(last))
