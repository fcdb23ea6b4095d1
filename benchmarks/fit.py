"""The speed and memory of `OptPrecClassifier.fit`, against `linprog` and logistic regression."""

import statistics
import threading
import time
import tracemalloc
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np
import psutil
from sklearn.linear_model import LogisticRegression

from optprec_core import CascadeWarning, OptPrecClassifier, run_cascade
from tests.support.reference import solve_stage

REPEATS = 7


def clouds(n_positives: int, n_negatives: int, d: int = 2) -> tuple[np.ndarray, np.ndarray]:
    """Two unit Gaussians whose means are 2 apart, with the rows shuffled."""
    rng = np.random.default_rng(0)
    y = rng.permutation(np.arange(n_positives + n_negatives) < n_positives)
    X = rng.normal(size=(len(y), d))
    X[y] += 2 / np.sqrt(d)
    return X, y.astype(int)


def seconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    """The median time that `work` takes."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def against_linprog() -> None:
    print("| Negatives | Fit | A fresh `linprog` a stage | Ratio | Objectives differ by |")
    print("|---|---|---|---|---|")
    for n in (10_000, 100_000):
        X, y = clouds(100, n)
        model = OptPrecClassifier()
        ours = seconds(partial(model.fit, X, y))
        removed = [stage.removed for stage in model.stages_ if stage.removed is not None]
        start = time.perf_counter()
        objectives = [solve_stage(X, y == 1, removed[:k]).objective for k in range(25)]
        theirs = time.perf_counter() - start
        gap = np.abs(np.array(objectives) / [stage.objective for stage in model.stages_] - 1).max()
        print(
            f"| {n:,} | {ours * 1e3:.0f} ms | {theirs:.1f} s | {theirs / ours:,.0f}× | {gap:.0e} |"
        )


def against_logistic() -> None:
    print("| Positives | Negatives | Features | Stages | Fit | Logistic | Ratio |")
    print("|---|---|---|---|---|---|---|")
    for p, n, d, stages in [
        (100, 100_000, 2, 25),
        (1_000, 1_000_000, 2, 25),
        (100, 1_000_000, 2, 25),
        (1_000, 1_000_000, 20, 25),
        (50_000, 50_000, 2, 25),
        (500_000, 500_000, 2, 25),
        (50_000, 50_000, 20, 25),
        (1_000, 100_000, 2, 100),
        (1_000, 100_000, 2, 1_000),
    ]:
        X, y = clouds(p, n, d)
        model = OptPrecClassifier(max_stages=stages)
        ours = seconds(partial(model.fit, X, y))
        theirs = seconds(partial(LogisticRegression().fit, X, y))
        shape = f"{p:,} | {n:,} | {d} | {len(model.stages_):,}"
        print(f"| {shape} | {ours * 1e3:,.0f} ms | {theirs * 1e3:,.0f} ms | {ours / theirs:.2f} |")


def by_width() -> None:
    """Each is fitted once. The simplex method alone gets a minute."""
    print("| Positives | Rows | Features | Stages | First stage | Fit | Simplex alone | Ratio |")
    print("|---|---|---|---|---|---|---|---|")
    for p, n, d in [
        (200, 2_000, 100),
        (200, 2_000, 300),
        (200, 2_000, 1_000),
        (1_000, 4_000, 1_000),
    ]:
        X, y = clouds(p, n - p, d)
        start = time.perf_counter()
        ours = [time.perf_counter() - start for _ in run_cascade(X, y)]
        plain, start = [], time.perf_counter()
        with (
            patch("optprec_core.solver.program.is_wide", return_value=False),
            suppress(TimeoutError),
        ):
            for _ in run_cascade(X, y, deadline=time.monotonic() + 60):
                plain.append(time.perf_counter() - start)
        peer = f"{len(plain)} stages in a minute | "
        if len(plain) == len(ours):
            peer = f"{plain[-1]:.1f} s | {ours[-1] / plain[-1]:.2f}"
        times = f"{ours[0]:.1f} s | {ours[-1]:.1f} s"
        print(f"| {p:,} | {n:,} | {d:,} | {len(ours)} | {times} | {peer} |", flush=True)


def memory() -> None:
    print("| A million negatives in 2-D | Peak memory on top, in sizes of X |")
    print("|---|---|")
    for n_positives in (100, 1_000):
        # A fresh process, so that no memory that was freed earlier can be reused unseen.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            growth = pool.submit(_resident_growth, n_positives).result()
        print(f"| Fit with {n_positives:,} positives (resident) | {growth:.1f} |")
    X, y = clouds(1_000, 1_000_000)
    for stages in (25, 250):
        model = OptPrecClassifier(max_stages=stages).fit(X, y)
        tracemalloc.start()
        model.decision_function(X)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| Scoring with {len(model.stages_)} stages (allocated) | {peak / X.nbytes:.1f} |")


def _resident_growth(n_positives: int) -> float:
    OptPrecClassifier().fit(*clouds(100, 100))
    X, y = clouds(n_positives, 1_000_000)
    process = psutil.Process()
    before = peak = process.memory_info().rss
    fit = threading.Thread(target=OptPrecClassifier().fit, args=(X, y))
    fit.start()
    while fit.is_alive():
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.0002)
    return (peak - before) / X.nbytes


def main() -> None:
    warnings.simplefilter("ignore", CascadeWarning)
    for table in (against_linprog, against_logistic, by_width, memory):
        table()
        print()


if __name__ == "__main__":
    main()
