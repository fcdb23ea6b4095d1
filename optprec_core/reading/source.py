"""Get the contents of a path, a file object or a compressed file, within the limits."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any

from .. import limits
from .errors import check_unpacked, damaged, too_long
from .phrases import listed

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any]

# zipfile reports passwords and unknown methods as RuntimeError, and bad offsets as the last two.
_UNPACKING_ERRORS = (
    *(OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(ValueError, OverflowError),
)
_OPENERS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}
_BINARY = re.compile(rb"PK[\3\5]|\xd0\xcf\x11\xe0|\x93NUMPY|PAR1|MATLAB")
_MAY_BE_JSON = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*(?:(?:#|//).*\s*)*+[\[{]")


def load(source: Source) -> bytes | str:
    """Return all of `source`: text if it is a text file object, else bytes."""
    # One more than the limit tells a file at the limit from a larger one, without reading it all.
    most = limits.MAX_FILE_BYTES + 1
    content: bytes | str
    try:
        if isinstance(source, bytes | bytearray | memoryview):
            content = bytes(source[:most])
        elif isinstance(source, str | os.PathLike):
            with Path(source).expanduser().open("rb") as file:
                content = file.read(most)
        elif hasattr(source, "read"):
            content = _read_all(source, most)
        else:
            raise ValueError(
                f"A {type(source).__name__} is not a file. Pass a path, a file object or bytes."
            )
    except UnicodeError:
        raise ValueError(
            "The file is not in the encoding it was opened with. Open it in binary mode."
        ) from None
    except OSError as error:
        raise ValueError(
            f"Cannot read {str(source)[:200]!r}: {error.strerror or error}. Check the path."
        ) from None
    if len(content) >= most:
        raise ValueError(
            f"The file is larger than {limits.MAX_FILE_BYTES // limits.MEGABYTE} MB, the limit. "
            "Use a part of it."
        )
    return content


def _read_all(file: IO[Any], most: int) -> bytes | str:
    # An upload is read again whenever its owner answers a question about it.
    if hasattr(file, "seekable") and file.seekable():
        file.seek(0)
    parts = [file.read(most)]
    while parts[-1] and (most := most - len(parts[-1])) > 0:
        parts.append(file.read(most))
    return "".join(parts) if isinstance(parts[0], str) else b"".join(parts)


def decompress(content: bytes) -> bytes:
    """Undo gzip, bzip2 or xz. Anything else comes back as it is."""
    opener = next((opener for magic, opener in _OPENERS.items() if re.match(magic, content)), None)
    if opener is None:
        return content
    return _unpack(lambda: opener(io.BytesIO(content)), "compressed file")


def _unpack(open_file: Callable[[], IO[bytes]], kind: str) -> bytes:
    """Unpack a table in pieces, to stop as soon as it is too large or a line is too long."""
    content, line_start, limit = io.BytesIO(), 0, None
    for piece in _pieces(open_file, kind):
        start = content.tell()
        if start == 0 and not _BINARY.match(piece):
            is_json = _MAY_BE_JSON.match(piece)
            limit = limits.MAX_JSON_LINE_CHARACTERS if is_json else limits.MAX_LINE_CHARACTERS
        check_unpacked(start + content.write(piece))
        if (line_end := max(piece.rfind(b"\n"), piece.rfind(b"\r"))) >= 0:
            line_start = start + line_end + 1
        # A character may take several bytes. The exact limit is checked on the text.
        if limit and content.tell() - line_start > min(4 * limit, limits.MAX_FILE_BYTES):
            raise too_long("A line", limit)
    return content.getvalue()


def _pieces(open_file: Callable[[], IO[bytes]], kind: str) -> Iterator[bytes]:
    try:
        with open_file() as file:
            while piece := file.read(limits.MEGABYTE):
                yield piece
    except (*_UNPACKING_ERRORS, MemoryError):
        raise damaged(kind) from None


class Archive:
    """A zip file whose contents are within the limit."""

    def __init__(self, content: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _UNPACKING_ERRORS:
            raise damaged("workbook or zip file") from None
        members = self._zip.infolist()
        check_unpacked(sum(member.file_size for member in members))
        self.names = [
            member.filename
            for member in members
            if member.file_size and not PurePosixPath(member.filename).name.startswith(".")
        ]

    def read(self, name: str) -> bytes:
        """Unpack one member, to no more than its declared size."""
        try:
            with self._zip.open(name) as file:
                return file.read(self._zip.getinfo(name).file_size + 1)
        except _UNPACKING_ERRORS:
            raise damaged("zip file") from None

    def verify(self) -> None:
        """Check the declared sizes, before handing the file to a reader that ignores them."""
        for name in self._zip.namelist():
            self.read(name)

    def only_member(self) -> bytes:
        """Unpack the one file that was zipped."""
        if len(self.names) != 1:
            raise ValueError(
                f"This zip file holds {listed(self.names) or 'nothing'}, not one table. "
                "Unpack it and choose the data file."
            )
        return _unpack(lambda: self._zip.open(self.names[0]), "zip file")
