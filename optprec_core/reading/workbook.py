"""Read a sheet of an Excel or OpenDocument workbook."""

import json
from dataclasses import replace
from numbers import Integral

import numpy as np

from .errors import AmbiguousFileError
from .grid import tabulate
from .isolation import run_reader
from .phrases import listed, quoted
from .table import Table
from .values import grid_of


def read_workbook(
    content: bytes, *, sheet: str | int | None, decimal: str | None, header: bool | None
) -> Table:
    """Read the sheet asked for, or else the first that holds a table."""
    wanted = int(sheet) if isinstance(sheet, Integral) else sheet
    book = json.loads(run_reader("workbook", content, sheet=wanted))
    sheets, name = tuple(book["sheets"]), book["sheet"]
    if not sheets:
        raise ValueError("The workbook has no sheet of cells. Save it with the table in a sheet.")
    if name is None:
        raise ValueError(f"There is no sheet {quoted(sheet)}. Name one of {listed(sheets, 12)}.")
    others = [other for other in sheets if other != name]
    try:
        table = tabulate(
            grid_of(book["rows"], np.array(book["ids"])), decimal=decimal, header=header
        )
    except ValueError as error:
        if not others or isinstance(error, AmbiguousFileError):
            raise
        raise ValueError(
            f"Sheet {quoted(name)}: {error} Or choose another sheet: {listed(others)}."
        ) from None
    notes = table.notes
    if sheet is None and others:
        notes = (f"Read sheet {quoted(name)}; the workbook also has {listed(others)}.", *notes)
    return replace(table, notes=notes, sheets=sheets, sheet=name)
