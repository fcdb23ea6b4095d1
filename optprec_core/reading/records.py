"""Read JSON: records, one record a line, or the other layouts that pandas writes."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Ints
from .cells import Cells, as_text, table_of
from .errors import check_shape, too_many
from .grid import Grid, tabulate
from .phrases import quoted
from .splitting import check_line_lengths, split_lines
from .table import Options, Table

_LEADING_COMMENTS = re.compile(r"(?:\s*(?://|#).*\n)*+")
_NO_RECORDS = 'The JSON holds no table. Write a list of records such as [{"x": 1.5, "label": 0}].'


def is_json(text: str) -> bool:
    """Whether the text opens like JSON, and not like a title or a unit in brackets."""
    opening = r'\s*(?:\[\s*[\[\]{]|\{\s*["}]|\[[^\n\],]*,[^\n\]]*\] *\n\[)'
    return bool(re.match(_LEADING_COMMENTS.pattern + opening, text))


def read_json(text: str, options: Options) -> Table:
    """Read JSON text."""
    check_line_lengths(text, limits.MAX_JSON_LINE_CHARACTERS)
    # Each of these costs a Python object many times its size in the file.
    if text.count("{") + text.count("[") > 4 * limits.MAX_ROWS:
        raise too_many("rows", limits.MAX_ROWS)
    if text.count(",") > limits.MAX_CELLS:
        raise too_many("cells", limits.MAX_CELLS)
    try:
        document, line_numbers = _parse(text)
        rows, notes = _find_rows(document)
        check_shape(len(rows), 1)
        row_ids = np.arange(len(rows)) + 1 if line_numbers is None else line_numbers
        if all(isinstance(row, dict) for row in rows):
            table = _from_records(rows, row_ids, options)
        elif all(isinstance(row, list) for row in rows):
            table = tabulate(Grid.of_values(rows, row_ids), options)
        else:
            raise ValueError(_NO_RECORDS)
    except RecursionError:
        raise ValueError("The JSON is nested too deeply. Write a flat list of records.") from None
    return table.noting(*notes)


def _parse(text: str) -> tuple[Any, Ints | None]:
    """Return the document, and for one record a line the numbers of the lines."""
    text = _LEADING_COMMENTS.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
    decoder = json.JSONDecoder(parse_int=_whole, strict=False)
    line_number = None
    try:
        document, end = decoder.raw_decode(text, len(text) - len(text.lstrip()))
        if not text[end:].strip():
            return document, None
        lines, numbers = split_lines(text)
        records = []
        for line, line_number in zip(lines, numbers, strict=True):  # noqa: B007
            records.append(decoder.decode(line))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"The JSON is not valid at line {line_number or error.lineno}, column {error.colno}: "
            f"{error.msg}. Mend it there, or export it again."
        ) from None
    return records, numbers


def _whole(digits: str) -> int | float:
    """An id keeps all its digits. Python refuses a whole number of thousands of them."""
    return int(digits) if len(digits) < 100 else float(digits)


def _find_rows(document: Any) -> tuple[list[Any], list[str]]:
    if isinstance(document, list):
        return document, []
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    names, data = lists.get("columns"), lists.get("data")
    if names and data and all(isinstance(row, list) and len(row) == len(names) for row in data):
        return [dict(zip(map(str, names), row, strict=True)) for row in data], []

    if lists:
        key = max(lists, key=lambda key: len(lists[key]))
        columns = {name: cells for name, cells in lists.items() if len(cells) == len(lists[key])}
        if len(columns) == 1 or isinstance(lists[key][0], dict):
            return lists[key], [f"Read the records under {quoted(key)}."]
        check_shape(len(lists[key]), len(columns))
        rows = zip(*columns.values(), strict=True)
        return [dict(zip(columns, row, strict=True)) for row in rows], []

    parts = {key: value for key, value in document.items() if isinstance(value, dict)}
    if len(parts) == 1:
        return _find_rows(*parts.values())
    if not parts:
        raise ValueError(_NO_RECORDS)
    transposed: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for outer, cells in parts.items():
        for inner, value in cells.items():
            transposed[inner][outer] = value
    return list((transposed if _are_columns(parts, transposed) else parts).values()), []


def _are_columns(parts: dict[str, dict[str, Any]], transposed: dict[str, dict[str, Any]]) -> bool:
    """Tell pandas' default, {column: {row: value}}, from {row: {column: value}}.

    Numbered keys are rows. Failing that, a column's values are of one kind, and there are more
    rows than columns.
    """
    inner, outer = (all(key.isdecimal() for key in keys) for keys in (transposed, parts))
    if inner != outer:
        return inner
    as_columns, as_rows = (
        (sum(_n_misfits(cells.values()) for cells in side.values()), len(side))
        for side in (parts, transposed)
    )
    return as_columns <= as_rows


def _n_misfits(values: Iterable[Any]) -> int:
    """Count the values that are not of the commonest kind: word, truth, whole number, fraction."""
    kinds = Counter(
        int if isinstance(value, float) and value.is_integer() else type(value)
        for value in values
        if value is not None
    )
    return kinds.total() - max(kinds.values(), default=0)


def _flatten(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flatten(f"{name[:200]}.{key}", item)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _flatten(f"{name[:200]}[{index}]", item)
    else:
        yield name, value


def _from_records(records: list[dict[str, Any]], row_ids: Ints, options: Options) -> Table:
    cells: dict[str, list[Any]] = {}
    for row, record in enumerate(records):
        for key, item in record.items():
            for name, value in _flatten(key, item):
                if name not in cells:
                    check_shape(len(records), len(cells) + 1)
                    cells[name] = [None] * len(records)
                cells[name][row] = value
    return table_of(
        list(map(as_text, cells)), list(map(Cells.of, cells.values())), row_ids, options
    )
