"""Read text whose cells are separated by commas, semicolons, tabs or spaces."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints
from .grid import Grid, tabulate
from .numerals import PADDING, QUOTES, is_number, matches
from .phrases import counted, rows_named
from .splitting import (
    DELIMITERS,
    SPACES,
    guess_delimiter,
    guess_quote,
    join_records,
    sample_lines,
    split_cells,
    split_lines,
)
from .table import Table

_COMMENT = r'^\s*"?(?:#|%|//)'
_SPREADSHEET_ERROR = r'^\s*"?#(?:N/A|NV|DIV/0!|VALUE!|NUM!|REF!|NAME\?|NULL!)'
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACES, "whitespace": SPACES, r"\s+": SPACES}


def read_delimited(
    text: str, *, delimiter: str | None, decimal: str | None, header: bool | None
) -> Table:
    """Read delimited text. An argument that is None is guessed."""
    lines, line_numbers = split_lines(text)
    notes = []
    # Excel's way of declaring the delimiter.
    if len(lines) and (declared := re.fullmatch(r'(?i)"?sep=([^"\'])"?\W*', lines[0].as_py())):
        delimiter = delimiter or declared[1]
        lines, line_numbers = lines[1:], line_numbers[1:]
    if not len(lines):
        raise ValueError("The file is empty. Give it one row for each object.")

    # First of all, since the lines of a long cell are neither comments nor samples of the rows.
    lines, starts = join_records(lines, _checked(delimiter) if delimiter else "\t;|,")
    line_numbers = line_numbers[starts]
    is_comment = matches(lines, _COMMENT) & ~matches(lines, _SPREADSHEET_ERROR)
    plain = lines.filter(~is_comment)
    sample = sample_lines(plain if len(plain) > 1 else lines)
    quote = guess_quote(pa.concat_arrays([plain[:1], sample]))
    if delimiter is None:
        delimiter = guess_delimiter(sample, quote)
        if delimiter != ",":
            notes.append(f"Columns are separated by {DELIMITERS[delimiter]}.")
    else:
        delimiter = _checked(delimiter)

    is_comment &= ~_data_with_a_mark(lines, is_comment, delimiter, quote)
    comment_names = _names_in_comment(lines, is_comment, delimiter, quote)
    if is_comment.all():
        raise ValueError("The file holds only comments. Give it one row for each object.")
    if is_comment.any():
        comments = line_numbers[is_comment]
        notes.append(f"Skipped {counted(len(comments), 'comment')}: {rows_named(comments)}.")
    lines, line_numbers = lines.filter(~is_comment), line_numbers[~is_comment]

    rows, starts = split_cells(_without_remarks(lines, delimiter), delimiter, quote)
    is_long = matches(lines, "\n")[starts] | (np.diff(starts, append=len(lines)) > 1)
    if is_long.any():
        long = line_numbers[starts[is_long]]
        notes.append(f"A quoted cell runs over several lines in {rows_named(long)}.")
    elif delimiter == SPACES:
        rows = _realigned(lines, rows)
    grid = Grid(rows, line_numbers[starts], delimiter=delimiter, fallback_names=comment_names)
    table = tabulate(grid, decimal=decimal, header=header)
    return replace(table, notes=(*notes, *table.notes))


def _checked(delimiter: str) -> str:
    delimiter = _DELIMITER_NAMES.get(delimiter, delimiter)
    if delimiter not in DELIMITERS and (len(delimiter) != 1 or delimiter in "\"'\r\n"):
        raise ValueError(
            f"{delimiter!r} cannot be a delimiter. Give one character, such as ',' or ';'."
        )
    return delimiter


def _without_remarks(lines: pa.Array, delimiter: str) -> pa.Array:
    """Cut "  # remark" from the last cell, where it would make a class of its own."""
    has_remark = matches(lines, r"\s# ")
    if not has_remark.any() or has_remark.mean() > 0.5:
        return lines
    stop = "" if delimiter.startswith(SPACES) else f"\\x{{{ord(delimiter):x}}}"
    return pc.replace_substring_regex(lines, f'^(.*[0-9].*?) +# [^"{stop}]*$', r"\1")


def _data_with_a_mark(lines: pa.Array, is_comment: Bools, delimiter: str, quote: str) -> Bools:
    """Find rows that only look like comments, because the first column holds "#1", "#2", ..."""
    tight = is_comment & matches(lines, r'^"?[#%][^\s#%]')
    if tight.sum() > max(1, 0.2 * len(lines)):
        rows = split_cells(sample_lines(lines.filter(tight)), delimiter, quote)[0].to_pylist()
        if all(any(is_number(cell.strip(PADDING + QUOTES)) for cell in row[1:]) for row in rows):
            return tight
    return np.zeros_like(tight)


def _names_in_comment(
    lines: pa.Array, is_comment: Bools, delimiter: str, quote: str
) -> tuple[str, ...]:
    """The cells of the comment right above the data, which is where NumPy writes a header."""
    n_leading = int(np.argmin(is_comment))
    if not n_leading:
        return ()
    line = lines[n_leading - 1].as_py().strip()
    if line.endswith("."):
        return ()
    # In "#,x,y" and "%fat,x,y" the mark is part of the first name.
    line = re.sub(r"^(?:#+(?=[\w\"])|(?:#+|%+|//) +)", "", line)
    cells = split_cells(pa.array([line]), delimiter, quote)[0][0].as_py()
    names = tuple(cell.strip(PADDING + QUOTES) for cell in cells)
    return () if any(is_number(name) or name.endswith(":") for name in names) else names


def _realigned(lines: pa.Array, rows: pa.Array) -> pa.Array:
    """Cut aligned text at its gutters, if splitting at spaces gave rows of several lengths.

    Only position tells which cell of an aligned row is empty, or that two words are one cell.
    """
    lengths: Ints = pc.list_value_length(rows).to_numpy()
    usual = int(np.bincount(lengths).argmax())
    first = int(np.argmax((lengths == usual) & matches(lines, r"(?:^|\s)[-+.]*[0-9]")))
    span = pc.max(pc.utf8_length(lines)).as_py()
    if (lengths[1:] == usual).all() or span * len(lines) > 50_000_000:
        return rows
    texts = np.array(pc.utf8_rpad(lines, span).to_pylist(), dtype=f"U{span}")
    ink = texts.view(np.uint32).reshape(len(lines), span) != ord(" ")
    inked = ink[first:].any(axis=0)
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False))
    begins, ends = edges[::2], edges[1::2]
    if not 2 <= len(begins) <= lengths.max() or len(begins) < lengths[first:].min():
        return rows
    cut = [
        [text[begin:end] for begin, end in zip(begins, ends, strict=True)]
        for text in texts.tolist()
    ]
    if any(re.search(r"[0-9] +[-+.]*[0-9]", cell) for row in cut[first:] for cell in row):
        return rows
    # A title or a header need not keep to the gutters.
    for index in range(first):
        if (ink[index] & ~inked).any():
            cut[index] = rows[index].as_py()
            wide = re.split(r"\s{2,}", texts[index].strip())
            if len(cut[index]) > len(wide) == len(begins):
                cut[index] = wide
    return pa.array(cut, rows.type)
