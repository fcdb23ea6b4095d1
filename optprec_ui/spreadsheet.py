"""Tables as CSV, in which a user's text stays text."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

FORMULA = r"\s*[=+\-@]|[\t\r]"
# A spreadsheet may split at semicolons and tabs too, and would run what follows as a formula.
_SEPARATOR = re.compile(r'[,;\t"\r\n]')


def csv_text(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> str:
    """Write a table in which no spreadsheet splits a text, or runs it as a formula."""
    lines = (",".join(map(csv_field, row)) + "\r\n" for row in chain([header], rows))
    # Without the byte order mark, Excel reads UTF-8 as a Windows code page.
    return "\ufeff" + "".join(lines)


def csv_field(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = f"'{value}" if re.match(FORMULA, value) else value
    return '"' + text.replace('"', '""') + '"' if _SEPARATOR.search(text) else text
