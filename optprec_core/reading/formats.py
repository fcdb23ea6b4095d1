"""Recognise a file's format by its content."""

import re
from dataclasses import replace

from .arff import is_arff, read_arff
from .decoding import decode
from .delimited import read_delimited
from .libsvm import is_libsvm, read_libsvm
from .matrices import read_matlab, read_numpy
from .parquet import read_parquet
from .records import is_json, read_json
from .source import Archive, Source, decompress, load
from .table import Table
from .workbook import read_workbook

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}


def read_table(
    path_or_file: Source,
    *,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> Table:
    """Read the columns of a file. An argument that is None is guessed.

    Parameters
    ----------
    path_or_file : path, file object or bytes
        Delimited text, Excel, ARFF, KEEL, LIBSVM, MATLAB, NumPy, Parquet or JSON records, which
        may be compressed. A file object is read from its start; `io.StringIO` holds pasted text.
    sheet : str or int, optional
        The sheet of a workbook, by name or by position from 0.
    delimiter : str, optional
        The character between cells. " " stands for any run of spaces.
    decimal : {".", ","}, optional
        The decimal mark. The other of the two is then a thousands separator.
    header : bool, optional
        Whether a row of column names stands above the data.
    encoding : str, optional
        The encoding of a text file, by its Python name.

    Returns
    -------
    Table

    Raises
    ------
    AmbiguousFileError
        If only the file's owner can tell how it is meant.
    ValueError
        If the file is unreadable, damaged or past a limit.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"{decimal!r} cannot be the decimal mark. Give '.' or ','.")
    if header is not None and not isinstance(header, bool):
        raise ValueError(f"header={header!r} is not understood. Give True, False or None.")

    try:
        return _read(load(path_or_file), sheet, delimiter, decimal, header, encoding)
    except MemoryError:
        raise ValueError(
            "There is not enough memory to read this file. Use a part of it."
        ) from None


def _read(
    content: bytes | str,
    sheet: str | int | None,
    delimiter: str | None,
    decimal: str | None,
    header: bool | None,
    encoding: str | None,
) -> Table:
    if isinstance(content, bytes):
        content = decompress(content)
        if content.startswith((b"PK\3\4", b"PK\5\6")):
            archive = Archive(content)
            if _WORKBOOK_PARTS.intersection(archive.names):
                archive.verify()
                return read_workbook(content, sheet=sheet, decimal=decimal, header=header)
            if archive.names and all(name.endswith(".npy") for name in archive.names):
                return read_numpy({name: archive.read(name) for name in archive.names})
            content = archive.only_member()
        if content.startswith(_OLD_EXCEL):
            return read_workbook(content, sheet=sheet, decimal=decimal, header=header)
        if content.startswith(b"\x93NUMPY"):
            return read_numpy({"X": content})
        if content.startswith(b"PAR1\x15"):
            return read_parquet(content, decimal=decimal)
        if re.match(rb"MATLAB \d\.\d MAT-file", content):
            return read_matlab(content)

    text, notes = decode(content, encoding)
    if re.match(r"(?i)\s*(?:<\?xml|<!doctype|<html|<table|%PDF-|\{\\rtf)", text):
        raise ValueError("This is a web page or a document, not data. Export its table as CSV.")
    # Pasted from a chat or a README. The lines stay, so that rows keep their numbers.
    if "```" in text[:100]:
        text = re.sub(r"(?m)^```\w*$", "", text)
    if delimiter is None and is_json(text):
        table = read_json(text, decimal=decimal, header=header)
    elif is_arff(text):
        table = read_arff(text)
    elif delimiter is None and is_libsvm(text):
        table = read_libsvm(text)
    else:
        table = read_delimited(text, delimiter=delimiter, decimal=decimal, header=header)
    return replace(table, notes=(*notes, *table.notes))
