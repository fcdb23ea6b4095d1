"""Read Weka's ARFF, dense or sparse, and KEEL, its close relative.

SciPy's reader takes neither sparse rows, string attributes nor KEEL, and gives no line numbers.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..data.labels import PADDING, fold
from .cells import table_of
from .errors import check_shape
from .grid import Grid
from .phrases import counted, quoted
from .spelling import Row, trim
from .splitting import each_row, guess_delimiter, guess_quote, sample_lines, split_lines
from .table import Options, Table, distinct_names

_VALUE = r"""'[^']*'|"[^"]*"|[^,{}]*"""
_ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.I)
_FIRST_CHOICE = re.compile(rf"\{{\s*({_VALUE})")
_BEFORE_COMMENT = re.compile(r"""((?:[^'"%\\]|\\.|'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")*+)%""")
_WEIGHT = re.compile(r"(?:, *|(\}) *|\s)\{\s*[-+]?[0-9.]++(?:[eE][-+]?[0-9]+)?\s*\}$")
# A curly quote stands in for an escaped one, which then cannot end a value.
_ESCAPES = {"\\": "\\", "'": "’", '"': "”", "%": "%"}
_QUOTED = re.compile(r"""\"[^"]*"|(?<![^,\s])'([^']*)'""")
_ENTRY = re.compile(rf"\s*([0-9]{{1,9}})\s+({_VALUE})\s*(?:,|$)")


def is_arff(text: str) -> bool:
    """Whether the text declares attributes."""
    return "@" in text and bool(re.search(r"(?im)^[ \t]*@attribute\s", text[:1_000_000]))


def read_arff(text: str) -> Table:
    """Read ARFF or KEEL text."""
    lines, numbers = split_lines(text)
    lines = list(map(_without_comment, lines))
    lines, numbers = list(filter(None, lines)), numbers[list(map(bool, lines))]
    start = next((i + 1 for i, line in enumerate(lines) if re.match(r"(?i)@data\b", line)), 0)
    if not start:
        raise ValueError("This ARFF file has no @data line. Put one above the rows.")
    declarations, lines, row_ids = lines[: start - 1], lines[start:], numbers[start:]
    attributes = [found for line in declarations if (found := _ATTRIBUTE.match(line))]
    names = distinct_names([attribute[1] for attribute in attributes])
    check_shape(len(lines), len(names))
    if not lines or not names:
        raise ValueError("The file has no rows of data. Put them below the @data line.")

    # A row may end with its weight in braces.
    lines = [_WEIGHT.sub(r"\1", line).rstrip() if line[-1] == "}" else line for line in lines]
    # An omitted value is 0, which for a nominal attribute means its first choice.
    choices = (_FIRST_CHOICE.match(attribute[2]) for attribute in attributes)
    omitted = [trim(choice[1][:200]) if choice else "0" for choice in choices]
    dense = _dense_rows([line.removesuffix(",") for line in lines if not line.startswith("{")])
    rows = (
        _sparse_row(line, row_id, omitted) if line.startswith("{") else next(dense)
        for line, row_id in zip(lines, row_ids, strict=True)
    )
    grid = Grid.of_text(rows, row_ids, ",")
    if len(misfits := np.flatnonzero(grid.lengths != len(names))):
        raise ValueError(
            f"Row {row_ids[misfits[0]]} has {counted(grid.lengths[misfits[0]], 'value')} but "
            f"the file declares {counted(len(names), 'attribute')}. Mend or remove that row."
        )
    parts = [grid.column(j, np.arange(len(lines))) for j in range(len(names))]
    table = table_of(names, parts, row_ids, Options(decimal="."))
    label, unused = _keel_roles(declarations, names)
    return replace(
        table, declared_label=label, declared_unused=unused, usually_ends_with_label=True
    )


def _without_comment(line: str) -> str:
    if "%" in line and (before := _BEFORE_COMMENT.match(line)):
        line = before[1]
    if "\\" in line:
        line = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[0]), line)
    return line.strip(PADDING)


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


def _dense_rows(lines: list[str]) -> Iterator[Row]:
    quote = guess_quote(lines)
    if quote == '"':
        lines = [_QUOTED.sub(_in_double_quotes, line) if "'" in line else line for line in lines]
    sample = sample_lines(lines)
    delimiter = "," if all("," in line for line in sample) else guess_delimiter(sample, quote)
    return each_row(lines, delimiter, quote)


def _in_double_quotes(found: re.Match[str]) -> str:
    return found[0] if found[1] is None else '"' + found[1].replace('"', '""') + '"'


def _sparse_row(line: str, row_id: int, omitted: Row) -> Row:
    row, entries, position = list(omitted), line[1:-1].strip(), 0
    while position < len(entries) or not line.endswith("}"):
        entry = _ENTRY.match(entries, position)
        if entry is None or int(entry[1]) >= len(row):
            raise ValueError(
                f"Row {row_id}, {quoted(line)}, is not of the form {{index value, ...}} with "
                f"indices below {len(row)}. Mend or remove that row."
            )
        row[int(entry[1])], position = trim(entry[2]), entry.end()
    return row
