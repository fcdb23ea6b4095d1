"""Read the sparse text format of LIBSVM and SVMlight."""

import io
import re

import numpy as np

from .. import limits
from .column import Column
from .errors import check_shape, too_many
from .numerals import matches
from .phrases import quoted
from .splitting import split_lines
from .table import Table

_NUMBER = r"[-+]?(?:[0-9.]+(?:[eE][-+]?[0-9]+)?|(?i:nan|inf))"
_ROW = rf"^\s*{_NUMBER}(?:\s+qid:[0-9]+)?(?:\s+[0-9]+:{_NUMBER})*\s*(?:#.*)?$"


def is_libsvm(text: str) -> bool:
    """Whether the first rows are a number followed by index:value pairs."""
    lines = [line.partition("#")[0].split() for line in text[:100_000].split("\n")]
    rows = [words for words in lines if words][:20]
    pairs = [words[1] for words in rows if len(words) > 1]
    return (
        bool(pairs)
        and all(re.fullmatch(_NUMBER, words[0]) for words in rows)
        and all(re.fullmatch(r"(?:qid|[0-9]+):[^:,;]*", pair) for pair in pairs)
        # "17 12:30 4.5" is a row with a time of day in it.
        and all(":" in word for word in next(words for words in rows if len(words) > 1)[1:-1])
        and any(":" in words[-1] for words in rows)
    )


def read_libsvm(text: str) -> Table:
    """Read LIBSVM text. The label comes first, as in the file."""
    # Importing scikit-learn takes longer than reading most files.
    from sklearn.datasets import load_svmlight_file

    lines, row_ids = split_lines(text)
    is_row = ~matches(lines, r"^\s*#")
    lines, row_ids = lines.filter(is_row), row_ids[is_row]
    check_shape(len(lines), 1)
    if len(faulty := np.flatnonzero(~matches(lines, _ROW))):
        raise ValueError(
            f"Row {row_ids[faulty[0]]}, {quoted(lines[int(faulty[0])].as_py())}, is not a label "
            "followed by index:value pairs. Mend or remove that row."
        )
    try:
        content = io.BytesIO("\n".join(lines.to_pylist()).encode())
        X, y = load_svmlight_file(content, zero_based=True)
    except OverflowError:
        raise too_many("columns", limits.MAX_COLUMNS) from None
    except ValueError:
        raise ValueError(
            "This LIBSVM file has a malformed number, or indices out of order. "
            "List each row's indices once, from low to high."
        ) from None
    first = 0 if (X.indices == 0).any() else 1
    check_shape(X.shape[0], X.shape[1] - first + 1)
    names = ("label", *(f"feature {index}" for index in range(first, X.shape[1])))
    columns = map(Column.from_numbers, [y, *X.toarray(order="F").T[first:]])
    return Table(names, tuple(columns), row_ids, declared_label="label")
