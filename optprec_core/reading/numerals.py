"""Read numbers in whichever way the file spells them.

- 1,234.5 and 1.234,5 and 1 234,5 and 1'234.5 are the same number. (2.5) and 2.5- are negative.
- Currency and percent signs are dropped, so 25% is 25. Among numbers, 3+ and <3 are read as 3.
- 1,234 could be two numbers. It follows the other cells of its column, or else the other columns.
  If they do not tell, the user is asked for `decimal`. 1.234 is then read as it stands, unless it
  is among whole numbers in a file with semicolons.
- `decimal` does not apply to a column in which most cells are numbers only with the other mark.
"""

import math
import re
from collections import defaultdict
from itertools import count

import numpy as np

from ..arrays import Floats, Ints
from .errors import AmbiguousFileError
from .spelling import MISSING, Texts, number_name, trim

MARKS = {".": ",", ",": "."}
"""Each decimal mark, with the thousands separator that goes with it."""

# Spellings that leave the decimal mark open.
_SPACE = "[ \u00a0\u202f\u2009]"
_UNIT = "(?:[$€£¥₹%]|EUR|USD|GBP|CHF)"
_GROUP = "[ \u00a0\u202f\u2009'’]"
_DECORATED = re.compile(rf'(?:="|[-+(]|{_UNIT}|\s)*+[.,]?[0-9][^:/]*')
_START_OF_A_NUMBER = re.compile(rf"\n(?:[^\w\n]|{_UNIT})*+\d")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ('^="(.*)"?$', r"\1"),
        (rf"^([-+(]?){_UNIT}{_SPACE}?", r"\1"),
        (rf"{_SPACE}?{_UNIT}(\)?)$", r"\1"),
        (r"^\(([0-9.,]+)\)$", r"-\1"),
        (r"^([0-9.,]+)-$", r"-\1"),
        (r"([0-9.])[dD]([-+][0-9]+)$", r"\1e\2"),
    )
]
_TO_ASCII = str.maketrans("０１２３４５６７８９．，＋－−–", "0123456789.,+---")
_SPACED = re.compile(rf"[-+]?[0-9]{{1,3}}(?:{_GROUP}[0-9]{{3}})+(?:[.,][0-9]+)?")
_EXPONENT = "(?:[eE][-+]?[0-9]+)?"
_WITH_POINT = re.compile(
    r"[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3})(?:\.[0-9]*)?|\.[0-9]+)"
    + _EXPONENT
).fullmatch
_WITH_COMMA = re.compile(
    r"[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?|,[0-9]+)" + _EXPONENT
).fullmatch
_GAPS = {spell(word): "nan" for word in MISSING for spell in (str, str.upper, str.title)}
_LONGEST_NUMBER = 400
_SAMPLE = 1_000


def cell_values(cell: str) -> tuple[float, float]:
    """What a trimmed cell is with a decimal point, and with a decimal comma. NaN for no number."""
    if len(cell) > _LONGEST_NUMBER:
        return math.nan, math.nan
    point, comma = _WITH_POINT(cell), _WITH_COMMA(cell)
    if not (point or comma) and _DECORATED.fullmatch(cell := cell.translate(_TO_ASCII)):
        for pattern, replacement in _REWRITES:
            cell = pattern.sub(replacement, cell)
        if _SPACED.fullmatch(cell):
            cell = re.sub(_GROUP, "", cell)
        point, comma = _WITH_POINT(cell), _WITH_COMMA(cell)
    return (
        float(cell.replace(",", "")) if point else math.nan,
        float(cell.replace(".", "").replace(",", ".")) if comma else math.nan,
    )


def is_number(cell: str) -> bool:
    """Whether a trimmed cell is a number under either decimal mark."""
    is_plain = len(cell) <= _LONGEST_NUMBER and _WITH_POINT(cell)
    return bool(is_plain) or not all(map(math.isnan, cell_values(cell)))


def distinct_cells(texts: Texts) -> tuple[list[str], Ints]:
    """The different cells, trimmed, and the place of each cell among them."""
    known = defaultdict[str, int](count().__next__)
    places = np.fromiter(map(known.__getitem__, texts), np.int64, len(texts))
    return list(map(trim, known)), places


class Numerals:
    """A column of text, read with each decimal mark.

    Attributes
    ----------
    mark : str
        The mark that `decimal` gives or that its own cells show, or "".
    doubtful : str or None
        Without such a mark, a cell like 1,234, whose value depends on it.
    """

    def __init__(self, cells: Texts, decimal: str | None) -> None:
        self.doubtful: str | None = None
        self._is_strict = decimal is not None
        if plain := _plain_numbers(cells, decimal):
            self.mark, self._values = plain[0], dict.fromkeys(MARKS, plain[1])
            return
        distinct, places = distinct_cells(cells)
        values = np.array(list(map(cell_values, distinct))).reshape(-1, 2)[places]
        values[np.isinf(values)] = np.nan
        self._values = dict(zip(MARKS, values.T, strict=True))
        n_filled = np.array([cell not in _GAPS for cell in distinct], bool)[places].sum()
        readable = ~np.isnan(values)
        votes = dict(zip(MARKS, (readable & ~readable[:, ::-1]).sum(axis=0), strict=True))
        is_numeric = readable.any(axis=1).sum() >= n_filled / 2
        own = max(MARKS, key=votes.__getitem__) if is_numeric and any(votes.values()) else ""
        # A mark that was given must not turn a column of numbers into words.
        self.mark = decimal if decimal and votes.get(own, 0) <= n_filled / 2 else own
        if not self.mark and len(differ := places[np.abs(values[:, 0] - values[:, 1]) > 0]):
            self.doubtful = max((distinct[i] for i in differ[:_SAMPLE]), key=lambda c: "," in c)
        self.has_whole_numbers = any(cell.lstrip("-").isdecimal() for cell in distinct)

    def numbers(self, mark: str) -> Floats:
        """The values, with NaN for all that is not a finite number."""
        values, others = self._values[mark], self._values[MARKS[mark]]
        return values.copy() if self._is_strict else np.where(np.isnan(values), others, values)


def decimal_question(cell: str) -> AmbiguousFileError:
    """Return the question about a cell like 1,234."""
    mark, sign = (",", "comma") if "," in cell else (".", "point")
    fraction, whole = map(number_name, sorted(cell_values(cell), key=abs))
    return AmbiguousFileError(
        f"Is the {sign} in numbers like {cell} a decimal mark or a thousands separator?",
        "decimal",
        {f"a decimal mark: {fraction}": mark, f"a thousands separator: {whole}": MARKS[mark]},
    )


def _plain_numbers(cells: Texts, decimal: str | None) -> tuple[str, Floats] | None:
    """The quick way, for a column of words, or of gaps and numbers as programs write them."""

    def holds(sign: str) -> bool:
        return any((np.strings.find(part, sign) >= 0).any() for part in (cells[:_SAMPLE], cells))

    try:
        values, mark = cells.astype(float), "." * holds(".")
    except ValueError:
        text = "\n" + "\n".join(set(listed := cells.tolist()).difference(_GAPS))
        if not _START_OF_A_NUMBER.search(text):
            return decimal or "", np.full(len(cells), np.nan)
        mark = "," if "," in text else "." if "." in text else ""
        if mark == "," and "." in text:
            return None
        filled = (_GAPS.get(cell, cell) for cell in listed)
        with_points = (cell.replace(",", ".") for cell in filled) if mark == "," else filled
        try:
            values = np.fromiter(map(float, with_points), float, len(cells))
        except ValueError:
            return None
    is_sure = not mark or mark == decimal
    if not is_sure and decimal is None:
        pairs = (cell_values(cell.strip()) for cell in cells[:_SAMPLE])
        is_sure = any(math.isnan(point) != math.isnan(comma) for point, comma in pairs)
    # Python would read 1_2 as twelve.
    if not is_sure or holds("_"):
        return None
    return mark or decimal or "", np.where(np.isfinite(values), values, np.nan)
