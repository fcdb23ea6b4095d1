"""Recognise columns of numbers that measure nothing: ids, counters and dates."""

import re

import numpy as np

from ..arrays import Floats
from .names import is_nameless, name_words
from .table import Table

_REGISTERED = (
    "row|case|sample|record|serial|subject|patient|obs|observation|sl|sr|customer|cust|client|user"
    "|employee|emp|account|acct|member|student|passenger|person|order|invoice|ticket|policy|phone"
)
_ID_NAME = re.compile(
    r"(.* )?(id|uid|uuid)|id .*|index|idx|#|unnamed( \d+)+|(index )?level 0|index level \d+"
    rf"|rownames|batch|s no|({_REGISTERED})( code)? ?(id|no|nr|num|number|names?)"
)
# "PID" or "flight number", but also "lipid" or "wave number": the values must agree.
_POSSIBLE_ID_NAME = re.compile(
    r".*(?<!ac|pa)(?<!lip)(?<!\bb)id|.*number|.* (no|nr|num|code|key)|level \d"
)
_COUNTER_NAME = re.compile(r"row|obs|case|sample|record|subject|patient|number|key|no|nr|n|i")
# A shorter run of whole numbers may well be a measurement.
_SHORTEST_COUNTER = 20
# From twelve digits on a spreadsheet saves 1.23457E+11, so that different ids come out alike.
_ROUNDED_FROM = 1e11

_DATE_NAME = re.compile(r"(.* )?(date|datum|datetime|timestamp)|yyyy ?(mm|ww|q)")
# Names that may be a date's, and the days from 1900 that a spreadsheet would then hold: a birth may
# lie far back, while a "time" or a "start" is a date only if it is recent.
_POSSIBLE_DATES = (
    (
        re.compile(r"(?<!candi)(?<!\bup)date|datum|\b(dob|born|birth|birthday|fecha)\b"),
        5_000,
        60_000,
    ),
    (
        re.compile(r"(?<!per )\b(time|day|dt|when|since|start|end|visit)\b| (at|on)$|^\w+[^e]ed$"),
        32_000,
        50_000,
    ),
)
# Unix seconds and milliseconds from 1995 to 2039.
_UNIX_TIMES = ((8e8, 2.2e9), (8e11, 2.2e12))


def has_id_name(name: str) -> bool:
    """Whether the name alone says that a column identifies the rows."""
    return bool(_ID_NAME.fullmatch(name_words(name)))


def is_identifier(table: Table, name: str) -> bool:
    """Whether a numeric column names or counts the rows, and so measures nothing."""
    numbers = _present(table, name)
    if len(numbers) < 2 or (numbers != np.round(numbers)).any():
        return False
    is_first = name == table.column_names[0]
    is_row_name = is_first and is_nameless(name) and not is_nameless(table.column_names[-1])
    if has_id_name(name) or is_row_name:
        return True
    words, ordered = name_words(name), np.unique(numbers)
    if ordered[0] >= _ROUNDED_FROM and _POSSIBLE_ID_NAME.fullmatch(words):
        return True
    # Real registers hold the odd object twice.
    if len(ordered) < max(0.75 * len(numbers), 3) and len(ordered) < len(numbers):
        return False
    is_distinct = len(ordered) == len(numbers)
    is_long = len(numbers) >= _SHORTEST_COUNTER
    # A counter may skip or repeat a number here and there.
    is_run = max(np.ptp(ordered) + 1, len(numbers)) <= 1.1 * len(ordered)
    is_rising = bool((numbers[1:] >= numbers[:-1]).all())
    counts_up = is_run and is_rising and ordered[0] in (0, 1)
    if is_nameless(name):
        is_serial = is_long and (is_run or (is_distinct and ordered[0] >= 1000))
        has_seven_digits = ordered[len(ordered) // 2] >= 1e6
        return bool(
            (is_first and (is_serial or has_seven_digits)) or (counts_up and len(numbers) >= 8)
        )
    if _COUNTER_NAME.fullmatch(words):
        return bool(is_run or (is_first and is_long and is_distinct))
    if _POSSIBLE_ID_NAME.fullmatch(words):
        has_fixed_width = ordered[0] >= 1e4 and len(f"{ordered[0]:.0f}") == len(
            f"{ordered[-1]:.0f}"
        )
        if is_run or has_fixed_width or (is_long and (is_rising or (is_first and is_distinct))):
            return True
    # A plot's x may well be 0, 1, 2, ...
    return bool(is_long and name not in ("x", "y") and (counts_up or (is_run and is_first)))


def is_date(table: Table, name: str) -> bool:
    """Whether a numeric column holds dates, such as 45301, 202401, 20240110 or 1704844800."""
    words, numbers = name_words(name), _present(table, name)
    if _DATE_NAME.fullmatch(words):
        return True
    low, high = numbers.min(), numbers.max()
    # A year and a month, perhaps followed by a day and a time.
    for digits in 0, 2, 4, 6, 8:
        if low >= 1900_01 * 10**digits and high < 2101_00 * 10**digits:
            days = numbers // 10 ** (digits - 2) % 100 if digits else 1
            months = numbers // 10**digits % 100
            if np.isin(months, range(1, 13)).all() and np.isin(days, range(1, 32)).all():
                return True
    for pattern, *days in _POSSIBLE_DATES:
        if pattern.search(words) and any(a <= low and high <= b for a, b in (days, *_UNIX_TIMES)):
            return True
    # Salaries have the size of a spreadsheet's dates, but do not creep up from row to row.
    if len(numbers) < _SHORTEST_COUNTER or not 32_000 <= low < high <= 50_000:
        return False
    steps = np.diff(numbers)
    return bool((steps >= 0).all() and np.median(steps) <= 7)


def _present(table: Table, name: str) -> Floats:
    numbers: Floats = table[name].numbers
    return numbers[np.isfinite(numbers)]
