"""Read the formats that store typed columns: Parquet, and those of Stata, SPSS and SAS."""

import json
from dataclasses import replace

import numpy as np

from .cells import Cells, table_of
from .column import Column
from .isolation import run_reader
from .spelling import Texts
from .table import Options, Table


def read_parquet(content: bytes, options: Options) -> Table:
    """Read a Parquet file. A nested column comes out as text."""
    import pyarrow as pa

    def part(array: pa.Array) -> Cells | Column:
        def texts() -> Texts:
            return np.array(array.cast(pa.string()).fill_null("").to_pylist(), "T")

        if pa.types.is_string(array.type):
            return Cells(texts())
        column = Column.from_numbers(array.cast(pa.float64(), safe=False).to_numpy(False))
        # As a 64-bit float a long id is rounded, and a 32-bit 0.1 gains digits.
        is_inexact = options.like or (np.abs(column.digits) >= 2**53).any()
        return replace(column, cells=texts()) if is_inexact and array.type != "double" else column

    data = pa.ipc.open_stream(run_reader("Parquet file", content)).read_all()
    parts = [part(column.combine_chunks()) for column in data.columns]
    return table_of(data.column_names, parts, np.arange(len(data)) + 1, options)


def read_statistics(content: bytes, program: str, options: Options) -> Table:
    """Read a file of Stata, SPSS or SAS. A value with a label is a word, and also its number."""
    found = json.loads(run_reader(f"{program} file", content, encoding=options.encoding))
    parts: list[Cells | Column] = []
    for values, words in found.values():
        cells = Cells.of(values)
        if words and cells.stored is not None and np.isfinite(cells.stored).any():
            texts, digits = Cells.of(words)
            parts.append(Column(np.asarray(digits), texts, coded=cells.stored))
        else:
            parts.append(cells)
    n_rows = max((len(values) for values, _ in found.values()), default=0)
    return table_of(list(found), parts, np.arange(n_rows) + 1, options)
