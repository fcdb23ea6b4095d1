"""Find the table among titles, headers, units and footnotes.

- Empty rows, titles, units, totals, footnotes and repeated headers are skipped.
- So are comments, which start with #, % or //. But a line such as `#1004,2.5,yes` is a row: it has
  a cell for each column, and no space after the mark.
- A row with too many cells is skipped. If over a tenth of the rows are like that, the file is
  refused. A row with too few cells is taken to lack its last ones.
- A column without a name is called `column 0`, `column 1`, and so on. One with neither a name nor
  values is skipped, and has no position.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from ..data.labels import fold
from .numerals import is_number
from .spelling import MISSING, Row

SUMMARY = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average|avg|median|std|sd|min|max|count):?", re.I
)
_UNIT_OR_RULE = re.compile(r"[(\[].*[)\]]|[-=:+_ ]+|[cmkµn]?[mgsl]|%|°.|units?")
_LABEL_NAME = re.compile(r"class|label|target|category|group|species|outcome|type|name", re.I)


@dataclass(frozen=True)
class Profile:
    """What the rows of data look like, judging by a sample of trimmed rows.

    Attributes
    ----------
    width : int
        The usual number of cells.
    n_filled : int
        The usual number of cells that are not empty.
    numeric : frozenset of int
        The columns that mostly hold numbers.
    """

    width: int
    n_filled: int
    numeric: frozenset[int]

    @classmethod
    def of(cls, rows: list[Row]) -> "Profile":
        with_numbers = [row for row in rows if any(map(is_number, row))] or rows
        # Among equally common lengths, the later rows are likelier to be data than the title is.
        width = Counter(len(row) for row in reversed(with_numbers)).most_common(1)[0][0]
        regular = [row for row in with_numbers if len(row) == width]
        numeric = frozenset(
            j
            for j, cells in enumerate(zip(*regular, strict=True))
            if sum(map(is_number, cells)) > sum(map(_is_word, cells))
        )
        return cls(width, median_low(sum(map(bool, row)) for row in regular), numeric)

    def numbers(self, row: Row) -> int:
        """Count the numbers that stand where numbers belong."""
        return sum(is_number(cell) for j, cell in enumerate(row) if j in self.numeric)

    def words(self, row: Row) -> int:
        """Count the words that stand where numbers belong."""
        return sum(_is_word(cell) for j, cell in enumerate(row) if j in self.numeric)

    def is_data(self, row: Row) -> bool:
        """Whether a row is beyond doubt one of data."""
        is_full = sum(map(bool, row)) >= self.n_filled
        return is_full and self.numbers(row) > 0 and not self.words(row)


def _is_word(cell: str) -> bool:
    return cell.lower() not in MISSING and not is_number(cell)


def row_naming(names: Collection[str], rows: list[Row]) -> int | None:
    """Return the index of the first row that holds all these names, if there are any."""
    wanted = set(map(fold, names))
    return next((i for i, row in enumerate(rows) if wanted and wanted <= set(map(fold, row))), None)


def find_header(rows: list[Row], profile: Profile, header: bool | None) -> tuple[int | None, int]:
    """Return the index of the header, if any, and of the first row of data, among the top rows."""
    first = next((i for i, row in enumerate(rows) if profile.is_data(row)), None)
    if first is None:
        # A title fills one cell.
        top = next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
        if top and header is not False and _names_words(rows[top], rows[top + 1 :]):
            return top, top + 1
        has_header = header is not False and (header or _names_words(rows[0], rows[1:]))
        return (0, 1) if has_header else (None, 0)

    found = None
    if header is not False:
        merits = {i: _merit(rows[i], rows[first:], profile) for i in reversed(range(first))}
        best = max(merits, key=lambda i: merits[i], default=None)
        if best is not None and merits[best] >= max(2, profile.n_filled / 2):
            found = best
        elif header or _is_numbered_header(rows[first], rows[first + 1 :]):
            return first, first + 1

    # Rows with gaps or slips may come before the first flawless one.
    def is_flawed_data(row: Row) -> bool:
        if found is not None:
            is_empty = all(cell.lower() in MISSING - {"---"} for cell in row)
            has_a_class = any(map(_is_word, _recurring(row, rows[first:])))
            return profile.numbers(row) > 0 or is_empty or (has_a_class and not profile.words(row))
        fits = len(row) == profile.width and sum(map(bool, row)) > 1
        return fits and profile.numbers(row) >= profile.words(row)

    start = first
    while start > (0 if found is None else found + 1) and is_flawed_data(rows[start - 1]):
        start -= 1
    return found, start


def _names_words(row: Row, data: list[Row]) -> bool:
    """Tell names from one more row of words, most of which come again in their columns."""
    # A header comes again where files were joined, but only as a whole.
    others = [other for other in data if other != row]
    # A column of messages, in which nothing comes again, tells nothing.
    columns = ([other[j] for other in others if j < len(other)] for j in range(len(row)))
    n_telling = sum(len(cells) < 20 or len(set(cells)) <= len(cells) / 2 for cells in columns)
    return not any(map(is_number, row)) and len(_recurring(row, others)) <= n_telling / 2


def _recurring(row: Row, others: list[Row]) -> list[str]:
    """The cells of a row that come again in their columns."""
    return [c for j, c in enumerate(row) if c and any(other[j : j + 1] == [c] for other in others)]


def _merit(row: Row, data: list[Row], profile: Profile) -> float:
    """Count the cells of a row that could be column names."""
    # The only numbers may be those of the rows, for which R writes no name and pandas an empty one.
    is_unnamed = profile.numeric == {0} and not row[0] and len(row) == profile.width
    lacks_a_name = (len(row) == profile.width - 1 or is_unnamed) and any(map(_is_word, row))
    if not profile.words(row) and not lacks_a_name:
        return 0
    others = [other for other in data if other != row]
    recurring = {cell for cell in _recurring(row, others) if len(cell) > 1}
    # Names are seldom numbers, while a row of data may well have a slip such as "TBD" in it.
    if n_numbers := profile.numbers(row):
        is_mostly_names = profile.words(row) > n_numbers and not recurring
        is_named = any(map(_LABEL_NAME.fullmatch, row)) and not recurring
        if any(cell.endswith(":") for cell in row) or not (
            is_mostly_names or is_named or _is_numbered_header(row, others)
        ):
            return 0
    if len(row) > profile.width and all(row) and profile.n_filled == profile.width:
        # More names than columns: a header above rows cut short, or a sentence.
        is_sentence = all(len(other) < len(row) for other in data)
        if is_sentence and len(row) > profile.width + 1:
            return 0
    names = {cell for cell in row[: profile.width] if cell} - recurring
    return sum(0.6 if _UNIT_OR_RULE.fullmatch(name) else 1 for name in names) + 0.5 * (
        not n_numbers
    )


def _is_numbered_header(row: Row, data: list[Row]) -> bool:
    """Recognise names that are numbers: 0, 1, 2 from pandas, years or wavelengths."""
    data = [other for other in data if len(other) == len(row)]
    words = [(j, cell.lower()) for j, cell in enumerate(row) if _is_word(cell)]
    if len(data) < 3 or any(other[j].lower() == cell for j, cell in words for other in data):
        return False
    if any(_LABEL_NAME.fullmatch(cell) for _, cell in words):
        return True
    places = [j for j, cell in enumerate(row) if is_number(cell)]

    def is_series(cells: Row) -> bool:
        numbers = [int(cells[j]) for j in places if cells[j].isdecimal() and len(cells[j]) < 10]
        steps = {b - a for a, b in pairwise(numbers)}
        are_years = all(1900 <= number < 2100 for number in numbers)
        is_even = len(numbers) > 2 and len(steps) == 1 and min(steps) > 0
        return len(numbers) == len(places) > 1 and (are_years or is_even)

    # A row of small counts may be a series by chance, but then its values come again below it.
    is_new = bool(words) or all(other[-1] != row[-1] for other in data)
    has_fractions = all(any(not other[j].lstrip("-").isdecimal() for j in places) for other in data)
    is_alone = sum(map(is_series, data)) <= len(data) / 4
    return is_series(row) and is_alone and (is_new or has_fractions)


def count_footer(rows: list[Row], profile: Profile, occurrences: Callable[[str], int]) -> int:
    """Count the totals and footnotes at the end of the last rows."""
    for n_footer, row in enumerate(reversed(rows)):
        filled = [cell for cell in row if cell]
        # "average" is a class, not a summary, if other rows have it too.
        is_summary = any(
            SUMMARY.fullmatch(cell) and occurrences(cell) == 1 for cell in filled[:1] + filled[-1:]
        )
        is_remark = profile.words(row) > 0 and not profile.numbers(row)
        is_lone = len(filled) == 1 < profile.n_filled and _is_word(filled[0])
        if not (is_summary or is_remark or is_lone):
            return n_footer
    return 0
