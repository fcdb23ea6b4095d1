"""Read the sparse text format of LIBSVM and SVMlight."""

import io
import re
from itertools import compress, islice

from .. import limits
from .column import Column
from .errors import check_shape, too_many
from .phrases import quoted
from .splitting import split_lines
from .table import Options, Table

_NUMBER = r"[-+]?(?:[0-9.]+(?:[eE][-+]?[0-9]+)?|(?i:nan|inf))"
_ROW = re.compile(rf"\s*{_NUMBER}(?:\s+qid:[0-9]+)?(?:\s+[0-9]+:{_NUMBER})*+\s*(?:#.*)?")


def is_libsvm(text: str) -> bool:
    """Whether the first rows are a number followed by index:value pairs."""
    lines = (line.partition("#")[0].split() for line in text[:100_000].split("\n"))
    rows = list(islice(filter(None, lines), 20))
    pairs = [words[1] for words in rows if len(words) > 1]
    return (
        bool(pairs)
        and all(re.fullmatch(_NUMBER, words[0]) for words in rows)
        and all(re.fullmatch(r"(?:qid|[0-9]+):[^:,;]*", pair) for pair in pairs)
        # "17 12:30 4.5" is a row with a time of day in it.
        and all(":" in word for word in next(words for words in rows if len(words) > 1)[1:-1])
        and any(":" in words[-1] for words in rows)
    )


def read_libsvm(text: str, options: Options) -> Table:
    """Read LIBSVM text. The label comes first, as in the file."""
    # Importing scikit-learn takes longer than reading most files.
    from sklearn.datasets import load_svmlight_file

    lines, row_ids = split_lines(text)
    is_row = [not line.lstrip().startswith("#") for line in lines]
    lines, row_ids = list(compress(lines, is_row)), row_ids[is_row]
    check_shape(len(lines), 1)
    for line, row_id in zip(lines, row_ids, strict=True):
        if not _ROW.fullmatch(line):
            raise ValueError(
                f"Row {row_id}, {quoted(line)}, is not a label followed by index:value pairs. "
                "Mend or remove that row."
            )
    try:
        X, y = load_svmlight_file(io.BytesIO("\n".join(lines).encode()), zero_based=True)
    except OverflowError:
        raise too_many("columns", limits.MAX_COLUMNS) from None
    except ValueError:
        raise ValueError(
            "This LIBSVM file has a malformed number, or indices out of order. "
            "List each row's indices once, from low to high."
        ) from None
    # A file to rank need not mention each feature that training had.
    trained = " ".join(options.like.feature_names if options.like else ())
    indices = [int(index) for index in re.findall(r"feature ([0-9]{1,4})\b", trained)]
    X.resize(X.shape[0], max(X.shape[1], max(indices, default=0) + 1))
    first = 0 if 0 in indices or (X.indices == 0).any() else 1
    check_shape(X.shape[0], X.shape[1] - first + 1)
    names = ("label", *(f"feature {index}" for index in range(first, X.shape[1])))
    columns = map(Column.from_numbers, [y, *X.toarray(order="F").T[first:]])
    return Table(names, tuple(columns), row_ids, declared_label="label")
