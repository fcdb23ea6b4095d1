"""Recognise a file's format by its content."""

import re
from dataclasses import replace

from ..data.dataset import Dataset
from .arff import is_arff, read_arff
from .columnar import read_parquet, read_statistics
from .decoding import decode
from .delimited import read_delimited
from .libsvm import is_libsvm, read_libsvm
from .matrices import read_matlab, read_numpy
from .records import is_json, read_json
from .source import Archive, Source, decompress, load
from .table import Options, Table
from .workbook import read_workbook

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}
_STATISTICS = {
    "Stata": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0",
    "SPSS": rb"\$FL[23]",
    "SAS": rb"\0{12}\xc2\xea\x81\x60",
    "SAS transport": rb"HEADER RECORD\*{7}LIB",
}
# What the explorer's points and a ranked file have beside their owner's columns.
_OUR_MARK = "accepted at stage"
_OURS = ("score", "rank", "precision", _OUR_MARK, "removed at stage", "verdict")


def read_table(
    path_or_file: Source,
    *,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    like: Dataset | None = None,
) -> Table:
    """Read the columns of a file. An argument that is None is guessed.

    Parameters
    ----------
    path_or_file : path, file object or bytes
        Delimited text, Excel, ARFF, KEEL, LIBSVM, MATLAB, NumPy, Parquet, Stata, SPSS, SAS or JSON
        records, which may be compressed. A file object is read from its start; `io.StringIO` holds
        pasted text.
    sheet : str or int, optional
        The sheet of a workbook, by name or by position from 0. By default it is the first visible
        one with 20 rows of data, or else the one with most. A merged cell holds for all its rows.
    delimiter : str, optional
        The character between cells. " " stands for any run of spaces.
    decimal : {".", ","}, optional
        The decimal mark. The other of the two is then a thousands separator.
    header : bool, optional
        Whether a row of column names stands above the data.
    encoding : str, optional
        The encoding of a text file, by its Python name.
    like : Dataset, optional
        The training data, if this file is to be ranked. The header is then the row that names its
        features, a doubtful number takes its decimal mark, and no row is left out.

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

    if like and like.text_name:
        # The file has a column of text, and none for each word.
        like = replace(like, feature_names=(*like.without_words().feature_names, like.text_name))
    options = Options(sheet, delimiter, decimal, header, encoding, like)
    try:
        return _with_our_columns_marked(_read(load(path_or_file), options))
    except MemoryError:
        raise ValueError(
            "There is not enough memory to read this file. Use a part of it."
        ) from None


def _with_our_columns_marked(table: Table) -> Table:
    """A fit's results are no features. Of two columns with one name, ours is the later."""
    last = {re.sub(r" \(\d+\)$", "", name): name for name in table.column_names}
    if _OUR_MARK not in last:
        return table
    is_points = "removed at stage" in last
    ours = (last[name] for name in _OURS if name in last and (is_points or name != "precision"))
    label = last.get("positive") if is_points else None
    return replace(table, declared_label=label, declared_unused=tuple(ours))


def _read(content: bytes | str, options: Options) -> Table:
    if isinstance(content, bytes):
        content = decompress(content)
        if content.startswith((b"PK\3\4", b"PK\5\6")):
            archive = Archive(content)
            if _WORKBOOK_PARTS.intersection(archive.names):
                archive.verify()
                return read_workbook(content, options)
            if archive.names and all(name.endswith(".npy") for name in archive.names):
                return read_numpy({name: archive.read(name) for name in archive.names})
            content = archive.only_member()
        if content.startswith(_OLD_EXCEL):
            return read_workbook(content, options)
        if content.startswith(b"\x93NUMPY"):
            return read_numpy({"X": content})
        if content.startswith(b"PAR1\x15"):
            return read_parquet(content, options)
        if re.match(rb"MATLAB \d\.\d MAT-file", content):
            return read_matlab(content)
        for program, start in _STATISTICS.items():
            if re.match(start, content):
                return read_statistics(content, program, options)

    text, notes = decode(content, options.encoding)
    if re.match(r"(?i)\s*(?:<\?xml|<!doctype|<html|<table|%PDF-|\{\\rtf)", text):
        raise ValueError("This is a web page or a document, not data. Export its table as CSV.")
    # Pasted from a chat or a README. The lines stay, so that rows keep their numbers.
    if "```" in text[:100]:
        text = re.sub(r"(?m)^```\w*$", "", text)
    if options.delimiter is None and is_json(text):
        table = read_json(text, options)
    elif is_arff(text):
        table = read_arff(text)
    elif options.delimiter is None and is_libsvm(text):
        table = read_libsvm(text, options)
    else:
        table = read_delimited(text, options)
    return table.noting(*notes)
