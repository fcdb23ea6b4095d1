"""Read a sheet of an Excel or OpenDocument workbook."""

import json
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from .errors import AmbiguousFileError
from .grid import Grid, tabulate
from .isolation import run_reader
from .phrases import listed, quoted
from .spelling import number_name
from .table import Options, Table


def read_workbook(content: bytes, options: Options) -> Table:
    """Read the sheet asked for, or else the first that holds a table."""
    sheet = int(options.sheet) if isinstance(options.sheet, Integral) else options.sheet
    features = options.like.feature_names if options.like else ()
    book = json.loads(run_reader("workbook", content, sheet=sheet, features=features))
    if len(fitting := book["with_features"]) > 1:
        question = "Several sheets have the training file's columns. Which one is to be ranked?"
        raise AmbiguousFileError(question, "sheet", {f"sheet {quoted(s)}": s for s in fitting})
    sheets, name = tuple(book["sheets"]), book["sheet"]
    if not sheets:
        raise ValueError("The workbook has no sheet of cells. Save it with the table in a sheet.")
    if name is None:
        raise ValueError(f"There is no sheet {quoted(sheet)}. Name one of {listed(sheets, 12)}.")
    others = [other for other in sheets if other != name]
    try:
        table = tabulate(_grid(book), options)
    except ValueError as error:
        if not others or isinstance(error, AmbiguousFileError):
            raise
        raise ValueError(
            f"Sheet {quoted(name)}: {error} Or choose another sheet: {listed(others)}."
        ) from None
    if sheet is None and others:
        table = table.noting(f"Read sheet {quoted(name)}; the workbook also has {listed(others)}.")
    return replace(table, sheets=sheets, sheet=name)


def _grid(book: dict[str, Any]) -> Grid:
    """Take the cells as they are shown, where that is more than a style: 25%, and 000007."""
    grid = Grid.of_values(book["rows"], np.array(book["ids"]))
    texts, stored = grid.cells.texts, np.asarray(grid.cells.stored)
    for j, pattern in book["formats"]:
        places = grid.offsets[:-1][grid.lengths > j] + j
        places = places[np.isfinite(stored[places])]
        if pattern == "%":
            stored[places] = [float(f"{100 * value:.15g}") for value in stored[places].tolist()]
            texts[places] = [f"{number_name(value)}%" for value in stored[places].tolist()]
        else:
            texts[places] = [text.zfill(len(pattern)) for text in texts[places].tolist()]
    return grid
