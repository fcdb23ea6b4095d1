"""Time and memory of pairwise discrimination, against scikit-learn on explicit pair differences."""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from optprec_core import LinearDiscriminant
from optprec_core.arrays import Bools, Floats
from optprec_core.discriminants.experiment import LOSSES, PENALTIES
from optprec_core.discriminants.fitting import Loss
from optprec_core.discriminants.problem import Penalty
from tests.support.reference import on_explicit_pairs

ALPHA = 0.01
N_FEATURES = 20
# The peer holds every pair, so it runs only at the first size.
SIZES = ((200, 4_000), (1_000, 20_000))


class Measured(NamedTuple):
    seconds: float
    peak_megabytes: float
    weights: Floats


def clouds(n_positives: int, n_negatives: int) -> tuple[Floats, Bools]:
    """Two overlapping normal clouds with correlated features."""
    rng = np.random.default_rng(0)
    y = np.arange(n_positives + n_negatives) < n_positives
    X = rng.normal(size=(len(y), N_FEATURES)) + np.outer(y, rng.normal(0, 0.4, N_FEATURES))
    return X @ (np.eye(N_FEATURES) + rng.normal(0, 0.15, (N_FEATURES, N_FEATURES))), y


def _fit(size: tuple[int, int], loss: Loss, penalty: Penalty, explicit: bool) -> Measured:
    X, y = clouds(*size)
    with threadpool_limits(1):
        start = time.perf_counter()
        if explicit:
            weights = on_explicit_pairs(X, y, loss, ALPHA)
        else:
            weights = LinearDiscriminant("pairwise", loss, penalty, ALPHA).fit(X, y).coef_[0]
        seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Measured(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), weights)


def _alone(size: tuple[int, int], loss: Loss, penalty: Penalty, explicit: bool) -> Measured:
    """Fit in a new process, whose peak memory is then this fit's and the imports'."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_fit, size, loss, penalty, explicit).result()


def main() -> None:
    print(
        "| points | loss | penalty | seconds | peak MB | peer's time | peer's memory | gap in w |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for size, loss, penalty in product(SIZES, LOSSES, PENALTIES):
        if size == SIZES[0] and penalty == "l1":
            continue
        ours, against = _alone(size, loss, penalty, False), ["", "", ""]
        if size == SIZES[0]:
            peer = _alone(size, loss, penalty, True)
            against = [
                f"{peer.seconds / ours.seconds:.1f}×",
                f"{peer.peak_megabytes / ours.peak_megabytes:.1f}×",
                f"{np.abs(peer.weights - ours.weights).max():.0e}",
            ]
        cells = ["{:,} × {:,}".format(*size), loss, penalty.upper()]
        cells += [f"{ours.seconds:.2f}", f"{ours.peak_megabytes:.0f}", *against]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
