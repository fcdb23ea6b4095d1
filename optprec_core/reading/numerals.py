"""Read numbers in whichever way the file spells them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .. import limits
from ..arrays import Bools, Floats, Ints
from ..labels import PADDING as PADDING
from ..labels import QUOTES as QUOTES
from .errors import AmbiguousFileError, too_long
from .phrases import quoted
from .spelling import MISSING as MISSING

# Spellings that leave the decimal mark open, in a syntax that Python and Arrow share.
_SPACE = "[ \u00a0\u202f\u2009]"
_UNIT = "(?:[$€£¥₹%]|EUR|USD|GBP|CHF)"
_REWRITES = (
    ('^="(.*)"?$', r"\1"),
    ("[−–]", "-"),
    (rf"^([-+(]?){_UNIT}{_SPACE}?", r"\1"),
    (rf"{_SPACE}?{_UNIT}(\)?)$", r"\1"),
    (r"^\(([0-9.,]+)\)$", r"-\1"),
    (r"^([0-9.,]+)-$", r"-\1"),
    (r"([0-9.])[dD]([-+][0-9]+)$", r"\1e\2"),
)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－", "0123456789.,+-")
_GROUP = "[ \u00a0\u202f\u2009'’]"
_SPACED = rf"^[-+]?[0-9]{{1,3}}(?:{_GROUP}[0-9]{{3}})+(?:[.,][0-9]+)?$"
_EXPONENT = "(?:[eE][-+]?[0-9]+)?"
_GRAMMAR = {
    ".": r"^[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3})(?:\.[0-9]*)?|\.[0-9]+)"
    + f"{_EXPONENT}$",
    ",": r"^[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?|,[0-9]+)"
    + f"{_EXPONENT}$",
}
_EITHER_WAY = r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_NUMBER = re.compile("|".join([*_GRAMMAR.values(), _SPACED]))
_LONGEST_NUMBER = 400
_SAMPLE = 1_000


def is_number(cell: str) -> bool:
    """Whether one trimmed cell is a number under either decimal mark."""
    if not cell.isascii():
        cell = cell.translate(_FULL_WIDTH)
    if len(cell) > _LONGEST_NUMBER or not re.search("[0-9]", cell):
        return False
    if _NUMBER.match(cell):
        return True
    for pattern, replacement in _REWRITES:
        cell = re.sub(pattern, replacement, cell)
    return bool(_NUMBER.match(cell))


def matches(cells: pa.Array, pattern: str) -> Bools:
    """Mark the cells in which a regular expression is found."""
    found = pc.fill_null(pc.match_substring_regex(cells, pattern), False)
    return np.array(found.to_numpy(zero_copy_only=False), dtype=bool)


def trim(cells: pa.Array) -> pa.Array:
    """Strip spaces and quotes from the ends of each cell, and make empty cells null.

    The text of every format comes through here, so this is where a cell past the limit is refused.
    """
    cells = pc.utf8_trim(cells, PADDING + QUOTES)
    most = limits.MAX_CELL_CHARACTERS
    if (pc.max(pc.binary_length(cells)).as_py() or 0) > most:
        long = cells.filter(pc.greater(pc.utf8_length(cells), most))
        if len(long):
            raise long_cell(pc.utf8_slice_codeunits(long[0], 0, 100).as_py())
    return pc.if_else(pc.equal(cells, ""), None, cells)


def long_cell(start: str) -> ValueError:
    """Return the error for a cell past the limit, given how it starts."""
    return too_long(f"The cell at {quoted(start[:100])}", limits.MAX_CELL_CHARACTERS)


@dataclass
class _Readings:
    """The distinct cells of a column, as numbers under each decimal mark."""

    cells: pa.Array
    codes: Ints
    by_mark: dict[str, Floats]

    def votes(self, mark: str) -> int:
        """Count the cells that are numbers under this mark only."""
        readable = {key: ~np.isnan(values) for key, values in self.by_mark.items()}
        either = readable["."] | readable[","]
        if either[self.codes].sum() < (self.codes >= 0).sum() / 2:
            return 0
        return int((readable[mark] & ~(readable["."] & readable[","])).sum())

    def doubtful(self) -> str | None:
        """Return a cell whose value depends on the mark."""
        differ = np.flatnonzero(np.abs(self.by_mark["."] - self.by_mark[","]) > 0)
        return self.cells[int(differ[0])].as_py() if len(differ) else None

    def numbers(self, mark: str, strict: bool) -> Floats:
        values = self.by_mark[mark]
        if not strict:
            values = np.where(np.isnan(values), self.by_mark["," if mark == "." else "."], values)
        return values[self.codes]


def parse_numbers(
    columns: Sequence[pa.Array], decimal: str | None, *, semicolons: bool = False
) -> tuple[list[Floats], list[str]]:
    """Read columns of trimmed text as numbers, with NaN for all that is not a finite number.

    A cell like 1,234 follows the other cells of its column, or else the other columns.
    `semicolons` says that they separate the cells, which suggests a decimal comma.
    """
    plain = [_plain_numbers(cells, decimal) for cells in columns]
    readings = {j: _read_both_ways(cells) for j, cells in enumerate(columns) if plain[j] is None}
    marks = {j: decimal or _own_mark(reading) for j, reading in readings.items()}
    seen = {mark for mark in marks.values() if mark}
    if any(values is not None and (values % 1 > 0).any() for values in plain):
        seen.add(".")
    notes, numbers = [], []
    for j, values in enumerate(plain):
        if values is None:
            mark = marks[j]
            if mark is None and (cell := readings[j].doubtful()):
                mark = (
                    next(iter(seen)) if len(seen) == 1 else _settle(readings[j], cell, semicolons)
                )
                if "," in cell or mark == "," or semicolons:
                    role = "the decimal mark" if mark in cell else "a thousands separator"
                    sign = "comma" if "," in cell else "point"
                    notes.append(f"The {sign} in numbers like {quoted(cell)} was read as {role}.")
            values = readings[j].numbers(mark or ".", strict=decimal is not None)
        numbers.append(values)
    if decimal is None and "," in seen:
        notes.insert(0, "Numbers were read with a decimal comma.")
    return numbers, notes[:2]


def _own_mark(reading: _Readings) -> str | None:
    points, commas = reading.votes("."), reading.votes(",")
    return None if points == commas == 0 else "." if points >= commas else ","


def _settle(reading: _Readings, cell: str, semicolons: bool) -> str:
    """Take 1.234 at face value unless it stands among whole numbers in a European file."""
    either_way = matches(reading.cells, _EITHER_WAY)
    with_comma = np.flatnonzero(either_way & matches(reading.cells, ","))
    if not len(with_comma) and not (semicolons and matches(reading.cells, "^-?[0-9]+$").any()):
        return "."
    if len(with_comma):
        cell = reading.cells[int(with_comma[0])].as_py()
    mark, other = (",", ".") if "," in cell else (".", ",")
    fraction, whole = cell.replace(mark, "."), cell.replace(mark, "")
    sign = "comma" if mark == "," else "point"
    raise AmbiguousFileError(
        f"Is the {sign} in numbers like {cell} a decimal mark or a thousands separator?",
        "decimal",
        {f"a decimal mark: {fraction}": mark, f"a thousands separator: {whole}": other},
    )


def _plain_numbers(cells: pa.Array, decimal: str | None) -> Floats | None:
    """The quick way, for a column of nothing but numbers as programs write them."""
    head = cells[:_SAMPLE]
    try:
        # A failing cast is slow, so most failures are found on a sample.
        _cast(head)
        values = _cast(cells)
    except pa.ArrowInvalid:
        return None
    if decimal == "." or not pc.any(pc.match_substring(cells, ".")).as_py():
        return values
    surely_points = matches(head, r"\.") & ~matches(head, _EITHER_WAY)
    return values if decimal is None and surely_points.any() else None


def _read_both_ways(column: pa.Array) -> _Readings:
    encoded = pc.dictionary_encode(column)
    cells = encoded.dictionary
    odd = matches(cells, "[^-+.,0-9eE]|-$")
    if odd.any():
        rewritten = cells.filter(odd)
        if matches(rewritten, "[０-９]").any():
            rewritten = pa.array([cell.translate(_FULL_WIDTH) for cell in rewritten.to_pylist()])
        # Spares the rewriting for a column of names.
        if matches(rewritten, "^[^a-z]*[0-9][^a-ce-z]*$").any():
            for pattern, replacement in _REWRITES:
                rewritten = pc.replace_substring_regex(rewritten, pattern, replacement)
            joined = pc.replace_substring_regex(rewritten, _GROUP, "")
            rewritten = pc.if_else(matches(rewritten, _SPACED), joined, rewritten)
            cells = pc.replace_with_mask(cells, pa.array(odd), rewritten)
    by_mark = {}
    for mark, thousands in (".", ","), (",", "."):
        valid = pc.if_else(matches(cells, _GRAMMAR[mark]), cells, None)
        valid = pc.replace_substring(pc.replace_substring(valid, thousands, ""), mark, ".")
        # The code of an empty cell, -1, finds the NaN at the end.
        by_mark[mark] = np.append(_cast(valid), np.nan)
    return _Readings(cells, pc.fill_null(encoded.indices, -1).to_numpy(), by_mark)


def _cast(cells: pa.Array) -> Floats:
    values = pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(values), values, np.nan)
