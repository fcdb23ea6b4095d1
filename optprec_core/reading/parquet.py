"""Read a Parquet file."""

import numpy as np
import pyarrow as pa

from .column import Column
from .grid import read_columns
from .isolation import run_reader
from .numerals import trim
from .table import Table, distinct_names


def read_parquet(content: bytes, *, decimal: str | None) -> Table:
    """Read the flat columns. Nested ones come out empty."""
    data = pa.ipc.open_stream(run_reader("Parquet file", content)).read_all()
    arrays = [column.combine_chunks() for column in data.columns]
    texts = [(trim(array), None) for array in arrays if array.type == pa.string()]
    text_columns, notes = read_columns(texts, decimal)
    remaining = iter(text_columns)
    columns = tuple(
        next(remaining)
        if array.type == pa.string()
        else Column.from_numbers(array.to_numpy(zero_copy_only=False))
        for array in arrays
    )
    return Table(distinct_names(data.column_names), columns, np.arange(len(data)) + 1, tuple(notes))
