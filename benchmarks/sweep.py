"""The exact sweep's time and memory, beside a search of 360 directions with scikit-learn."""

import timeit
import tracemalloc
from functools import partial

import numpy as np
from sklearn.metrics import average_precision_score

from optprec_core.arrays import Bools, Floats
from optprec_core.sweep import best_direction

SIZES = ((100, 1_000), (100, 2_500), (200, 5_000), (500, 10_000))


def search(X: Floats, y: Bools) -> float:
    """The best mean precision at whole degrees."""
    angles = np.radians(np.arange(360))
    return max(float(average_precision_score(y, X @ [np.cos(t), np.sin(t)])) for t in angles)


def main() -> None:
    print("| N⁺ × N⁻ | sweep | time ÷ search's | bytes a pair | optimum | search's best |")
    print("|---|---|---|---|---|---|")
    for n_positives, n_negatives in SIZES:
        y = np.arange(n_positives + n_negatives) < n_positives
        X = np.random.default_rng(0).normal(size=(len(y), 2)) + 1.5 * y[:, None]
        exact, searched = (
            min(timeit.repeat(partial(solve, X, y), number=1, repeat=3))
            for solve in (best_direction, search)
        )
        tracemalloc.start()
        best = best_direction(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"| {n_positives:,} × {n_negatives:,} | {exact:.2f} s | {exact / searched:.2f} | "
            f"{peak / (n_positives * n_negatives):.0f} | {best.mean_precision:.4f} | "
            f"{search(X, y):.4f} |"
        )


if __name__ == "__main__":
    main()
