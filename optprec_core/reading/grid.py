"""Make a table from the rows of cells in a text file or a sheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, islice
from operator import iadd
from typing import Self

import numpy as np

from .. import limits
from ..arrays import Bools, Ints
from ..data.labels import PADDING, QUOTES
from .cells import Cells, table_of
from .errors import check_shape, too_many
from .layout import Profile, count_footer, find_header, row_naming
from .names import is_nameless
from .orange import orange_header
from .phrases import counted, rows_named
from .spelling import Row, Texts, trim
from .splitting import BATCH_ROWS, SPACES
from .table import Options, Table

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
    cells : Cells
        All of them, row after row, and then one that is empty.
    offsets : ndarray of shape (n_rows + 1,)
        Where each row starts, and where the last one ends.
    row_ids : ndarray of shape (n_rows,)
    delimiter : str or None
    """

    cells: Cells
    offsets: Ints
    row_ids: Ints
    delimiter: str | None = None

    @classmethod
    def of_text(cls, rows: Iterable[Row], row_ids: Ints, delimiter: str) -> Self:
        """Take the rows of a text file."""
        parts, lengths, n_cells, rows = [], [0], 0, iter(rows)
        while batch := list(islice(rows, BATCH_ROWS)):
            parts.append(np.array(reduce(iadd, batch, list[str]()), "T"))
            lengths += map(len, batch)
            if (n_cells := n_cells + len(parts[-1])) > 2 * limits.MAX_CELLS:
                raise too_many("cells", limits.MAX_CELLS)
        cells = Cells(np.concatenate([*parts, np.array([""], "T")]))
        return cls(cells, np.fromiter(lengths, int).cumsum(), row_ids, delimiter)

    @classmethod
    def of_values(cls, rows: Sequence[Sequence[object]], row_ids: Ints) -> Self:
        """Take rows of Python's values, from a sheet or from JSON."""
        cells = Cells.of([*chain.from_iterable(rows), None])
        return cls(cells, np.cumsum([0, *map(len, rows)]), row_ids)

    @property
    def lengths(self) -> Ints:
        """The number of cells in each row."""
        return np.diff(self.offsets)

    @cached_property
    def reach(self) -> Ints:
        """The number of cells in each row up to the last that holds anything."""
        reach, texts = self.lengths, self.cells.texts
        last = np.strings.strip(_taken(texts, self.offsets[1:] - 1), PADDING + QUOTES)
        for i in np.flatnonzero(last == "").tolist():
            row = texts[self.offsets[i] : self.offsets[i + 1]].tolist()
            while row and not trim(row[-1]):
                row.pop()
            reach[i] = len(row)
        return reach

    def row(self, i: int) -> Row:
        """One row, trimmed, and cut just past the limit on columns."""
        cells = self.cells.texts[self.offsets[i] : self.offsets[i + 1]]
        return list(map(trim, cells[: limits.MAX_COLUMNS + 2].tolist()))

    def column(self, j: int, rows: Ints) -> Cells:
        """The cells of one column in some rows."""
        places = self.offsets[rows] + j
        places[places >= self.offsets[rows + 1]] = -1
        texts, stored = self.cells
        return Cells(_taken(texts, places), None if stored is None else stored[places])


def _taken(texts: Texts, places: Ints) -> Texts:
    """Strings are copied ten times as fast from a slice as from a list of places."""
    steps = np.diff(places)
    is_even = len(steps) and places.min() >= 0 and steps[0] > 0 and not np.ptp(steps)
    return texts[places[0] : places[-1] + 1 : steps[0]].copy() if is_even else texts[places]


def tabulate(grid: Grid, options: Options, names_in_comment: Sequence[str] = ()) -> Table:
    """Find the header and the rows of data in a grid, and read its columns."""
    filled, header, like = np.flatnonzero(grid.reach), options.header, options.like
    if not len(filled):
        raise ValueError("The file has no rows of data. Give it one row for each object.")
    usual_length = np.median(grid.lengths[filled])
    if usual_length > limits.MAX_COLUMNS + 1:
        raise too_many("columns", limits.MAX_COLUMNS)
    top = list(map(grid.row, filled[: _TOP_ROWS if usual_length <= _WIDE else _TOP_ROWS_IF_WIDE]))
    is_third_row_blank = len(filled) > 2 and np.ptp(grid.row_ids[filled[1:3]]) > 1
    orange = None if header is False else orange_header(top, bool(is_third_row_blank))
    if orange:
        top = [orange.names, *top[orange.n_rows :]]
        filled = np.delete(filled, range(1, orange.n_rows))
    spread = filled[len(top) :: max(len(filled) // _BOTTOM_ROWS, 1)]
    profile = Profile.of([*top, *map(grid.row, spread)])
    known = [name for name in like.feature_names if not is_nameless(name)] if like else []
    found: int | None
    if orange:
        found, start = 0, 1
    elif header is not False and (found := row_naming(known, top)) is not None:
        start, profile = found + 1, replace(profile, width=_width(grid, filled, found))
    elif like and not header and (not known or row_naming(known, [list(names_in_comment)]) == 0):
        found, start = None, 0
    else:
        found, start = find_header(top, profile, header)

    notes = []
    if len(above := [filled[i] for i in range(start) if i != found]):
        notes.append(f"Skipped the text above the data: {rows_named(grid.row_ids[above])}.")
    if like:
        # Every row goes into a ranked file, also one without values.
        body = np.arange(filled[start - 1] + 1 if start else 0, len(grid.reach))
        body = filled[start:] if orange else body
    else:
        body = _without_footer(grid, filled[start:], profile, notes)
    if found is not None:
        names = _fit_header(grid, top[found], body, profile.width)
        body = _without_repeated_header(grid, top[found], body, notes)
        if profile.numbers(top[found]) and header is None:
            notes.append(f"Row {grid.row_ids[filled[found]]} was taken for the header.")
    elif len(names_in_comment) == profile.width and header is not False:
        names = list(names_in_comment)
        notes.append("The column names come from the comment above the data.")
    else:
        names = [""] * profile.width
        if header is None:
            notes.append("No header was found, so the columns are numbered from 0.")

    table, used = _read_body(grid, names, body, options, notes)
    if not orange:
        return table
    named = dict(zip(used, table.column_names, strict=True))
    return replace(
        table,
        declared_label=None if orange.label is None else named.get(orange.label),
        declared_unused=tuple(named[j] for j in orange.unused if j in named),
    )


def _width(grid: Grid, filled: Ints, header: int) -> int:
    """A known header gives the width, unless every row has one cell more, as R writes them."""
    n_names, lengths = int(grid.lengths[filled[header]]), grid.reach[filled[header + 1 :]]
    is_r = grid.delimiter != "," and len(lengths) > 1 and (lengths > n_names).all()
    return n_names + int(is_r)


def _read_body(
    grid: Grid, names: Row, body: Ints, options: Options, notes: list[str]
) -> tuple[Table, list[int]]:
    """Return the table, and the positions in the grid of its columns."""
    width, like = len(names), options.like
    misfit = _misfits(grid, body, width, 0.5 if like else _MOST_MISFITS)
    if misfit.any() and not like:
        compared = "other" if grid.delimiter == SPACES else "more"
        notes.append(
            f"Dropped {counted(misfit.sum(), 'row')} with {compared} than {width} cells: "
            f"{rows_named(grid.row_ids[body[misfit]])}."
        )
        body, misfit = body[~misfit], misfit[~misfit]
    check_shape(len(body), width - (names[-1] == ""))
    parts = [grid.column(j, body) for j in range(width)]
    for place, i in zip(np.flatnonzero(misfit), body[misfit], strict=True):
        rest = grid.cells.texts[grid.offsets[i] + width - 1 : grid.offsets[i + 1]]
        parts[-1].texts[place] = (grid.delimiter or " ").join(rest.tolist())
    used = [j for j, part in enumerate(parts) if names[j] or any(map(trim, part.texts))]
    # Without names, a feature that is empty in every row must still keep its position.
    if like and not any(names) and f"column {len(used)}" in like.feature_names:
        used = list(range(width))
    check_shape(len(body), len(used))
    # A sheet knows each cell's column, whereas a line does not show which cell it lacks.
    if grid.delimiter and (short := ~misfit & (grid.lengths[body] <= max(used, default=0))).any():
        notes.append(
            f"Too few cells in {rows_named(grid.row_ids[body[short]])}. The last ones count as "
            "missing: if it is another that is missing, put its delimiter back."
        )
    if len(used) < width:
        notes.append(f"Skipped {counted(width - len(used), 'empty column')}.")
    names, parts = [names[j] for j in used], [parts[j] for j in used]
    table = table_of(names, parts, grid.row_ids[body], options, grid.delimiter)
    return replace(table, misfits=misfit).noting(*notes), used


def _without_footer(grid: Grid, rows: Ints, profile: Profile, notes: list[str]) -> Ints:
    def occurrences(cell: str) -> int:
        return int((np.strings.strip(grid.cells.texts[grid.offsets[rows[0]] :]) == cell).sum())

    end = len(rows) - count_footer(list(map(grid.row, rows[-_BOTTOM_ROWS:])), profile, occurrences)
    if end < len(rows):
        notes.append(f"Skipped totals or text at the end: {rows_named(grid.row_ids[rows[end:]])}.")
    return rows[:end]


def _fit_header(grid: Grid, names: Row, body: Ints, width: int) -> Row:
    """Give each column of the data its name."""
    if len(names) >= width or not len(body):
        if len(names) > width and grid.delimiter == SPACES:
            raise ValueError(
                f"The header has {len(names)} words but the rows have {width} cells. "
                "Put quotes around names that hold spaces, or remove the header."
            )
        return names
    is_longer = (grid.reach[body] > len(names)).mean() > 0.5
    if len(names) == width - 1 and is_longer:
        # R writes no name above its row names.
        first = grid.column(0, body).texts.tolist()
        has_fraction = re.search(r"(?m)^ *-?[0-9]*[.,][0-9]+$", "\n".join(first))
        if len(set(first)) == len(body) and not has_fraction:
            return ["", *names]
    if is_longer and grid.delimiter == ",":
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
        repeats = repeats[np.strings.strip(grid.column(j, repeats).texts) == name]
    if not len(repeats) or all(name.isdecimal() for name in names):
        return body
    notes.append(f"Skipped the repeated header: {rows_named(grid.row_ids[repeats])}.")
    return np.setdiff1d(body, repeats)


def _misfits(grid: Grid, body: Ints, width: int, most: float) -> Bools:
    """Mark the rows in which it cannot be told which cell belongs to which column."""
    misfit = grid.reach[body] > width
    if grid.delimiter == SPACES:
        misfit |= grid.lengths[body] < width
    if misfit.sum() > max(1, most * len(body)):
        first = body[misfit][0]
        raise ValueError(
            f"Row {grid.row_ids[first]} has {counted(grid.lengths[first], 'cell')} where {width} "
            "are expected, and so do others. Put quotes around cells that hold the delimiter, "
            "or name the delimiter."
        )
    return misfit
