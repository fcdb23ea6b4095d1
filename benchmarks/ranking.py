"""Ranking a file of a million rows, against reading it."""

import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from optprec_core.data.dataset import Dataset
from optprec_core.explain.new_rows import rank_rows
from optprec_core.explain.run import fit_run
from optprec_core.reading import read_table
from optprec_core.reading.matching import match_features
from optprec_ui.views.explorer.ranked_file import ranked_csv

ROWS, REPEATS = 1_000_000, 5


def main() -> None:
    rng = np.random.default_rng(0)
    print("| Features | Stages | Reading | Reading, ranking and writing | Ratio |")
    print("|---|---|---|---|---|")
    for d in (2, 6):
        names, y = tuple(f"x{j}" for j in range(d)), np.arange(10_000) < 200
        X = rng.normal(size=(len(y), d)) + y[:, None]
        run = fit_run(Dataset(X, y, names, np.arange(len(y)) + 1))
        new = pd.DataFrame(rng.normal(size=(ROWS, d)).round(3), columns=names)
        times = []
        with tempfile.TemporaryDirectory() as folder:
            new.to_csv(file := Path(folder, "new.csv"), index_label="id")
            for _ in range(REPEATS):
                start = time.perf_counter()
                table = read_table(file, like=run.training)
                read = time.perf_counter()
                ranked = rank_rows(run, table, match_features(table, run.training))
                Path(folder, "out.csv").write_bytes(ranked_csv(run, table, ranked))
                times.append((read - start, time.perf_counter() - start))
        reading, whole = map(median, zip(*times, strict=True))
        print(
            f"| {d} | {len(run.stages)} | {reading:.1f} s | {whole:.1f} s | {whole / reading:.2f} |"
        )


if __name__ == "__main__":
    main()
