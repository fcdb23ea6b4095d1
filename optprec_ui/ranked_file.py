"""Another file's rows as CSV, best first. Arrow writes it, since it may have a million of them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from optprec_core.explain.fates import NEVER
from optprec_core.explain.new_rows import Ranked
from optprec_core.explain.run import Run
from optprec_core.reading.table import Table, distinct_names

from .notation import counted
from .spreadsheet import FORMULA, SEPARATOR, csv_field, csv_text

_OURS = ("score", "rank", "accepted at stage", "verdict")
_NUMBER = r"^[-+]?[0-9.,]*[0-9][.,]?([eE][-+]?[0-9]+)?$"
_BATCH_ROWS = 100_000


def ranked_csv(run: Run, table: Table, ranked: Ranked) -> bytes:
    """The table's own columns as they were written, and after them ours."""
    names = run.training.feature_names
    remarks = ["", *(f", with a far-out value in {name}" for name in names)]
    verdicts = [verdict + remark for remark in remarks for verdict in ("not flagged", "flagged")]
    codes = np.append(2 * (ranked.far + 1) + ranked.flagged, len(verdicts) + ranked.gaps)
    verdicts += [f"not scored: no usable value in {name}" for name in names]
    unscored = pa.nulls(len(ranked.gaps), pa.string())
    figures = (
        pa.array(ranked.scores),
        pa.array(ranked.ranks),
        pa.array(ranked.accepted_by, mask=ranked.accepted_by == NEVER),
    )
    ours = [pa.concat_arrays([each.cast(pa.string()), unscored]) for each in figures]
    ours.append(pa.array(map(csv_field, verdicts)).take(codes))
    # Joined first, so that each row is fetched from memory once and not cell by cell.
    own = _joined([_fields(each.written, each.words is None) for each in table.columns])
    parts = [csv_text(distinct_names([*table.column_names, *_OURS]), []).encode()]
    for start in range(0, len(table), _BATCH_ROWS):
        batch = slice(start, start + _BATCH_ROWS)
        lines = _joined([own.take(ranked.rows[batch]), *(each[batch] for each in ours)])
        text = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\r\n")
        parts += [text[0].as_buffer(), b"\r\n"]
    return b"".join(parts)


def summary(ranked: Ranked) -> str:
    return f"Ranked {counted(len(ranked.scores), 'row')}, and flagged {ranked.flagged.sum():,}."


def _joined(columns: list[pa.Array]) -> pa.Array:
    return pc.binary_join_element_wise(*columns, ",", null_handling="replace")


def _fields(cells: pa.Array, all_numbers: bool) -> pa.Array:
    """What `csv_field` does to a text, but a number such as -1.5 stays a number."""
    content = cells.buffers()[2]
    if all_numbers and not (content and content.to_pybytes().translate(None, b"0123456789.+-eE")):
        return cells
    is_formula = pc.and_not(
        pc.match_substring_regex(cells, f"^({FORMULA})"), pc.match_substring_regex(cells, _NUMBER)
    )
    cells = pc.if_else(is_formula, pc.binary_join_element_wise("'", cells, ""), cells)
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(cells, SEPARATOR), quoted, cells)
