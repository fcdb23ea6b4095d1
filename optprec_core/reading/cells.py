"""Make a table of columns of cells, and settle the decimal mark of each."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from .. import limits
from ..arrays import Floats, Ints
from ..data.labels import fold
from .column import Column
from .errors import long_cell
from .numerals import Numerals, decimal_question
from .phrases import quoted
from .spelling import Texts
from .table import Options, Table, distinct_names


class Cells(NamedTuple):
    """Cells as text, and as numbers where the file stores them as such, or else NaN."""

    texts: Texts
    stored: Floats | None = None

    @classmethod
    def of(cls, values: Sequence[object]) -> "Cells":
        """Take Python's values, as they come from a sheet or from JSON."""
        stored = np.fromiter(map(_stored, values), np.float64, len(values))
        return cls(np.array(list(map(as_text, values)), "T"), stored)


def _stored(value: object) -> float:
    is_number = isinstance(value, int | float) and type(value) is not bool and abs(value) < 1e308
    return value if is_number else math.nan  # type: ignore[return-value]


def as_text(value: object) -> str:
    """Write a value, without the half characters that JSON and NumPy allow and UTF-8 does not."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value).encode(errors="replace").decode()


def table_of(
    names: Sequence[str],
    parts: Sequence[Cells | Column],
    row_ids: Ints,
    options: Options,
    delimiter: str | None = None,
) -> Table:
    """Read the numbers in columns of cells.

    A cell like 1,234 follows the other cells of its column, or else the other columns, or else
    the training file.
    """
    names, like = distinct_names(names), options.like
    read = {j: _numerals(part, options) for j, part in enumerate(parts) if isinstance(part, Cells)}
    features = {fold(name) for name in (like.feature_names if like else names)}
    trained = {fold(name): signs.strip("%") for name, signs in (like.notation if like else ())}
    in_file = _sole({each.mark for each in read.values()})
    in_features = _sole({each.mark for j, each in read.items() if fold(names[j]) in features})
    columns, notes = [], []
    for j, part in enumerate(parts):
        if isinstance(part, Column):
            columns.append(part)
            continue
        numerals, name = read[j], fold(names[j])
        mark = numerals.mark or in_features or trained.get(name) or in_file
        if (cell := numerals.doubtful) and name in features:
            # Points among whole numbers in a European file are as likely to separate thousands.
            is_european = delimiter == ";" and numerals.has_whole_numbers
            if not mark and ("," in cell or is_european or like):
                raise decimal_question(cell)
            mark = mark or "."
            if "," in cell or mark == "," or delimiter == ";":
                role = "the decimal mark" if mark in cell else "a thousands separator"
                sign = "comma" if "," in cell else "point"
                notes.append(f"The {sign} in numbers like {quoted(cell)} was read as {role}.")
        numbers = numerals.numbers(mark or ".")
        if part.stored is not None:
            numbers = np.where(np.isfinite(part.stored), part.stored, numbers)
        columns.append(Column(numbers, part.texts, mark, numerals.doubtful))
    if options.decimal is None and any(each.mark == "," for each in read.values()):
        notes.insert(0, "Numbers were read with a decimal comma.")
    return Table(names, tuple(columns), row_ids, tuple(notes[:2]), delimiter=delimiter)


def _numerals(cells: Cells, options: Options) -> Numerals:
    """The text of every format comes through here, so this is where a long cell is refused."""
    texts = cells.texts
    if cells.stored is not None:
        texts = texts.copy()
        texts[np.isfinite(cells.stored)] = ""
    if (lengths := np.strings.str_len(texts)).max(initial=0) > limits.MAX_CELL_CHARACTERS:
        raise long_cell(texts[lengths.argmax()])
    return Numerals(texts, options.decimal)


def _sole(marks: Collection[str]) -> str:
    shown = "".join(marks)
    return shown if len(shown) == 1 else ""
