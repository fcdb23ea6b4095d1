"""Read text whose cells are separated by commas, semicolons, tabs or spaces."""

import re
from collections import Counter
from itertools import compress

import numpy as np

from ..arrays import Bools
from .grid import Grid, tabulate
from .numerals import is_number
from .phrases import counted, rows_named
from .spelling import MISSING, Row, trim
from .splitting import (
    DELIMITERS,
    SPACES,
    each_row,
    guess_delimiter,
    guess_quote,
    join_records,
    sample_lines,
    split_cells,
    split_lines,
)
from .table import Options, Table

_MARK = re.compile(r'\s*"?(?:#|%|//)')
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACES, "whitespace": SPACES, r"\s+": SPACES}


def read_delimited(text: str, options: Options) -> Table:
    """Read delimited text."""
    lines, numbers = split_lines(text)
    delimiter, notes = _checked(options.delimiter) if options.delimiter else "", []
    # Excel's way of declaring the delimiter.
    if lines and (declared := re.fullmatch(r'(?i)"?sep=([^"\'])"?\W*', lines[0])):
        delimiter, lines, numbers = delimiter or declared[1], lines[1:], numbers[1:]
    if not lines:
        raise ValueError("The file is empty. Give it one row for each object.")

    n_lines = len(lines)
    # First of all, since the lines of a long cell are neither comments nor samples of the rows.
    if '"' in text:
        lines, numbers = join_records(lines, numbers, delimiter or "\t;|,")
    is_marked, plain = np.zeros(len(lines), bool), lines
    if any(sign in text for sign in "#%/"):
        is_marked = np.fromiter(map(bool, map(_MARK.match, lines)), bool, len(lines))
        plain = list(compress(lines, (~is_marked).tolist()))
    sample = sample_lines(plain if len(plain) > 1 else lines)
    quote = guess_quote(plain[:1] + sample)
    if options.like and trim(lines[0]) in options.like.feature_names:
        # One column, in which a comma can only be part of a number.
        delimiter = delimiter or "\t"
    if not delimiter and (delimiter := guess_delimiter(plain[:1] + sample, quote)) != ",":
        notes.append(f"Columns are separated by {DELIMITERS[delimiter]}.")

    is_comment = _comments(lines, is_marked, sample, delimiter, quote, options)
    if is_comment.all():
        raise ValueError("The file holds only comments. Give it one row for each object.")
    names = _names_in_comment(lines[: is_comment.argmin()], delimiter, quote)
    if len(comments := numbers[is_comment]):
        notes.append(f"Skipped {counted(len(comments), 'comment')}: {rows_named(comments)}.")
        lines, numbers = list(compress(lines, (~is_comment).tolist())), numbers[~is_comment]
    if "#" in text and options.like is None:
        lines = _without_remarks(lines, delimiter)
    if quote in text and (quote != '"' or delimiter.isspace()):
        lines, numbers = join_records(lines, numbers, delimiter, quote)
    if len(lines) < n_lines and "\n" in "".join(lines):
        long = numbers[["\n" in line for line in lines]]
        notes.append(f"A quoted cell runs over several lines in {rows_named(long)}.")

    grid = Grid.of_text(each_row(lines, delimiter, quote), numbers, delimiter)
    return tabulate(grid, options, names).noting(*notes)


def _checked(delimiter: str) -> str:
    delimiter = _DELIMITER_NAMES.get(delimiter, delimiter)
    if delimiter not in DELIMITERS and (len(delimiter) != 1 or delimiter in "\"'\r\n"):
        raise ValueError(
            f"{delimiter!r} cannot be a delimiter. Give one character, such as ',' or ';'."
        )
    return delimiter


def _without_remarks(lines: list[str], delimiter: str) -> list[str]:
    """Cut "  # remark" from the last cell, where it would make a class of its own."""
    if sum(" # " in line for line in lines) > len(lines) / 2:
        return lines

    def cut(line: str) -> str:
        row, _, remark = line.rpartition(" # ")
        is_last = '"' not in remark and (delimiter.startswith(SPACES) or delimiter not in remark)
        return row.rstrip(" ") if is_last and re.search("[0-9]", row) else line

    return [cut(line) if " # " in line else line for line in lines]


def _comments(
    lines: list[str], marked: Bools, sample: list[str], delimiter: str, quote: str, options: Options
) -> Bools:
    """Tell comments from rows whose first cell is like "#1004" or "#N/A", by their cells."""
    width = Counter(map(len, split_cells(sample, delimiter, quote))).most_common(1)[0][0]

    def cells(i: int) -> Row:
        return list(map(trim, split_cells([lines[i]], delimiter, quote)[0]))

    first_plain, is_comment = int(marked.argmin()), marked.copy()
    has_header = not any(map(is_number, cells(first_plain)))
    for i in np.flatnonzero(marked).tolist():
        first, *rest = cells(i)
        has_values = any(map(is_number, rest)) or MISSING.issuperset(map(str.lower, rest))
        # "# 12" and "#1.5" are rows that someone has switched off.
        is_off = re.match(r"(#+|%+|//)( |$|-?[0-9]*[.,][0-9]+$)", first)
        if i < first_plain:
            is_comment[i] = has_header or is_off or not has_values or 1 + len(rest) != width
        elif options.like is None:
            is_comment[i] = is_off or 1 + len(rest) != width
        else:
            # A file to rank loses no row, so a line is a comment only if it can be nothing else.
            is_comment[i] = is_off and (1 + len(rest) < width or not has_values)
    return is_comment


def _names_in_comment(comments: list[str], delimiter: str, quote: str) -> Row:
    """The cells of the comment right above the data, which is where NumPy writes a header."""
    if not comments or (line := comments[-1].strip()).endswith("."):
        return []
    # In "#,x,y" and "%fat,x,y" the mark is part of the first name.
    line = re.sub(r"^(?:#+(?=[\w\"])|(?:#+|%+|//) +)", "", line)
    names = list(map(trim, split_cells([line], delimiter, quote)[0]))
    return [] if any(is_number(name) or name.endswith(":") for name in names) else names
