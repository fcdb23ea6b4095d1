import bz2
import gzip
import io
import lzma
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from scipy import sparse
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file


@pytest.fixture(scope="session")
def saved():
    """Return the bytes that a function writes to the file it is given first."""

    def save(write, *arguments, **keywords):
        file = io.BytesIO()
        write(file, *arguments, **keywords)
        return file.getvalue()

    return save


@pytest.fixture(scope="session")
def points():
    rng = np.random.default_rng(0)
    return rng.normal(size=(12, 3)).round(3) * (rng.random((12, 3)) < 0.8), np.arange(12) % 3 == 1


@pytest.fixture(scope="session")
def files(points, saved, tmp_path_factory):
    """The same points in every format."""
    X, y = points[0], points[1].astype(int)
    words = np.where(y, "yes", "no")
    frame = pd.DataFrame(X, columns=list("abc")).assign(label=words)
    csv = frame.to_csv(index=False).encode()
    rows = frame.to_csv(index=False, header=False)
    arff = "% note\n@relation r\n" + "".join(f"@ATTRIBUTE '{name} 1' real\n" for name in "abc")
    arff += "@attribute verdict {no, yes}\n"
    entries = [
        [f"{j} {v}" for j, v in enumerate(row) if v not in (0, "no")] for row in frame.values
    ]

    def zip_csv(file):
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("folder/points.csv", csv)
            archive.writestr("__MACOSX/._points.csv", b"\0")

    def statistics(write):
        path = tmp_path_factory.mktemp("files") / "points"
        write(frame.assign(label=y), path)
        return path.read_bytes()

    return {
        "stata": saved(frame.astype({"label": "category"}).to_stata, write_index=False),
        "spss": statistics(pyreadstat.write_sav),
        "sas": statistics(pyreadstat.write_xport),
        "csv": csv,
        "gzip": gzip.compress(csv),
        "bzip2": bz2.compress(csv),
        "xz": lzma.compress(csv),
        "zip": saved(zip_csv),
        "xlsx": saved(frame.to_excel, engine="openpyxl"),
        "parquet": saved(frame.astype({"label": "category"}).set_axis(y + 7).to_parquet),
        "arff": f"{arff}@data\n{rows}".encode(),
        "sparse arff": (
            f"{arff}@data" + "".join(f"\n{{{', '.join(e)}}}" for e in entries)
        ).encode(),
        "keel": f"{arff}@inputs a, b, c\n@outputs verdict\n@data\n{rows}".encode(),
        "libsvm": saved(lambda file: dump_svmlight_file(X, y, file, comment="note")),
        "mat": saved(savemat, {"X": X, "y": y, "yval": 1 - y}, do_compression=True),
        "mat struct": saved(
            savemat, {"s": {"X": sparse.csc_array(X.T), "y": words.astype(object)}}
        ),
        "npz": saved(np.savez_compressed, data=X, target=words),
        "npz unnamed": saved(np.savez, X, y),
        "npy": saved(np.save, np.column_stack([X, y])),
        "json lines": frame.to_json(orient="records", lines=True).encode(),
    } | {
        f"json {orient}": frame.to_json(orient=orient).encode()
        for orient in ("records", "columns", "index", "split", "table", "values")
    }
