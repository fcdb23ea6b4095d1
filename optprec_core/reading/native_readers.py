"""The readers written in C or Rust, as a script that `isolation` runs in a process of its own.

It takes the file on standard input and its settings as JSON in the one argument, and writes plain
data to standard output. It stands alone and imports each library only when needed, so that it
starts in a moment.
"""

import io
import json
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, takewhile
from statistics import mode
from typing import Any
from xml.etree import ElementTree

PAST_LIMIT = 3
OUT_OF_MEMORY = 4
PASSWORD = 5
# The array in which `read_matlab` lists the variables that it cannot read.
UNREADABLE = "__unreadable__"

# Room for a sheet at the limit on cells, which calamine holds at 32 bytes a cell.
_MEMORY_BYTES = 1536 * 1024 * 1024
_ROWS_OF_A_REAL_TABLE = 20
_TOP_ROWS = 200

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODF_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"

Settings = dict[str, Any]


def _check(settings: Settings, rows: int = 0, columns: int = 0, unpacked: int = 0) -> None:
    sizes = {"rows": rows, "columns": columns, "cells": rows * columns, "unpacked": unpacked}
    if any(size > settings["limits"][what] for what, size in sizes.items()):
        print(json.dumps(sizes))
        sys.exit(PAST_LIMIT)


def read_workbook(content: bytes, settings: Settings) -> bytes:
    """Return as JSON the sheet names, and the rows of the chosen sheet by number."""
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    except calamine.PasswordError:
        sys.exit(PASSWORD)
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    wanted = settings["sheet"]
    with_features = []
    if wanted is None:
        visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
        if features := {name.casefold() for name in settings["features"]}:
            for name in visible:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                top = sheet.to_python(nrows=_TOP_ROWS)
                if any(features <= {str(cell).strip().casefold() for cell in row} for row in top):
                    with_features.append(name)
        candidates = with_features or visible or names
    else:
        by_place = {str(place): name for place, name in enumerate(names)}
        by_name = {name.strip().casefold(): name for name in names}
        match = (by_place | by_name if isinstance(wanted, str) else by_place).get(
            str(wanted).strip().casefold()
        )
        candidates = [] if match is None else [match]

    best: dict[str, Any] = {"sheet": None, "merit": -1}
    xml = _open_document(content)
    for name in candidates:
        sheet = book.get_sheet_by_name(name, load_merged_cells=not xml)
        # Titles and totals lie outside the table; the exact limit is checked once they are gone.
        _check(settings, max(sheet.height - 100, 0), sheet.width)
        rows = {}
        for number, row in enumerate(sheet.to_python(), start=(sheet.start or (0, 0))[0] + 1):
            if row.count("") < len(row):
                rows[number] = row
        if xml:
            merges = _open_document_merges(xml, name)
        else:
            merges = ((top, j, bottom) for (top, j), (bottom, _) in sheet.merged_cell_ranges)
        _fill_merged(rows, merges, (sheet.start or (0, 0))[1])
        merit = sum(len(row) - row.count("") > 1 and _has_number(row) for row in rows.values())
        if merit > best["merit"]:
            best = {"sheet": name, "merit": merit, "ids": list(rows), "rows": list(rows.values())}
            best["formats"] = _shown_formats(content, name, (sheet.start or (0, 0))[1])
        if merit >= _ROWS_OF_A_REAL_TABLE:
            break
    # Shared strings let a small file repeat a long text in every cell.
    texts = (cell for row in best.get("rows", ()) for cell in row if isinstance(cell, str))
    _check(settings, unpacked=sum(map(len, texts)))
    return json.dumps(
        {"sheets": names, "with_features": with_features, **best}, default=str
    ).encode()


def _shown_formats(content: bytes, sheet: str, first_column: int) -> list[tuple[int, str]]:
    """Find the columns whose top numbers are mostly shown as "%", or padded like "000000".

    calamine gives no formats. A workbook that the other readers fail on is read without them.
    """
    seen: defaultdict[int, list[str]] = defaultdict(list)
    with suppress(Exception):
        for column, pattern in _number_formats(content, sheet):
            bare = re.sub(r'"[^"]*"|[\\_].', "", pattern)
            shown = "%" if "%" in bare else bare if re.fullmatch("0{2,30}", bare) else ""
            seen[column - first_column].append(shown)
    return [(j, usual) for j, each in seen.items() if j >= 0 and (usual := mode(each))]


def _number_formats(content: bytes, sheet: str) -> Iterator[tuple[int, str]]:
    """Yield the column and the format of each number in the top rows."""
    if not content.startswith(b"PK"):
        import xlrd  # type: ignore[import-untyped]

        old = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=sys.stderr)
        for row in islice(old.sheet_by_name(sheet).get_rows(), _TOP_ROWS):
            for j, cell in enumerate(row):
                if cell.ctype == xlrd.XL_CELL_NUMBER:
                    yield j, old.format_map[old.xf_list[cell.xf_index].format_key].format_str
    elif xml := _open_document(content):
        for _, j, cell in takewhile(lambda at: at[0] < _TOP_ROWS, _document_cells(xml, sheet)):
            if cell.get(_ODF_TYPE) in ("float", "percentage"):
                text = "".join(cell.itertext()).strip()
                pattern = "0" * len(text) if re.fullmatch("0[0-9]+", text) else text
                for repeat in range(min(int(cell.get(f"{_ODF}number-columns-repeated", 1)), 99)):
                    yield j + repeat, pattern
    else:
        import openpyxl  # type: ignore[import-untyped]

        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        book[sheet].reset_dimensions()
        for cell in chain.from_iterable(book[sheet].iter_rows(max_row=_TOP_ROWS)):
            if type(cell.value) in (int, float):
                yield cell.column - 1, cell.number_format


def _fill_merged(
    rows: dict[int, list[Any]], merges: Iterator[tuple[int, int, int]], first_column: int
) -> None:
    """Repeat a merged cell in each row that it spans. `merges` count from 0, `rows` from 1.

    It is not repeated across columns, where a title would come to look like a header.
    """
    last = max(rows, default=0)
    for top, column, bottom in merges:
        j, source = column - first_column, rows.get(top + 1, ())
        if 0 <= j < len(source):
            for number in range(top + 2, min(bottom + 1, last) + 1):
                if number in rows:
                    rows[number][j] = source[j]


def _open_document_merges(xml: bytes, sheet: str) -> Iterator[tuple[int, int, int]]:
    """Yield the top row, column and bottom row of the merged cells, which calamine does not."""
    if b"number-rows-spanned" in xml:
        for row, column, cell in _document_cells(xml, sheet):
            if (span := int(cell.get(f"{_ODF}number-rows-spanned", 1))) > 1:
                yield row, column, row + span - 1


def _open_document(content: bytes) -> bytes:
    """The XML of an OpenDocument file, or nothing for another kind."""
    with suppress(zipfile.BadZipFile, KeyError):
        return zipfile.ZipFile(io.BytesIO(content)).read("content.xml")
    return b""


def _document_cells(xml: bytes, sheet: str) -> Iterator[tuple[int, int, ElementTree.Element]]:
    """Yield the row, the column and the element of each cell."""
    is_wanted, row = False, 0
    for event, element in ElementTree.iterparse(io.BytesIO(xml), ("start", "end")):
        if (event, element.tag) == ("start", f"{_ODF}table"):
            is_wanted, row = element.get(f"{_ODF}name") == sheet, 0
        elif (event, element.tag) == ("end", f"{_ODF}table-row"):
            column = 0
            for cell in element if is_wanted else ():
                yield row, column, cell
                column += int(cell.get(f"{_ODF}number-columns-repeated", 1))
            row += int(element.get(f"{_ODF}number-rows-repeated", 1))
            element.clear()


def _has_number(row: list[Any]) -> bool:
    return any(
        cell.lstrip("-")[:1].isdigit() if isinstance(cell, str) else isinstance(cell, int | float)
        for cell in row
    )


def read_matlab(content: bytes, settings: Settings) -> bytes:
    """Return as .npz the variables that hold numbers or words, also inside structs.

    The others are listed under `UNREADABLE`, each with its length, or 0 if that is not known.
    """
    import numpy as np
    from scipy.io import loadmat
    from scipy.io.matlab import MatlabFunction, MatlabOpaque

    # SciPy's type stubs leave out file objects.
    file: Any = io.BytesIO(content)
    pending: list[tuple[str, Any]] = list(loadmat(file, simplify_cells=True).items())
    arrays: dict[str, Any] = {}
    unreadable = []
    n_dense_bytes = 0
    for name, value in pending:
        if name.startswith("__"):
            continue
        if isinstance(value, dict):
            pending += [(f"{name}.{field}", item) for field, item in value.items()]
            continue
        if hasattr(value, "toarray"):
            n_dense_bytes += 8 * value.shape[0] * value.shape[1]
            _check(settings, max(value.shape), min(value.shape), n_dense_bytes)
            value = value.tocsc()
            value.check_format()
            value = value.toarray()
        if isinstance(value, MatlabOpaque):
            # A string array, a categorical or a table. SciPy finds its name only inside it.
            is_unnamed = name == "None" and "s0" in (value.dtype.names or ())
            unreadable.append((value["s0"].flat[0].decode("latin1") if is_unnamed else name, 0))
        elif isinstance(value, list):
            unreadable.append((name, len(value)))
        elif isinstance(value, np.ndarray) and not isinstance(value, MatlabFunction):
            if value.dtype == object and all(isinstance(x, str | int | float) for x in value.flat):
                value = value.astype(str)
            if value.dtype.kind in "biufU":
                arrays[name] = value
            elif value.size > 1:
                unreadable.append((name, max(value.shape)))
    arrays[UNREADABLE] = np.array(unreadable, dtype=str).reshape(-1, 2)
    output = io.BytesIO()
    np.savez(output, **arrays)
    return output.getvalue()


def read_parquet(content: bytes, settings: Settings) -> bytes:
    """Return as an Arrow stream each column as numbers, or else as text."""
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow import parquet

    metadata = parquet.read_metadata(pa.BufferReader(content))
    groups = [metadata.row_group(i) for i in range(metadata.num_row_groups)]
    n_rows = max(metadata.num_rows, sum(group.num_rows for group in groups))
    _check(settings, n_rows, metadata.num_columns, sum(group.total_byte_size for group in groups))

    fields = metadata.schema.to_arrow_schema()
    flat = [field.name for field in fields if not pa.types.is_nested(field.type)]
    # As dictionaries, repeated texts can be measured before they are spelled out.
    file = parquet.ParquetFile(pa.BufferReader(content), read_dictionary=flat)
    table = file.read(use_threads=False)
    table.validate(full=True)
    columns, n_text_bytes = [], 0
    for column in table.columns:
        if pa.types.is_dictionary(column.type):
            for chunk in column.chunks:
                lengths = pc.binary_length(chunk.dictionary.cast(pa.large_string()))
                n_text_bytes += pc.sum(lengths.take(chunk.indices)).as_py() or 0
            _check(settings, unpacked=n_text_bytes)
        kinds = pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal
        try:
            is_number = any(is_kind(column.type) for is_kind in kinds)
            columns.append(column if is_number else column.cast(pa.string()))
        except pa.ArrowException:
            texts = (None if cell is None else str(cell) for cell in column.to_pylist())
            columns.append(pa.array(texts, pa.string()))
    result = pa.table(columns, names=table.column_names)
    output = io.BytesIO()
    with pa.ipc.new_stream(output, result.schema) as stream:
        stream.write_table(result)
    return output.getvalue()


def read_statistics(content: bytes, settings: Settings) -> bytes:
    """Return as JSON each column's values, and the same with their labels if it has any."""
    import pyreadstat

    readers = {"Stata": "dta", "SPSS": "sav", "SAS": "sas7bdat", "SAS transport": "xport"}
    read = getattr(pyreadstat, f"read_{readers[settings['kind'].removesuffix(' file')]}")
    read = partial(read, output_format="dict", encoding=settings["encoding"])
    about = read(io.BytesIO(content), metadataonly=True)[1]
    _check(settings, about.number_rows or 0, about.number_columns)
    columns, about = read(io.BytesIO(content))
    labels = about.variable_value_labels
    found = {
        name: (list(values), name in labels and [labels[name].get(x, x) for x in values])
        for name, values in columns.items()
    }
    return json.dumps(found, default=str).encode()


def main() -> None:
    """Run the reader that the settings name."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Refused where a lower limit is already in force.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    settings = json.loads(sys.argv[1])
    readers = {"workbook": read_workbook, "MATLAB file": read_matlab, "Parquet file": read_parquet}
    try:
        read = readers.get(settings["kind"], read_statistics)
        sys.stdout.buffer.write(read(sys.stdin.buffer.read(), settings))
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)


if __name__ == "__main__":
    main()
