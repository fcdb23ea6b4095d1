"""Cut lines into cells, and find the delimiter that does it best."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain, compress, pairwise, repeat

import numpy as np

from .. import limits
from ..arrays import Ints
from ..data.labels import PADDING
from .errors import long_cell, too_long, too_many
from .numerals import is_number
from .spelling import MISSING, Row, trim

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
# Few enough rows that their Python strings take little memory, and start no garbage collection.
BATCH_ROWS = 200
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 100_000


def split_lines(text: str) -> tuple[list[str], Ints]:
    """Return the lines that are not blank, and their numbers from 1."""
    # Leaves room for blank lines and comments; the exact limit is checked once they are gone.
    if text.count("\n") > 4 * limits.MAX_ROWS:
        raise too_many("rows", limits.MAX_ROWS)
    check_line_lengths(text, limits.MAX_LINE_CHARACTERS)
    lines = text.split("\n")
    filled = bytes(map(bool, map(str.strip, lines, repeat(PADDING))))
    return list(compress(lines, filled)), np.flatnonzero(np.frombuffer(filled, bool)) + 1


def check_line_lengths(text: str, limit: int) -> None:
    """Refuse a text with a line past the limit, without making a copy of it."""
    start = 0
    while len(text) - start > limit:
        end = text.rfind("\n", start, start + limit + 1)
        if end < 0:
            number = text.count("\n", 0, start) + 1
            raise too_long(f"Line {number}", limit)
        start = end + 1


def join_records(
    lines: list[str], numbers: Ints, delimiters: str, quote: str = '"'
) -> tuple[list[str], Ints]:
    """Join the lines that a quoted cell runs over. Also return the number of each one's first.

    Any of `delimiters` may stand before and after such a cell.
    """
    mark, inside = f"[{re.escape(delimiters)}]", f"(?:[^{quote}]|{quote}{quote})*+"
    opens = re.compile(f"(?:^|{mark}) *+{quote}{inside}$").search
    closes = re.compile(f"{inside}{quote} *(?:{mark}|$)").match
    starts, lines = np.ones(len(lines), dtype=bool), list(lines)
    counts = np.fromiter(map(str.count, lines, repeat(quote)), int, len(lines))
    for first, last in pairwise(np.flatnonzero(counts % 2).tolist()):
        if not (starts[first] and opens(lines[first]) and closes(lines[last])):
            continue
        # A quote that never closes is a slip, and must not swallow rows down to the next slip.
        around = lines[max(first - 1, 0) : last + 2]
        if last - first <= 2 or len({sum(map(line.count, delimiters)) for line in around}) > 1:
            record = "\n".join(lines[first : last + 1])
            if len(record) > limits.MAX_LINE_CHARACTERS:
                raise long_cell(lines[first].rpartition(quote)[2])
            lines[first], starts[first + 1 : last + 1] = record, False
    return list(compress(lines, starts.tolist())), numbers[starts]


def split_cells(records: list[str], delimiter: str, quote: str = '"') -> list[Row]:
    """The cells of each record. Only those with a quote need the slower csv module."""
    if delimiter == WIDE_SPACES:
        records = [re.sub(r"\s{2,}", "\t", record.strip(PADDING)) for record in records]
        delimiter = "\t"
    elif delimiter == SPACES:
        records = [record.strip(PADDING).replace("\t", " ") for record in records]
    return _split(records, delimiter, quote)


def each_row(records: list[str], delimiter: str, quote: str) -> Iterator[Row]:
    """The same for a whole file, whose rows are never all in memory."""
    batches = (records[i : i + BATCH_ROWS] for i in range(0, len(records), BATCH_ROWS))
    return chain.from_iterable(split_cells(batch, delimiter, quote) for batch in batches)


def _split(records: list[str], delimiter: str, quote: str) -> list[Row]:
    if quote in (text := "\n".join(records)):
        is_spaced, is_one = delimiter == SPACES or f" {quote}" in text, len(records) == 1
        # A quote that never closes is a slip, and must not swallow the next record.
        strict = not is_one or text.count(quote) % 2 == 1
        reader = csv.reader(
            records, delimiter=delimiter, quotechar=quote, skipinitialspace=is_spaced, strict=strict
        )
        try:
            if (is_one or not is_spaced) and len(rows := list(filter(None, reader))) == len(
                records
            ):
                return rows
        except csv.Error as error:
            if is_one and "field limit" in str(error):
                raise long_cell(text.partition(quote)[2]) from None
        if not is_one:
            return [_split([record], delimiter, quote)[0] for record in records]
    rows = list(map(str.split, records, repeat(delimiter)))
    return [list(filter(None, row)) for row in rows] if delimiter == SPACES else rows


def sample_lines(lines: list[str]) -> list[str]:
    """Some lines from the middle, away from titles and footnotes; fewer if they are long."""
    start = max(len(lines) - _SAMPLE_LINES, 0) // 2
    middle = [line[:_SAMPLE_CHARACTERS] for line in lines[start : start + _SAMPLE_LINES]]
    n_fitting = sum(size < _SAMPLE_CHARACTERS for size in accumulate(map(len, middle)))
    return middle[: max(n_fitting, 5)]


def guess_quote(lines: list[str]) -> str:
    """Choose single quotes where they enclose whole cells and double quotes do not occur."""
    text = "\n".join(lines)
    encloses = re.search(r"(?:^|[,;|\s])'[^'\n]+'(?:$|[,;|\s])", text)
    return "'" if encloses and '"' not in text else '"'


def guess_delimiter(sample: list[str], quote: str) -> str:
    """Choose the delimiter that gives rows of one length, made of numbers and clean words."""
    scores = {each: _score(split_cells(sample, each, quote), each) for each in DELIMITERS}
    best = max(scores, key=lambda delimiter: scores[delimiter])
    return best if scores[best] > 0 else ","


def _score(rows: list[Row], delimiter: str) -> float:
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if not lengths:
        return 0.0
    width, n_regular = lengths.most_common(1)[0]
    regular = [list(map(trim, row)) for row in rows if len(row) == width]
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
