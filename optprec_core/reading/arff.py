"""Read Weka's ARFF, dense or sparse, and KEEL, its close relative.

SciPy's reader takes neither sparse rows, string attributes nor KEEL, and gives no line numbers.
"""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Floats, Ints
from .errors import check_shape
from .grid import Grid, read_columns
from .numerals import PADDING, QUOTES, matches, trim
from .phrases import counted, quoted
from .splitting import guess_delimiter, guess_quote, sample_lines, split_cells, split_lines
from .table import Table, distinct_names

_VALUE = r"""'[^']*'|"[^"]*"|[^,{}]*"""
_ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.I)
_FIRST_CHOICE = re.compile(rf"\{{\s*({_VALUE})")
_ENTRY = re.compile(rf"\s*([0-9]{{1,9}})\s+({_VALUE})\s*(?:,|$)")


def is_arff(text: str) -> bool:
    """Whether the text declares attributes."""
    return bool(re.search(r"(?im)^[ \t]*@attribute\s", text[:1_000_000]))


def read_arff(text: str) -> Table:
    """Read ARFF or KEEL text."""
    lines, numbers = split_lines(text.replace("\\'", "’").replace('\\"', "”"))
    lines = pc.utf8_trim(lines, PADDING)
    is_comment = matches(lines, "^%")
    lines, numbers = lines.filter(~is_comment), numbers[~is_comment]
    marks = np.flatnonzero(matches(lines, r"(?i)^@data\b"))
    if not len(marks):
        raise ValueError("This ARFF file has no @data line. Put one above the rows.")
    start = int(marks[0]) + 1
    declarations = lines[: start - 1].to_pylist()
    attributes = [found for line in declarations if (found := _ATTRIBUTE.match(line))]
    names = distinct_names([attribute[1].strip(QUOTES) for attribute in attributes])
    # A row may end with its weight in braces.
    lines = pc.replace_substring_regex(lines[start:], r",\s*\{[0-9.]+\}$", "")
    row_ids = numbers[start:]
    check_shape(len(lines), len(names))
    if not len(lines) or not names:
        raise ValueError("The file has no rows of data. Put them below the @data line.")

    if matches(lines[:1], r"^\{").all():
        texts = _sparse_cells(lines, row_ids, [attribute[2] for attribute in attributes])
    else:
        texts, row_ids = _dense_cells(lines, row_ids, len(names))
    outputs = [re.fullmatch(r"(?i)@outputs?\s+(.*)", line) for line in declarations]
    label = next((found[1] for found in outputs if found and found[1] in names), None)
    return Table(names, read_columns(texts, ".")[0], row_ids, declared_label=label)


def _dense_cells(
    lines: pa.Array, numbers: Ints, width: int
) -> tuple[list[tuple[pa.Array, Floats | None]], Ints]:
    lines = pc.replace_substring_regex(lines, r"""\s+%[^'",]*$|,$""", "")
    sample = sample_lines(lines)
    quote = guess_quote(lines)
    delimiter = "," if matches(sample, ",").all() else guess_delimiter(sample, quote)
    rows, starts = split_cells(lines, delimiter, quote)
    grid = Grid(rows, numbers[starts])
    if len(misfits := np.flatnonzero(grid.lengths != width)):
        raise ValueError(
            f"Row {grid.row_ids[misfits[0]]} has {counted(grid.lengths[misfits[0]], 'value')} but "
            f"the file declares {counted(width, 'attribute')}. Mend or remove that row."
        )
    everything = np.arange(len(rows))
    return [grid.column(j, everything) for j in range(width)], grid.row_ids


def _sparse_cells(
    lines: pa.Array, row_ids: Ints, types: list[str]
) -> list[tuple[pa.Array, Floats | None]]:
    rows, values = defaultdict(list), defaultdict(list)
    for row, line in enumerate(lines.to_pylist()):
        entries = line[1:-1].strip()
        is_valid, position = line.startswith("{") and line.endswith("}"), 0
        while is_valid and position < len(entries):
            entry = _ENTRY.match(entries, position)
            is_valid = entry is not None and int(entry[1]) < len(types)
            if entry:
                rows[int(entry[1])].append(row)
                values[int(entry[1])].append(entry[2])
                position = entry.end()
        if not is_valid:
            raise ValueError(
                f"Row {row_ids[row]}, {quoted(line)}, is not of the form {{index value, ...}} with "
                f"indices below {len(types)}. Mend or remove that row."
            )
    columns: list[tuple[pa.Array, Floats | None]] = []
    for j, kind in enumerate(types):
        # An omitted value is 0, which for a nominal attribute means its first choice.
        omitted = choice[1][:200] if (choice := _FIRST_CHOICE.match(kind)) else "0"
        places = np.zeros(len(lines), dtype=np.int64)
        places[rows[j]] = np.arange(len(rows[j])) + 1
        columns.append((trim(pa.array([omitted, *values[j]])).take(places), None))
    return columns
