"""`OptPrecDirect` against logistic regression and the exact optimum, and the two removal rules."""

import time
import tracemalloc
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from optprec_core import (
    CascadeWarning,
    OptPrecClassifier,
    OptPrecDirect,
    best_direction,
    mean_precision,
)
from optprec_core.data.holdout import stratified_splits
from optprec_core.gallery import GALLERY
from tests.support import keel_sets

from .fit import clouds
from .quality import MODELS, cross_validate

REPEATS, DRAWS = 5, 8
# No constant was chosen on the folds of the last five.
SEEDS = (7, 11, 12, 13, 14, 15)


def words(n: int, d: int, per_row: int = 30) -> tuple[Any, np.ndarray]:
    """Counts of words by Zipf's law. A tenth of the rows are positives, and favour some words."""
    rng = np.random.default_rng(0)
    y = rng.random(n) < 0.1
    columns = (d ** rng.random((n, per_row))).astype(np.int32)
    columns[y, :2] = rng.integers(100, 300, (y.sum(), 2))
    rows = np.arange(n, dtype=np.int32).repeat(per_row)
    return sparse.csr_array((np.ones(n * per_row), (rows, columns.ravel())), shape=(n, d)), y


def problems() -> Iterator[tuple[Any, np.ndarray]]:
    for n in (100_000, 1_000_000):
        for share in (0.001, 0.05, 0.5):
            yield clouds(int(share * n), n - int(share * n), 20)
    for p, n in ((200, 2_000), (1_000, 4_000), (1_000, 20_000), (5_000, 50_000)):
        yield clouds(p, n - p, 1_000)
    yield words(100_000, 100_000)


def speed() -> None:
    """The two take turns, so that a drift in the machine's speed meets both."""
    print("| Rows | Positives | Features | Fit | Logistic | Ratio | Memory on top, in sizes of X |")
    print("|---|---|---|---|---|---|---|")
    for X, y in problems():
        seconds = np.zeros((REPEATS, 2))
        for i, j in np.ndindex(seconds.shape):
            start = time.process_time()
            (OptPrecDirect(), LogisticRegression(max_iter=1000))[j].fit(X, y)
            seconds[i, j] = time.process_time() - start
        ours, theirs = 1e3 * np.median(seconds, axis=0)
        tracemalloc.start()
        OptPrecDirect().fit(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        size = X.nbytes if isinstance(X, np.ndarray) else X.data.nbytes + X.indices.nbytes
        shape = f"{len(y):,} | {y.sum():,} | {X.shape[1]:,}{', sparse' * sparse.issparse(X)}"
        times = f"{ours:,.0f} ms | {theirs:,.0f} ms | {ours / theirs:.1f}"
        print(f"| {shape} | {times} | {peak / size:.1f} |", flush=True)


def shortfalls() -> None:
    print(f"| Example | Exact | Short by | The most over {DRAWS} draws |\n|---|---|---|---|")
    for example in GALLERY.values():
        draws = [example.sample(draw=draw) for draw in range(DRAWS)]
        if draws[0].X.shape[1] == 2:
            exact = np.array([best_direction(each.X, each.y).mean_precision for each in draws])
            scores = (OptPrecDirect().fit(d.X, d.y).decision_function(d.X) for d in draws)
            short = exact - [mean_precision(d.y, s) for d, s in zip(draws, scores, strict=True)]
            print(f"| {example.title} | {exact[0]:.3f} | {short[0]:.4f} | {short.max():.4f} |")


def held_out() -> None:
    """Mean precision × 100 over three folds. The cascades meet the first seed's folds only."""
    if not (root := keel_sets.folder()):
        print(f"Skipped the thirty-four sets. To get them: {keel_sets.CURE}")
        return
    groups = [
        [keel_sets.load(root, name) for name in names]
        for names in (keel_sets.EIGHTEEN, keel_sets.SIXTEEN)
    ]
    print("| Model | Folds of seed | The eighteen | The sixteen | Time |\n|---|---|---|---|---|")
    for name, make, seeds in (
        ("logistic", MODELS["logistic"], SEEDS),
        ("direct", OptPrecDirect, SEEDS),
        ("dual", OptPrecClassifier, SEEDS[:1]),
        ("gain", partial(OptPrecClassifier, removal="gain"), SEEDS[:1]),
    ):
        for seed in seeds:
            start = time.process_time()
            first, second = (
                np.mean([cross_validate(make, p, stratified_splits(p[1], 3, seed)) for p in sets])
                for sets in groups
            )
            seconds = time.process_time() - start
            print(f"| {name} | {seed} | {first:.2f} | {second:.2f} | {seconds:.1f} s |", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore", CascadeWarning)
    with threadpool_limits(1):
        for table in (speed, shortfalls, held_out):
            table()
            print()
