"""Read Weka's ARFF, dense or sparse, and KEEL, its close relative.

SciPy's reader takes neither sparse rows, string attributes nor KEEL, and gives no line numbers.
"""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Ints
from .column import fold
from .errors import check_shape
from .grid import Grid, read_columns
from .numerals import PADDING, QUOTES, matches, trim
from .phrases import counted, quoted
from .splitting import guess_delimiter, guess_quote, sample_lines, split_cells, split_lines
from .table import Table, distinct_names

_VALUE = r"""'[^']*'|"[^"]*"|[^,{}]*"""
_ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.I)
_FIRST_CHOICE = re.compile(rf"\{{\s*({_VALUE})")
_BEFORE_COMMENT = r"""^((?:[^'"%\\]|\\.|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")*)%.*$"""
_WEIGHT = r"(?:,|(\})|\s)\s*\{\s*[-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?\s*\}$"
_QUOTED = re.compile(r"""\"[^"]*"|(?<![^,\s])'([^']*)'""")
_ENTRY = re.compile(rf"\s*([0-9]{{1,9}})\s+({_VALUE})\s*(?:,|$)")


def is_arff(text: str) -> bool:
    """Whether the text declares attributes."""
    return bool(re.search(r"(?im)^[ \t]*@attribute\s", text[:1_000_000]))


def read_arff(text: str) -> Table:
    """Read ARFF or KEEL text."""
    lines, numbers = split_lines(text)
    lines = pc.utf8_trim(pc.replace_substring_regex(lines, _BEFORE_COMMENT, r"\1"), PADDING)
    # A curly quote stands in for an escaped one, which then cannot end a value.
    for escape, stand_in in ("\\\\", "\0"), ("\\'", "’"), ('\\"', "”"), ("\\%", "%"), ("\0", "\\"):
        lines = pc.replace_substring(lines, escape, stand_in)
    is_blank = matches(lines, "^$")
    lines, numbers = lines.filter(~is_blank), numbers[~is_blank]
    marks = np.flatnonzero(matches(lines, r"(?i)^@data\b"))
    if not len(marks):
        raise ValueError("This ARFF file has no @data line. Put one above the rows.")
    start = int(marks[0]) + 1
    declarations = lines[: start - 1].to_pylist()
    attributes = [found for line in declarations if (found := _ATTRIBUTE.match(line))]
    names = distinct_names([attribute[1].strip(QUOTES) for attribute in attributes])
    # A row may end with its weight in braces.
    lines = pc.replace_substring_regex(lines[start:], _WEIGHT, r"\1")
    row_ids = numbers[start:]
    check_shape(len(lines), len(names))
    if not len(lines) or not names:
        raise ValueError("The file has no rows of data. Put them below the @data line.")

    is_sparse = matches(lines, r"^\{")
    parts = []
    if not is_sparse.all():
        parts.append(_dense_cells(lines.filter(~is_sparse), row_ids[~is_sparse], len(names)))
    if is_sparse.any():
        types = [attribute[2] for attribute in attributes]
        parts.append(_sparse_cells(lines.filter(is_sparse), row_ids[is_sparse], types))
    order = np.argsort(np.argsort(is_sparse, kind="stable"))
    texts = [(pa.concat_arrays(cells).take(order), None) for cells in zip(*parts, strict=True)]
    label, unused = _keel_roles(declarations, names)
    columns = read_columns(texts, ".")[0]
    return Table(
        names,
        columns,
        row_ids,
        declared_label=label,
        declared_unused=unused,
        usually_ends_with_label=True,
    )


def _keel_roles(
    declarations: list[str], names: tuple[str, ...]
) -> tuple[str | None, tuple[str, ...]]:
    """Return the output, and the attributes that are neither it nor inputs."""
    inputs, outputs = (_listed(declarations, keyword, names) for keyword in ("input", "output"))
    rest = [name for name in names if name not in inputs] if inputs else outputs
    # Without @outputs, KEEL takes what is no input for the output.
    label = outputs[0] if outputs else rest[0] if len(rest) == 1 else None
    if label is None:
        return None, ()
    return label, tuple(name for name in rest if name != label)


def _listed(declarations: list[str], keyword: str, names: tuple[str, ...]) -> list[str]:
    """The attributes in an @inputs or @outputs line; none if it names any that do not exist."""
    known = {fold(name): name for name in names}
    for line in declarations:
        if found := re.fullmatch(rf"(?i)@{keyword}s?\s+(.*)", line):
            keys = [fold(key) for key in found[1].split(",") if key.strip()]
            return [known[key] for key in keys] if known.keys() >= set(keys) else []
    return []


def _dense_cells(lines: pa.Array, row_ids: Ints, width: int) -> list[pa.Array]:
    lines = pc.replace_substring_regex(lines, ",$", "")
    quote = guess_quote(lines)
    if quote == '"' and matches(lines, "'").any():
        lines = pa.array([_QUOTED.sub(_in_double_quotes, line) for line in lines.to_pylist()])
    sample = sample_lines(lines)
    delimiter = "," if matches(sample, ",").all() else guess_delimiter(sample, quote)
    rows, starts = split_cells(lines, delimiter, quote)
    if len(starts) < len(lines):
        row = row_ids[starts[np.diff(starts, append=len(lines)).argmax()]]
        raise ValueError(f"Row {row} opens a quote that it does not close. Mend that row.")
    grid = Grid(rows, row_ids)
    if len(misfits := np.flatnonzero(grid.lengths != width)):
        raise ValueError(
            f"Row {grid.row_ids[misfits[0]]} has {counted(grid.lengths[misfits[0]], 'value')} but "
            f"the file declares {counted(width, 'attribute')}. Mend or remove that row."
        )
    everything = np.arange(len(rows))
    return [grid.column(j, everything)[0] for j in range(width)]


def _in_double_quotes(found: re.Match[str]) -> str:
    return found[0] if found[1] is None else '"' + found[1].replace('"', '""') + '"'


def _sparse_cells(lines: pa.Array, row_ids: Ints, types: list[str]) -> list[pa.Array]:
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
    columns = []
    for j, kind in enumerate(types):
        # An omitted value is 0, which for a nominal attribute means its first choice.
        omitted = choice[1][:200] if (choice := _FIRST_CHOICE.match(kind)) else "0"
        places = np.zeros(len(lines), dtype=np.int64)
        places[rows[j]] = np.arange(len(rows[j])) + 1
        columns.append(trim(pa.array([omitted, *values[j]])).take(places))
    return columns
