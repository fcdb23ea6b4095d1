"""Cells that come as Python values, from a sheet or from JSON."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import cast

import numpy as np
import pyarrow as pa

from ..arrays import Floats, Ints
from .grid import Grid


def text_and_stored(values: Sequence[object]) -> tuple[pa.Array, Floats]:
    """Return each value as text, and as a number if it is stored as one."""
    stored = np.fromiter(map(_stored, values), dtype=np.float64, count=len(values))
    return pa.array(map(_text, values), pa.string(), size=len(values)), stored


def grid_of(rows: Sequence[Sequence[object]], row_ids: Ints) -> Grid:
    """Make a grid of rows of values."""
    cells, stored = text_and_stored(list(chain.from_iterable(rows)))
    offsets = pa.array(np.cumsum([0, *map(len, rows)]), pa.int32())
    return Grid(pa.ListArray.from_arrays(offsets, cells), row_ids, stored)


def encodable(text: str) -> str:
    """Replace the half characters that JSON and NumPy allow and UTF-8 does not."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _stored(value: object) -> float:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return cast(float, value) if is_number else math.nan


def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else encodable(str(value))
