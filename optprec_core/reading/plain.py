"""A plain CSV, read with nothing but NumPy, for a browser. What is not plain it refuses."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..dataset import Dataset
from ..labels import fold
from ..limits import MAX_CLASSES
from .errors import check_shape
from .identifiers import is_date, is_identifier
from .names import LABEL_NAMES, OUTCOME_WORDS, name_words
from .phrases import counted, listed, quoted, rows_named
from .roles import NO_ROLES, Roles, with_roles
from .spelling import MISSING, number_name

_ELSEWHERE = "Save it as CSV in UTF-8, or open it in the app, which reads many more kinds of file."
_NUMBER = r"[+-]?(\d+{0}?\d*|{0}\d+)([eE][+-]?\d+)?"
_NUMBERS = {mark: re.compile(_NUMBER.format(f"[{mark}]"), re.ASCII) for mark in ".,"}
# "1,234" and "1.234" may each be a thousand and more.
_MAY_GROUP = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


class PlainColumn(NamedTuple):
    """Each cell as it is written, and as a number or NaN."""

    cells: list[str]
    numbers: Floats

    @property
    def texts(self) -> list[str]:
        return self.cells

    @property
    def first_word(self) -> int | None:
        """The position of the first cell that is neither a number nor a gap."""
        others = np.flatnonzero(np.isnan(self.numbers)).tolist()
        return next((i for i in others if self.cells[i].lower() not in MISSING), None)

    @property
    def classes(self) -> list[str | None]:
        """Each cell as the name of a class, in the spelling that comes first, or None."""
        names: dict[str, str] = {}
        return [
            number_name(number)
            if number == number
            else None
            if cell.lower() in MISSING - {"none", "-"}
            else names.setdefault(fold(cell), cell)
            for cell, number in zip(self.cells, self.numbers.tolist(), strict=True)
        ]


@dataclass(frozen=True, eq=False)
class PlainTable:
    """Columns by name. A row's id is the line on which it starts."""

    columns: dict[str, PlainColumn]
    row_ids: Ints
    has_header: bool

    def __getitem__(self, name: str) -> PlainColumn:
        return self.columns[name]

    @property
    def column_names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    def classes(self, label: str) -> dict[str, int]:
        """How many rows each class has."""
        return dict(sorted(Counter(filter(None, self[label].classes)).items()))

    def labels(self) -> list[str]:
        """The columns that could be the label, the likeliest first."""
        sizes = {name: len(self.classes(name)) for name in reversed(self.columns)}

        def doubt(name: str) -> tuple[bool, bool, int]:
            is_named = name_words(name) in LABEL_NAMES | OUTCOME_WORDS
            return sizes[name] > min(len(self.row_ids) / 2, 20), not is_named, sizes[name]

        return sorted((name for name in sizes if 2 <= sizes[name] <= MAX_CLASSES), key=doubt)

    def numeric(self, label: str) -> list[str]:
        """The other columns that hold numbers and no words."""
        return [
            name
            for name, column in self.columns.items()
            if name != label and column.first_word is None and np.isfinite(column.numbers).any()
        ]

    def features(self, label: str) -> list[str]:
        """Those of them that are neither ids nor dates."""
        names = self.numeric(label)
        return [name for name in names if not (is_identifier(self, name) or is_date(self, name))]

    def select(
        self, label: str, positive: str, features: Sequence[str], roles: Roles = NO_ROLES
    ) -> Dataset:
        """One class against the rest, without the rows that have a gap."""
        if not features:
            cure = "There is no feature to fit on. Choose a column of numbers."
            raise ValueError(" ".join([cure, *self._words_noted(label, roles)]))
        X = np.column_stack([self[name].numbers for name in features])
        classes = self[label].classes
        whole = np.isfinite(X).all(axis=1) & np.array([name is not None for name in classes])
        y = np.array([name == positive for name in classes])
        if y[whole].all() or not y[whole].any():
            raise ValueError(
                "The rows without gaps do not hold both classes. Choose other columns, or fill in "
                "the gaps."
            )
        notes = []
        if not whole.all():
            gone = self.row_ids[~whole]
            notes.append(f"Dropped {counted(len(gone), 'row')} with a gap: {rows_named(gone)}.")
        notes += self._words_noted(label, roles)
        others = [name for name in self.classes(label) if name != positive]
        names = (others[0] if len(others) == 1 else "other", positive)
        data = Dataset(X, y, tuple(features), self.row_ids, tuple(notes), names).subset(whole)
        return with_roles(data, self, whole, roles)

    def _words_noted(self, label: str, roles: Roles) -> list[str]:
        words = {n: each.first_word for n, each in self.columns.items() if n not in (label, *roles)}
        if not (unread := {name: i for name, i in words.items() if i is not None}):
            return []
        name, i = next(iter(unread.items()))
        return [
            f"Left out for holding more than plain numbers: {listed(list(unread))}. Row "
            f"{self.row_ids[i]} has {quoted(self[name].cells[i])} in {quoted(name)}."
        ]


def read_plain(content: bytes, header: bool | None = None) -> PlainTable:
    """Read text with commas, semicolons or tabs between its cells, or raise a ValueError.

    By default the first row holds names if it has a word where the next has a number.
    """
    text = _decoded(content)
    if not text.strip():
        raise ValueError("It is empty. Give it a line for each object.")
    if text.lstrip()[0] in "[{<":
        raise ValueError(f"This looks like JSON or a web page. {_ELSEWHERE}")
    delimiter = _delimiter(text)
    ids, rows = _rows(text, delimiter)
    mark = _decimal_mark(rows, delimiter)
    if header is None:
        first, second = (np.isfinite(_column(row, mark).numbers) for row in rows[:2])
        words = np.array([cell.lower() not in MISSING for cell in rows[0]]) & ~first
        header = bool((words & second).any() or not first.any())
    names = _names(rows[0] if header else [""] * len(rows[0]))
    columns = (_column(list(cells), mark) for cells in zip(*rows[header:], strict=True))
    return PlainTable(dict(zip(names, columns, strict=True)), np.array(ids[header:]), header)


def _decoded(content: bytes) -> str:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := content.decode("utf-16" if wide else "utf-8-sig")):
            return text
    raise ValueError(f"This is not plain text in UTF-8. {_ELSEWHERE}")


def _delimiter(text: str) -> str:
    """Commas come last, since they may be decimal marks beside either of the others."""
    lines = re.sub(r'"[^"]*"', "", text[:200_000]).splitlines()
    first = next((line for line in lines if line.strip()), "")
    for delimiter in "\t;,":
        if delimiter in first:
            return delimiter
    raise ValueError(f"The first line has no comma, semicolon or tab between cells. {_ELSEWHERE}")


def _rows(text: str, delimiter: str) -> tuple[list[int], list[list[str]]]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    ids: list[int] = []
    rows: list[list[str]] = []
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                if rows and len(cells) != len(rows[0]):
                    raise ValueError(
                        f"Line {line} has {counted(len(cells), 'cell')}, and line {ids[0]} has "
                        f"{len(rows[0])}. Give every line as many, or open the file in the app."
                    )
                ids.append(line)
                rows.append(cells)
                check_shape(len(rows) - 1, len(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} cannot be read ({error}). Check its quotes.") from error
    if len(rows) < 2:
        raise ValueError("There are fewer than two rows. Give each object a line of its own.")
    return ids, rows


def _decimal_mark(rows: list[list[str]], delimiter: str) -> str:
    """The mark that some number leaves no doubt about. Numbers with the other count as words."""
    if delimiter == ",":
        return "."
    certain = (cell for row in rows for cell in row if not _MAY_GROUP.fullmatch(cell))
    return "," if any("," in cell and _NUMBERS[","].fullmatch(cell) for cell in certain) else "."


def _column(cells: list[str], mark: str) -> PlainColumn:
    is_number = _NUMBERS[mark].fullmatch
    numbers = np.array([float(c.replace(",", ".")) if is_number(c) else np.nan for c in cells])
    return PlainColumn(cells, np.where(np.isfinite(numbers), numbers, np.nan))


def _names(given: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, name in enumerate(given):
        name = name or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)
