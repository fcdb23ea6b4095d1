"""How every HiGHS model of the library is set up and run."""

from typing import NamedTuple

import highspy

from ..arrays import Floats

OPTIMAL = highspy.HighsModelStatus.kOptimal


class SolverError(RuntimeError):
    """HiGHS did not reach the optimum of a stage's program."""


class Optimum(NamedTuple):
    """The columns' values, the rows' duals, and the objective."""

    values: Floats
    duals: Floats
    objective: float


def new_model(**options: str | float) -> highspy.Highs:
    """Make a silent model that solves on the calling thread alone.

    The simplex method gains nothing from more, and HiGHS's workers have been reported to hang on
    Windows when the thread that started them ends.
    """
    highs = highspy.Highs()
    for name, value in {"output_flag": False, "threads": 1, **options}.items():
        highs.setOptionValue(name, value)
    return highs


def run_model(highs: highspy.Highs) -> highspy.HighsModelStatus:
    """Solve from the last basis, and failing that from none."""
    highs.run()
    if highs.getModelStatus() == highspy.HighsModelStatus.kNotset:
        # The caller's own use of HiGHS has fixed another number of workers for this thread, and
        # HiGHS runs no model that disagrees. 0 accepts what there is.
        highs.setOptionValue("threads", 0)
        highs.run()
    if highs.getModelStatus() != OPTIMAL:
        # The last basis may have become ill-conditioned.
        highs.clearSolver()
        highs.run()
    return highs.getModelStatus()
