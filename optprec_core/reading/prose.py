"""Columns of messages, whose words can be the features."""

import numpy as np

from ..arrays import Bools
from ..data.words import words_in
from .column import Column
from .spelling import trim
from .table import Table

_TOP = slice(500)


def prose_column(table: Table, label: str) -> str | None:
    """The column with the most words, of those whose cells mostly differ and hold three or more."""

    def usual_length(column: Column) -> float:
        cells = [] if column.is_numeric else list(filter(None, map(trim, column.written(_TOP))))
        if len(set(cells)) <= len(cells) / 4 or len(cells) < 2:
            return 0
        # A date or a path is no prose, though it falls into several words.
        spaced = (cell for cell in cells if " " in cell or not cell.isascii())
        lengths = [sum(not word.isdigit() for word in words_in(cell)) for cell in spaced]
        return float(np.median([*lengths, *[0] * (len(cells) - len(lengths))]))

    lengths = {name: usual_length(table[name]) for name in table.column_names if name != label}
    return max(
        (name for name in lengths if lengths[name] >= 3), key=lengths.__getitem__, default=None
    )


def messages_of(column: Column, kept: Bools | slice = slice(None)) -> np.ndarray:
    """The cells as they are written, in these rows."""
    return np.array(list(map(trim, column.written())), object)[kept]
