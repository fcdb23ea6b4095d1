"""Tables as CSV, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any


def csv_text(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> str:
    """Write a table whose header, which may be a user's text, no spreadsheet runs as a formula."""
    text = io.StringIO()
    # Without the byte order mark, Excel reads UTF-8 as a Windows code page.
    text.write("\ufeff")
    writer = csv.writer(text)
    writer.writerow(f"'{name}" if re.match(r"\s*[=+\-@]|[\t\r]", name) else name for name in header)
    writer.writerows(rows)
    return text.getvalue()
