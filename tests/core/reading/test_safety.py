"""Files past a limit are refused, and damaged ones give data or a one-line ValueError."""

import gzip
import io
import json
import pickle
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.io import savemat

from optprec_core import limits
from optprec_core.reading import read_dataset, read_table

PIECES = [
    *"0 1 -1 2.5 1,234 1e999 a NA ? # % \" ' , ; | : { } [ ] é ² @data sep= 1:2".split(),  # noqa: SIM905
    *(" ", "\t", "\n", "\n", "\n", "\r", "@attribute a real\n"),
]
IN_A_CHILD_PROCESS = ("xlsx", "parquet", "mat", "mat struct", "stata", "spss", "sas")


def assert_data_or_refusal(content):
    try:
        data = read_dataset(content)
    except ValueError as error:
        refusal = error
    else:
        assert np.isfinite(data.X).all()
        assert 0 < data.y.sum() < len(data.y) == len(data.X) == len(set(data.row_ids))
        return
    # A library's own ValueError would be a subclass, or lack the sentence with the cure.
    assert type(refusal).__name__ in ("ValueError", "AmbiguousFileError")
    assert "\n" not in str(refusal)
    assert str(refusal).endswith(".")


@given(st.binary(max_size=200))
def test_arbitrary_bytes(content):
    assert_data_or_refusal(content)


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=60))
def test_arbitrary_text(pieces):
    assert_data_or_refusal("".join(pieces).encode())


def test_truncated_and_corrupted_files(files):
    rng = np.random.default_rng(0)
    for name, content in files.items():
        for _ in range(1 if name in IN_A_CHILD_PROCESS else 8):
            assert_data_or_refusal(content[: rng.integers(len(content))])
            corrupted = np.frombuffer(content, np.uint8).copy()
            corrupted[rng.integers(len(content), size=3)] = rng.integers(256, size=3)
            assert_data_or_refusal(corrupted.tobytes())


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [("MAX_ROWS", 11, "11 rows"), ("MAX_COLUMNS", 3, "3 columns"), ("MAX_CELLS", 47, "47 cells")],
)
def test_limits_on_shape(files, monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    for name in "csv", "xlsx", "sparse arff", "libsvm", "npz", "json records":
        with pytest.raises(ValueError, match=f"more than {message}"):
            read_table(files[name])


def test_a_table_at_the_limits_is_read(files, monkeypatch):
    for limit, value in {"MAX_ROWS": 12, "MAX_COLUMNS": 4, "MAX_CELLS": 48}.items():
        monkeypatch.setattr(limits, limit, value)
    for name in "csv", "arff", "libsvm", "npz", "json records":
        assert len(read_table(files[name])) == 12


def test_limit_on_file_size():
    with pytest.raises(ValueError, match="larger than 50 MB"):
        read_table(bytes(limits.MAX_FILE_BYTES + 1))


def test_small_files_that_unpack_to_large_ones(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    zeros = np.zeros((1000, 200))
    for content in (
        gzip.compress(zeros.tobytes()),
        saved(np.savez_compressed, X=zeros),
        saved(savemat, {"X": zeros}, do_compression=True),
        saved(pd.DataFrame({"text": ["a" * 2000] * 1000}).to_parquet),
    ):
        assert len(content) < 10_000
        with pytest.raises(ValueError, match="unpacks to more than 1 MB"):
            read_table(content)


def test_small_files_that_would_be_huge_once_dense(saved):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    for content in (
        saved(book.save),
        b"1 1:1\n-1 2000000000:1",
        b"1 1:1\n-1 99999999999999999999:1",
        b"1 1999:1\n" * 20_000,
        b"@attribute a real\n" * 2000 + b"@data\n" + b"{}\n" * 20_000,
        saved(savemat, {"X": sparse.csc_array((900_000, 1000))}),
        json.dumps([{str(i): 1} for i in range(3000)]).encode(),
    ):
        with pytest.raises(ValueError, match=r"more than .* the limit"):
            read_table(content)


def test_a_header_that_lies_allocates_nothing(saved):
    content = saved(np.save, np.ones((2, 2))).replace(
        b"(2, 2), }" + b" " * 12, b"(9999999, 9999999), }"
    )
    with pytest.raises(ValueError, match="damaged"):
        read_table(content)


def test_nothing_is_unpickled(saved, tmp_path):
    class Trace:
        def __reduce__(self):
            return (tmp_path / "unpickled").touch, ()

    with pytest.raises(ValueError, match="pickled"):
        read_table(saved(np.savez, X=np.ones((2, 2)), y=np.array([Trace(), Trace()])))
    with pytest.raises(ValueError, match="not text"):
        read_table(pickle.dumps(Trace()))
    assert not (tmp_path / "unpickled").exists()


LONG_LINES = {
    "libsvm": (b"1 1:1\n-1", b" 2:1", b"\n"),
    "json": (b'[{"a": "', b"word", b'", "label": 1}]'),
    "csv cell": (b"a,note,label\n1.5,,0\n2.5,", b"word", b",1\n"),
    "arff": (b"@attribute a real\n@data\n", b"1234", b"\n"),
}


@pytest.mark.parametrize("kind", LONG_LINES)
def test_unpacking_stops_at_a_line_past_the_limit(monkeypatch, kind):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2 * limits.MEGABYTE)
    start, middle, end = LONG_LINES[kind]
    text = start + middle * 10 * limits.MEGABYTE + end
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data", text)
    for content in gzip.compress(text, 1), zipped.getvalue():
        tracemalloc.start()
        try:
            with pytest.raises(ValueError, match=r"line is longer than .* the limit"):
                read_table(content)
            assert tracemalloc.get_traced_memory()[1] < len(text) / 4
        finally:
            tracemalloc.stop()


@pytest.mark.parametrize("kind", ["libsvm", "csv cell", "arff"])
def test_limit_on_a_line(kind):
    start, middle, end = LONG_LINES[kind]
    with pytest.raises(ValueError, match=r"Line [23] is longer than 2,000,000 characters"):
        read_table(start + middle * 500_001 + end)


def test_json_may_be_one_line_past_that_limit():
    text = json.dumps([{"x": 1.5, "note": "word " * 200}] * 2500)
    assert len(text) > limits.MAX_LINE_CHARACTERS
    assert len(read_table(text.encode())) == 2500


@pytest.mark.parametrize("piece", ["éb", "a,", "\na"])
@pytest.mark.parametrize("writer", ["to_csv", "to_json", "to_parquet"])
def test_limit_on_a_cell(saved, writer, piece):
    def content(n_extra):
        cell = "a" * (2 + n_extra) + piece * (limits.MAX_CELL_CHARACTERS // 2 - 1)
        return saved(getattr(pd.DataFrame({"x": [1.5, 2.5], "note": [cell, "b"]}), writer))

    assert len(read_table(content(0))) == 2
    with pytest.raises(ValueError, match=r"The cell at 'aaa.* longer than 131,072 characters"):
        read_table(content(1))
