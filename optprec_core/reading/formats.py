"""Recognise a file's format by its content."""

from dataclasses import replace

from .decoding import decode
from .delimited import read_delimited
from .source import Source, decompress, load
from .table import Table


def read_table(
    path_or_file: Source,
    *,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> Table:
    """Read the columns of a file. An argument that is None is guessed."""
    content = load(path_or_file)
    if isinstance(content, bytes):
        content = decompress(content)
    text, notes = decode(content, encoding)
    table = read_delimited(text, delimiter=delimiter, decimal=decimal, header=header)
    return replace(table, notes=(*notes, *table.notes))
