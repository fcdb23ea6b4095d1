"""Another file's rows as CSV, best first. Arrow writes it, since it may have a million of them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from optprec_core.explain.fates import NEVER
from optprec_core.explain.new_rows import Ranked
from optprec_core.explain.run import Run
from optprec_core.reading.column import Column
from optprec_core.reading.table import Table, distinct_names
from optprec_ui.notation import counted
from optprec_ui.spreadsheet import FORMULA, csv_field

_OURS = ("score", "rank", "accepted at stage", "verdict")
# A sign before digits, marks and units, or alone, names no function and no cell.
_HARMLESS = r"^ *[-+]([0-9.,'’%$€£¥₹ \x{a0}\x{202f}]|[0-9][eE][-+]?[0-9]|EUR|USD|GBP|CHF)*$|^-+$"
_BATCH_ROWS = 100_000


def ranked_csv(run: Run, table: Table, ranked: Ranked) -> bytes:
    """The table's own columns as they were written, and after them ours.

    A file with semicolons keeps them, and our numbers then take its decimal mark.
    """
    names, marks = run.training.feature_names, {column.decimal for column in table.columns}
    has_commas = "," in marks and table.delimiter not in (",", None)
    delimiter = ";" if table.delimiter == ";" or has_commas else ","
    mark = "," if delimiter == ";" and (has_commas or "." not in marks) else "."
    remarks = ["", *(f", with a far-out value in {name}" for name in names)]
    verdicts = [verdict + remark for remark in remarks for verdict in ("not flagged", "flagged")]
    codes = np.append(2 * (ranked.far + 1) + ranked.flagged, len(verdicts) + 1 + ranked.gaps)
    verdicts += ["not scored: its cells do not fit the columns"]
    sources = [
        *run.training.without_words().feature_names,
        *[run.training.text_name] * len(run.training.words),
    ]
    verdicts += [f"not scored: no usable value in {name}" for name in sources]
    unscored = pa.nulls(len(ranked.gaps), pa.string())
    figures = (
        pc.replace_substring(pa.array(ranked.scores).cast(pa.string()), ".", mark),
        pa.array(ranked.ranks),
        pa.array(ranked.accepted_by, mask=ranked.accepted_by == NEVER),
    )
    ours = [pa.concat_arrays([each.cast(pa.string()), unscored]) for each in figures]
    ours.append(pa.array(map(csv_field, verdicts)).take(codes))

    def joined(columns: list[pa.Array]) -> pa.Array:
        return pc.binary_join_element_wise(*columns, delimiter, null_handling="replace")

    # Joined first, so that each row is fetched from memory once and not cell by cell.
    own = joined([_fields(column, delimiter) for column in table.columns])
    heads = map(csv_field, distinct_names([*table.column_names, *_OURS]))
    # Without the byte order mark, Excel reads UTF-8 as a Windows code page.
    parts = [f"\ufeff{delimiter.join(heads)}\r\n".encode()]
    for start in range(0, len(table), _BATCH_ROWS):
        batch = slice(start, start + _BATCH_ROWS)
        lines = joined([own.take(ranked.rows[batch]), *(each[batch] for each in ours)])
        text = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\r\n")
        parts += [text[0].as_buffer(), b"\r\n"]
    return b"".join(parts)


def summary(ranked: Ranked) -> str:
    return f"Ranked {counted(len(ranked.scores), 'row')}, and flagged {ranked.flagged.sum():,}."


def _fields(column: Column, delimiter: str) -> pa.Array:
    """What `csv_field` does to a text, but a number such as -5% stays a number."""
    cells = pa.array(column.written(), pa.string())
    content = cells.buffers()[2]
    is_plain = not (content and content.to_pybytes().translate(None, b"0123456789.+-"))
    if is_plain and not column.has_words:
        return cells
    is_formula = pc.and_not(
        pc.match_substring_regex(cells, f"^({FORMULA})"), pc.match_substring_regex(cells, _HARMLESS)
    )
    cells = pc.if_else(is_formula, pc.binary_join_element_wise("'", cells, ""), cells)
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
    # A spreadsheet may split at another separator, but a decimal comma hides no formula.
    comma = "," if delimiter == "," else r",\D"
    return pc.if_else(pc.match_substring_regex(cells, rf'[;\t"\r\n]|{comma}'), quoted, cells)
