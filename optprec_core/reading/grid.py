"""Make a table from the rows of cells in a text file or a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .. import limits
from ..arrays import Bools, Floats, Ints
from .column import Column
from .errors import check_shape, too_many
from .layout import Profile, Row, count_footer, find_header
from .numerals import matches, parse_numbers, trim
from .orange import orange_header
from .phrases import counted, rows_named
from .splitting import SPACES
from .table import Table, distinct_names

# The header is sought in the top rows, and in fewer of them if they are wide.
_TOP_ROWS, _TOP_ROWS_IF_WIDE, _WIDE = 300, 40, 50
_BOTTOM_ROWS = 30
# Past this share of rows with the wrong length, the fault lies in the reading and not in the rows.
_MOST_MISFITS = 0.1


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of cells, not all of one length.

    Attributes
    ----------
    rows : pyarrow array of lists of str
    row_ids : ndarray of shape (n_rows,)
    stored : ndarray of shape (n_cells,) or None
        For a sheet, the cells that it stores as numbers, row after row, and NaN for the others.
    delimiter : str or None
    fallback_names : tuple of str
        Column names to use if no row is a header and their number is right.
    """

    rows: pa.Array
    row_ids: Ints
    stored: Floats | None = None
    delimiter: str | None = None
    fallback_names: tuple[str, ...] = ()

    @cached_property
    def cells(self) -> pa.Array:
        """All cells, trimmed, row after row."""
        return trim(self.rows.flatten())

    @cached_property
    def offsets(self) -> Ints:
        """Where each row starts in `cells`, and where the last one ends."""
        return self.rows.offsets.to_numpy().astype(np.int64)

    @cached_property
    def lengths(self) -> Ints:
        """The number of cells in each row."""
        return np.diff(self.offsets)

    @cached_property
    def _filled_before(self) -> Ints:
        filled = self.cells.is_valid().to_numpy(zero_copy_only=False)
        return np.cumsum(np.append(False, filled), dtype=np.int32)

    def filled_from(self, j: int) -> Bools:
        """Which rows hold anything in column `j` or beyond."""
        ends = self.offsets[1:]
        begins = np.minimum(self.offsets[:-1] + j, ends)
        return self._filled_before[ends] > self._filled_before[begins]

    def count(self, text: str, first_row: int) -> int:
        """How many cells hold this text, from a row on."""
        return int(pc.sum(pc.equal(self.cells[self.offsets[first_row] :], text)).as_py())

    def texts(self, indices: Ints) -> list[Row]:
        """A few rows as lists, cut just past the limit on columns."""
        most = limits.MAX_COLUMNS + 2
        spans = (self.cells[self.offsets[i] : self.offsets[i + 1]][:most] for i in indices)
        return [[cell or "" for cell in span.to_pylist()] for span in spans]

    def column(self, j: int, indices: Ints) -> tuple[pa.Array, Floats | None]:
        """The cells of one column in some rows, as text and as stored numbers."""
        absent = self.lengths[indices] <= j
        places = np.where(absent, 0, self.offsets[indices] + j)
        stored = None if self.stored is None else np.where(absent, np.nan, self.stored[places])
        return self.cells.take(pa.array(places, mask=absent)), stored


def tabulate(grid: Grid, *, decimal: str | None, header: bool | None) -> Table:
    """Find the header and the rows of data in a grid, and read its columns."""
    filled = np.flatnonzero(grid.filled_from(0))
    if not len(filled):
        raise ValueError("The file has no rows of data. Give it one row for each object.")
    usual_length = np.median(grid.lengths[filled])
    if usual_length > limits.MAX_COLUMNS + 1:
        raise too_many("columns", limits.MAX_COLUMNS)
    top = grid.texts(filled[: _TOP_ROWS if usual_length <= _WIDE else _TOP_ROWS_IF_WIDE])
    is_third_row_blank = len(filled) > 2 and np.ptp(grid.row_ids[filled[1:3]]) > 1
    orange = None if header is False else orange_header(top, bool(is_third_row_blank))
    if orange:
        top = [orange.names, *top[orange.n_rows :]]
        filled = np.delete(filled, range(1, orange.n_rows))
    spread = filled[len(top) :: max(len(filled) // _BOTTOM_ROWS, 1)]
    profile = Profile.of(top + grid.texts(spread))
    found, start = (0, 1) if orange else find_header(top, profile, header)
    bottom = grid.texts(filled[start:][-_BOTTOM_ROWS:])
    end = len(filled) - count_footer(bottom, profile, lambda cell: grid.count(cell, filled[start]))
    body = filled[start:end]

    notes = []
    if len(above := [filled[i] for i in range(start) if i != found]):
        notes.append(f"Skipped the text above the data: {rows_named(grid.row_ids[above])}.")
    if end < len(filled):
        notes.append(
            f"Skipped totals or text at the end: {rows_named(grid.row_ids[filled[end:]])}."
        )
    if found is not None:
        names = _fit_header(grid, top[found], body, profile.width)
        body = _without_repeated_header(grid, top[found], body, notes)
        if profile.numbers(top[found]) and header is None:
            notes.append(f"Row {grid.row_ids[filled[found]]} was taken for the header.")
    elif len(grid.fallback_names) == profile.width and header is not False:
        names = list(grid.fallback_names)
        notes.append("The column names come from the comment above the data.")
    else:
        names = [""] * profile.width
        if header is None:
            notes.append("No header was found, so the columns are numbered from 0.")
    body = _without_misfits(grid, body, len(names), notes)
    check_shape(len(body), len(names) - (names[-1] == ""))

    texts = [grid.column(j, body) for j in range(len(names))]
    used = [j for j, (cells, _) in enumerate(texts) if names[j] or cells.null_count < len(cells)]
    check_shape(len(body), len(used))
    # A sheet knows each cell's column, whereas a line does not show which cell it lacks.
    if grid.delimiter and (short := grid.lengths[body] <= max(used, default=0)).any():
        notes.append(
            f"Too few cells in {rows_named(grid.row_ids[body[short]])}. The last ones count as "
            "missing: if it is another that is missing, put its delimiter back."
        )
    if len(used) < len(names):
        notes.append(f"Skipped {counted(len(names) - len(used), 'empty column')}.")
    columns, number_notes = read_columns(
        [texts[j] for j in used], decimal, semicolons=grid.delimiter == ";"
    )
    column_names = distinct_names([names[j] for j in used])
    table = Table(column_names, columns, grid.row_ids[body], (*notes, *number_notes))
    if not orange:
        return table
    named = dict(zip(used, column_names, strict=True))
    return replace(
        table,
        declared_label=None if orange.label is None else named.get(orange.label),
        declared_unused=tuple(named[j] for j in orange.unused if j in named),
    )


def read_columns(
    texts: Sequence[tuple[pa.Array, Floats | None]], decimal: str | None, semicolons: bool = False
) -> tuple[tuple[Column, ...], list[str]]:
    """Make columns of trimmed text. Numbers that the file stores as such are not parsed again."""
    unread = [
        cells if stored is None else pc.if_else(np.isnan(stored), cells, None)
        for cells, stored in texts
    ]
    parsed, notes = parse_numbers(unread, decimal, semicolons=semicolons)
    columns = []
    for (cells, stored), numbers in zip(texts, parsed, strict=True):
        if stored is not None:
            numbers = np.where(np.isfinite(stored), stored, numbers)
        columns.append(Column.from_cells(numbers, cells))
    return tuple(columns), notes


def _fit_header(grid: Grid, names: Row, body: Ints, width: int) -> Row:
    """Give each column of the data its name."""
    if len(names) >= width:
        if len(names) > width and grid.delimiter == SPACES:
            raise ValueError(
                f"The header has {len(names)} words but the rows have {width} cells. "
                "Put quotes around names that hold spaces, or remove the header."
            )
        return names
    if len(names) == width - 1 and grid.filled_from(width - 1)[body].mean() > 0.5:
        # R writes no name above its row names.
        first, _ = grid.column(0, body)
        is_distinct = pc.count_distinct(first).as_py() == len(body)
        if is_distinct and not matches(first, r"^-?[0-9]*[.,][0-9]+$").any():
            return ["", *names]
    if grid.filled_from(len(names))[body].mean() > 0.5 and grid.delimiter == ",":
        raise ValueError(
            f"The header has {len(names)} names but row {grid.row_ids[body[0]]} has "
            f"{grid.lengths[body[0]]} cells. Name every column and put quotes around cells that "
            "hold a comma, or pass header=False."
        )
    return names + [""] * (width - len(names))


def _without_repeated_header(grid: Grid, names: Row, body: Ints, notes: list[str]) -> Ints:
    """Files that were joined end to end keep their headers."""
    repeats = body
    for j, name in enumerate(names):
        same = pc.equal(pc.fill_null(grid.column(j, repeats)[0], ""), name)
        repeats = repeats[same.to_numpy(zero_copy_only=False)]
        if not len(repeats):
            return body
    if all(name.isdecimal() for name in names):
        return body
    notes.append(f"Skipped the repeated header: {rows_named(grid.row_ids[repeats])}.")
    return np.setdiff1d(body, repeats)


def _without_misfits(grid: Grid, body: Ints, width: int, notes: list[str]) -> Ints:
    """Drop the rows in which it cannot be told which cell belongs to which column."""
    misfit = grid.filled_from(width)[body]
    if grid.delimiter == SPACES:
        misfit |= grid.lengths[body] < width
    if not misfit.any():
        return body
    if misfit.sum() > max(1, _MOST_MISFITS * len(body)):
        first = body[misfit][0]
        raise ValueError(
            f"Row {grid.row_ids[first]} has {counted(grid.lengths[first], 'cell')} where {width} "
            "are expected, and so do others. Put quotes around cells that hold the delimiter, "
            "or name the delimiter."
        )
    compared = "other" if grid.delimiter == SPACES else "more"
    notes.append(
        f"Dropped {counted(misfit.sum(), 'row')} with {compared} than {width} cells: "
        f"{rows_named(grid.row_ids[body[misfit]])}."
    )
    return body[~misfit]
