"""Cut lines into cells, and find the delimiter that does it best."""

import csv
import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .. import limits
from ..arrays import Ints
from .errors import too_long, too_many
from .numerals import MISSING, PADDING, QUOTES, is_number, long_cell, matches

SPACES = " "
WIDE_SPACES = "  "
# In order of preference: a comma or a space is the likeliest to be part of a cell.
DELIMITERS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "vertical bars",
    ",": "commas",
    SPACES: "spaces",
    WIDE_SPACES: "two or more spaces",
}
# Stands between cells once quotes are resolved. Decoding leaves none in the text.
_BOUNDARY = "\x1f"
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 100_000


def split_lines(text: str) -> tuple[pa.Array, Ints]:
    """Return the lines that are not blank, and their numbers from 1."""
    # Leaves room for blank lines and comments; the exact limit is checked once they are gone.
    if text.count("\n") > 4 * limits.MAX_ROWS:
        raise too_many("rows", limits.MAX_ROWS)
    check_line_lengths(text, limits.MAX_LINE_CHARACTERS)
    lines = pc.split_pattern(pa.array([text], pa.string()), "\n").flatten()
    filled = pc.not_equal(pc.utf8_trim(lines, PADDING), "").to_numpy(zero_copy_only=False)
    return lines.filter(filled), np.flatnonzero(filled) + 1


def check_line_lengths(text: str, limit: int) -> None:
    """Refuse a text with a line past the limit, without making a copy of it."""
    start = 0
    while len(text) - start > limit:
        end = text.rfind("\n", start, start + limit + 1)
        if end < 0:
            number = text.count("\n", 0, start) + 1
            raise too_long(f"Line {number}", limit)
        start = end + 1


def join_records(lines: pa.Array, delimiters: str, quote: str = '"') -> tuple[pa.Array, Ints]:
    """Join the lines that a quoted cell runs over. Also return the line on which each starts.

    Any of `delimiters` may stand before and after such a cell.
    """
    odd = np.flatnonzero(pc.count_substring(lines, quote).to_numpy() % 2)
    if len(odd) < 2:
        return lines, np.arange(len(lines))
    mark = "[" + "".join(f"\\x{{{ord(delimiter):x}}}" for delimiter in delimiters) + "]"
    inside = f"(?:[^{quote}]|{quote}{quote})*"
    opens = matches(lines.take(odd), f"(?:^|{mark}) *{quote}{inside}$")
    closes = matches(lines.take(odd), f"^{inside}{quote} *(?:{mark}|$)")
    n_marks = pc.count_substring_regex(lines, mark).to_numpy()
    sizes = pc.utf8_length(lines).to_numpy()
    starts = np.ones(len(lines), dtype=bool)
    for place in np.flatnonzero(opens[:-1] & closes[1:]):
        first, last = odd[place : place + 2]
        # A quote that never closes is a slip, and must not swallow rows down to the next slip.
        are_rows = last - first > 2 and np.ptp(n_marks[max(first - 1, 0) : last + 2]) == 0
        if starts[first] and not are_rows:
            if sizes[first : last + 1].sum() > limits.MAX_LINE_CHARACTERS:
                raise long_cell(lines[first].as_py().rpartition(quote)[2])
            starts[first + 1 : last + 1] = False
    offsets = pa.array(np.append(np.flatnonzero(starts), len(lines)), pa.int32())
    return pc.binary_join(pa.ListArray.from_arrays(offsets, lines), "\n"), np.flatnonzero(starts)


def split_cells(lines: pa.Array, delimiter: str, quote: str = '"') -> tuple[pa.Array, Ints]:
    """Return a list of cells for each record, and the index of the line on which it starts.

    Arrow splits the lines whose quotes hide nothing, which is nearly all of them and many times
    faster. Its own CSV reader is no use here: it wants rows of one length and loses line numbers.
    """
    if delimiter == WIDE_SPACES:
        lines = pc.replace_substring_regex(pc.utf8_trim(lines, PADDING), r"\s{2,}|\t", "\t")
        delimiter = "\t"
    lines, starts = join_records(lines, delimiter, quote)
    if delimiter == SPACES:
        lines = pc.replace_substring(pc.utf8_trim(lines, PADDING), "\t", " ")
        marked = pc.binary_join(pc.ascii_split_whitespace(lines), _BOUNDARY)
    else:
        marked = pc.replace_substring(lines, delimiter, _BOUNDARY)

    mark = f"\\x{{{ord(delimiter):x}}}"
    hiding = f"(?:^|{mark}) *{quote}[^{quote}{mark}]*(?:{mark}|\n|$|{quote}{quote})"
    needs_care = matches(lines, hiding)
    if needs_care.any():
        texts = lines.filter(needs_care).to_pylist()
        records = [_BOUNDARY.join(_quoted_cells(text, delimiter, quote)) for text in texts]
        marked = pc.replace_with_mask(marked, pa.array(needs_care), pa.array(records, pa.string()))
    if (pc.sum(pc.count_substring(marked, _BOUNDARY)).as_py() or 0) > 2 * limits.MAX_CELLS:
        raise too_many("cells", limits.MAX_CELLS)
    return pc.split_pattern(marked, _BOUNDARY), starts


def _quoted_cells(record: str, delimiter: str, quote: str) -> list[str]:
    is_open = record.count(quote) % 2 == 1
    reader = csv.reader(
        [record], delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=is_open
    )
    try:
        return next(reader)
    except csv.Error as error:
        if "field limit" in str(error):
            raise long_cell(record.partition(quote)[2]) from None
        # A quote that never closes is a slip.
        return record.split(None if delimiter == SPACES else delimiter)


def sample_lines(lines: pa.Array) -> pa.Array:
    """Some lines from the middle, away from titles and footnotes; fewer if they are long."""
    middle = lines.slice(max(len(lines) - _SAMPLE_LINES, 0) // 2, _SAMPLE_LINES)
    middle = pc.utf8_slice_codeunits(middle, 0, _SAMPLE_CHARACTERS)
    lengths = np.cumsum(pc.binary_length(middle).to_numpy())
    return middle[: max(int(np.searchsorted(lengths, _SAMPLE_CHARACTERS)), 5)]


def guess_quote(lines: pa.Array) -> str:
    """Choose single quotes where they enclose whole cells and double quotes do not occur."""
    enclosing = matches(lines, r"(?:^|[,;|\s])'[^']+'(?:$|[,;|\s])").any()
    return "'" if enclosing and not matches(lines, '"').any() else '"'


def guess_delimiter(sample: pa.Array, quote: str) -> str:
    """Choose the delimiter that gives rows of one length, made of numbers and clean words."""
    scores = {
        delimiter: _score(split_cells(sample, delimiter, quote)[0].to_pylist(), delimiter)
        for delimiter in DELIMITERS
    }
    best = max(scores, key=lambda delimiter: scores[delimiter])
    return best if scores[best] > 0 else ","


def _score(rows: list[list[str]], delimiter: str) -> float:
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if not lengths:
        return 0.0
    width, n_regular = lengths.most_common(1)[0]
    regular = [[cell.strip(PADDING + QUOTES) for cell in row] for row in rows if len(row) == width]
    # The header's words must not count against the delimiter that finds it.
    data = [row for row in regular if any(map(is_number, row))]
    cells = [cell for row in data or regular for cell in row if cell.lower() not in MISSING]
    words = [cell for cell in cells if not is_number(cell)]
    # What a wrong delimiter leaves behind in the cells.
    debris = r"[\t;|,]" if delimiter in (SPACES, WIDE_SPACES) else r'\t|[;|]\S|\d[;|]|  |" "'
    # A cut at a decimal comma leaves "5 2" or "5 yes". Unlike a label "3 days", they seldom repeat.
    if delimiter == ",":
        debris += r"|^\d+ +-?[\d.]+$"
        if len(set(words)) > 0.75 * len(words):
            debris += r"|^\d+ +\S|^\S+ +-?[\d.]+$"
    n_unclean = sum(bool(re.search(debris, word)) for word in words)
    quality = 2 - (len(words) + 0.9 * n_unclean) / max(len(cells), 1)
    # Spaces also cut cells like "Room 12" into tidy pieces, so they must win by a margin.
    handicap = 0.85 if delimiter in (SPACES, WIDE_SPACES) else 1
    regularity = (n_regular + lengths.total()) / (2 * len(rows))
    return regularity * quality * handicap * (1 if data else 0.5)
