"""Read named arrays, from MATLAB or NumPy, and put the ones that belong together in a table."""

import io
import math
import re
import struct
import tokenize
import warnings
import zlib
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from .cells import Cells, as_text, table_of
from .column import Column
from .errors import check_shape, check_unpacked, damaged
from .isolation import run_reader
from .names import LABEL_NAMES
from .native_readers import UNREADABLE
from .phrases import listed, quoted
from .source import Archive
from .table import Options, Table

Arrays = dict[str, NDArray[Any]]

_MATRIX_NAME = re.compile(r"(.*\.)?(x|data|features|fea|(x_?train|train_?x))", re.I)
_NAMES_NAME = re.compile(r"(.*\.)?((feature|column|col|var)_?names|columns)", re.I)
_MATLAB_HEADER = 128
_MATLAB_COMPRESSED = 15


def read_matlab(content: bytes) -> Table:
    """Read a MATLAB file of version 5 to 7."""
    if content.startswith(b"MATLAB 7.3"):
        raise ValueError("MATLAB 7.3 files are not supported. Save it with save(..., '-v7').")
    _check_matlab_size(content)
    archive = Archive(run_reader("MATLAB file", content))
    members = {name: archive.read(name) for name in archive.names}
    listing = np.load(io.BytesIO(members.pop(f"{UNREADABLE}.npy")))
    return _read_arrays(
        members,
        {name: int(length) for name, length in listing.tolist()},
        "Variable {} may hold the labels, but is a string array, a categorical, a table or a cell "
        "array with an empty or nested cell, which cannot be read. Save the features as a matrix X "
        "and the labels as y: numbers, or cellstr(y) without empty strings. Or use writetable.",
    )


def _check_matlab_size(content: bytes) -> None:
    """A variable does not say how large it is until it is unpacked, so unpack it in pieces."""
    order = "<" if content[126:128] == b"IM" else ">"
    position, total = _MATLAB_HEADER, 0
    while position + 8 <= len(content):
        kind, size = struct.unpack_from(f"{order}II", content, position)
        start, position = position + 8, position + 8 + size
        if position > len(content) + 8 or not size:
            raise damaged("MATLAB file")
        if kind == _MATLAB_COMPRESSED:
            stream = zlib.decompressobj()
            for piece in range(start, position, 4096):
                try:
                    total += len(stream.decompress(content[piece : min(piece + 4096, position)]))
                except zlib.error:
                    raise damaged("MATLAB file") from None
                check_unpacked(total)


def read_numpy(members: dict[str, bytes]) -> Table:
    """Read arrays in the .npy format, given by name."""
    return _read_arrays(
        members,
        {},
        "Array {} holds pickled objects, which are unsafe to load. "
        "Save it as numbers or with astype(str).",
    )


def _read_arrays(members: dict[str, bytes], unreadable: dict[str, int], refusal: str) -> Table:
    """Make a table of arrays, unless its label may be one that cannot be read.

    `unreadable` gives the length of each such array, or 0 if that is not known. `refusal` is the
    message, with a place for their names.
    """
    loaded = {name.removesuffix(".npy"): _load(content) for name, content in members.items()}
    if {"indptr", "indices", "data"} <= loaded.keys():
        raise ValueError("This is a sparse matrix without labels. Use numpy.savez(file, X=X, y=y).")
    arrays: Arrays = {}
    for name, array in loaded.items():
        if isinstance(array, int):
            unreadable = unreadable | {name: array}
        elif array.dtype.names:
            arrays |= {field: array[field] for field in array.dtype.names}
        else:
            arrays[name] = array
    arrays = {
        name: array.squeeze()
        for name, array in arrays.items()
        if array.dtype.kind in "biufUS" and array.size > 1 and array.squeeze().ndim <= 2
    }
    if not arrays:
        raise ValueError(
            refusal.format(listed(list(unreadable)))
            if unreadable
            else "The file holds no matrix. Save the features as X and the labels as y."
        )
    table = _assemble(arrays, [*(name for name in loaded if name in arrays), *unreadable])
    # Among vectors, "y" is as often a coordinate.
    has_label = table.declared_label or any(
        _is_label_name(name) and name.lower() != "y" for name in table.column_names
    )
    suspects = [
        name
        for name, length in unreadable.items()
        if _is_label_name(name) or (length in (0, len(table)) and not _NAMES_NAME.fullmatch(name))
    ]
    if suspects and not has_label:
        raise ValueError(refusal.format(listed(suspects)))
    return table


def _load(content: bytes) -> NDArray[Any] | int:
    """Return a view of the bytes, so that a header cannot ask for memory, or a pickle's length."""
    file = io.BytesIO(content)
    try:
        with warnings.catch_warnings(action="ignore"):
            is_first_version = npy.read_magic(file) == (1, 0)
            read = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
            shape, is_fortran, dtype = read(file)
        if dtype.hasobject:
            return max(shape, default=1)
        flat = np.frombuffer(content, dtype, count=math.prod(shape), offset=file.tell())
        return flat.reshape(shape, order="F" if is_fortran else "C")
    except (ValueError, TypeError, LookupError, OverflowError, SyntaxError, tokenize.TokenError):
        raise damaged("NumPy file") from None


def _is_label_name(name: str) -> bool:
    last = name.lower().rpartition(".")[2]
    return last in LABEL_NAMES or bool(re.fullmatch("gnd|y_?train|train_?(y|labels)", last))


def _assemble(arrays: Arrays, all_names: list[str]) -> Table:
    vectors = {name: array for name, array in arrays.items() if array.ndim == 1}
    headings = [name for name in vectors if _NAMES_NAME.fullmatch(name)]
    labels = [name for name in vectors if _is_label_name(name)]
    matrices = [name for name in arrays if name not in vectors]
    notes: list[str] = []
    named: list[tuple[str, NDArray[Any]]] = []
    used = set(headings)
    if matrices:
        name = max(matrices, key=lambda key: (bool(_MATRIX_NAME.fullmatch(key)), arrays[key].size))
        matrix = arrays[name]
        lengths = {len(vectors[key]) for key in labels or vectors.keys() - used}
        if matrix.shape[0] not in lengths and matrix.shape[1] in lengths:
            matrix = matrix.T
            notes.append(f"Each column of {quoted(name)} was taken for an object.")
        n_rows, n_columns = matrix.shape
        check_shape(n_rows, n_columns)
        if labels and n_rows not in lengths:
            raise ValueError(
                f"{quoted(name)} has {n_rows:,} rows but {quoted(labels[0])} has "
                f"{len(vectors[labels[0]]):,} labels. Save one label for each row."
            )
        # An array that is the whole table has no header, like a text file.
        is_alone = n_rows not in lengths
        names = ["" if is_alone else f"{name}{j + 1}" for j in range(n_columns)]
        for heading in headings:
            if len(vectors[heading]) == n_columns:
                names = _strings(vectors[heading])
        named = list(zip(names, matrix.T, strict=True))
        used.add(name)
    else:
        n_rows = Counter(len(vectors[key]) for key in labels or vectors).most_common(1)[0][0]

    fitting = [key for key in vectors if len(vectors[key]) == n_rows and key not in used]
    label = next((key for key in labels if key in fitting), None) if matrices else None
    # Beside X and y, another vector of that length is likelier a test set's labels than a feature.
    fitting = fitting if label is None else [label]
    named += [(key, vectors[key]) for key in fitting]
    check_shape(n_rows, len(named))
    if unused := [key for key in all_names if key not in used.union(fitting)]:
        notes.append(f"Skipped the other arrays: {listed(unused)}.")
    names, parts = [as_text(name) for name, _ in named], [_part(values) for _, values in named]
    table = table_of(names, parts, np.arange(n_rows) + 1, Options(decimal=".")).noting(*notes)
    return replace(table, declared_label=None if label is None else table.column_names[-1])


def _strings(values: NDArray[Any]) -> list[str]:
    if values.dtype.kind == "S":
        return [value.decode(errors="replace") for value in values.tolist()]
    if values.dtype.kind == "U":
        # NumPy does not check that stored characters exist.
        raw = values.astype(values.dtype.newbyteorder("<")).tobytes()
        text, step = raw.decode("utf-32-le", errors="replace"), values.dtype.itemsize // 4
        return [text[i * step : (i + 1) * step].rstrip("\0") for i in range(len(values))]
    return [str(value) for value in values.tolist()]


def _part(values: NDArray[Any]) -> Cells | Column:
    return Cells.of(_strings(values)) if values.dtype.kind in "US" else Column.from_numbers(values)
