"""Read the roles that Orange's files give their columns, in the header or in two rows below it."""

import re
from dataclasses import dataclass

from .spelling import Row

_TYPE = re.compile(r"c|d|s|t|continuous|numeric|discrete|string|text|time|basket|(\S+ +)+\S+|")
_FLAG = re.compile(r"c|m|i|w|class|meta|ignore|weight|\S+=\S*")
_PREFIX = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(?=[^\d\s])")


@dataclass(frozen=True)
class OrangeHeader:
    """The names without their prefixes, each column's flags, and the rows that the header takes."""

    names: Row
    flags: list[set[str]]
    n_rows: int

    @property
    def label(self) -> int | None:
        """The position of the first column flagged as the class."""
        return next((j for j, flags in enumerate(self.flags) if "c" in flags), None)

    @property
    def unused(self) -> list[int]:
        """The positions of metas, weights, ignored columns and further classes."""
        return [j for j, flags in enumerate(self.flags) if flags and j != self.label]


def orange_header(rows: list[Row], is_third_row_blank: bool) -> OrangeHeader | None:
    """Recognise Orange's header in the first rows that are not blank."""
    names = rows[0]
    prefixes = [_PREFIX.match(name) for name in names]
    marks = [prefix[1] for prefix in prefixes if prefix]
    # One capital alone may be anyone's abbreviation, as in "S#no".
    if len(marks) > 1 or any(not mark.isupper() for mark in marks):
        return OrangeHeader(
            [name[p.end() :] if p else name for name, p in zip(names, prefixes, strict=True)],
            [set(p[1]) - set("CDST") if p else set() for p in prefixes],
            n_rows=1,
        )
    if len(rows) < 3 or not all(map(_TYPE.fullmatch, rows[1])):
        return None
    if is_third_row_blank:
        has_type = any(cell and " " not in cell for cell in rows[1])
        return OrangeHeader(names, [], n_rows=2) if has_type else None
    cells = [cell.split() for cell in rows[2][: len(names)]]
    flags = [{flag[0] for flag in cell if "=" not in flag} for cell in cells]
    is_flags = all(_FLAG.fullmatch(flag) for cell in cells for flag in cell)
    # A flag for every column would leave no feature: those are rows of one-letter words.
    if is_flags and sum(map(bool, flags)) < len(names):
        return OrangeHeader(names, flags, n_rows=3)
    return None
