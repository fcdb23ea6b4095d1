"""The files that a class has handed in: in folders, and in zips as course systems export them."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from optprec_core.limits import MAX_FILE_BYTES, MEGABYTE

_DEEPEST_ZIP = 3
# What zipfile raises for a damaged, an encrypted or an unknown kind of file.
_FAULTS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


class Collected(NamedTuple):
    """A file's place, and the way to its content, which raises a ValueError if there is none."""

    name: str
    read: Callable[[], bytes]


def collected(source: Path, stack: ExitStack, table: Path | None) -> Iterator[Collected]:
    """Every file in a folder or a zip, by name, but for an earlier `table`. `stack` closes zips."""
    if not source.exists():
        raise ValueError(f"There is no folder or file {source}. Check its name.")
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        name = path.relative_to(source).as_posix() if source.is_dir() else path.name
        if table and table.resolve() == path.resolve():
            continue
        if path.is_file() and (path == source or not _is_clutter(name)):
            # A whole class's zip may be large, so it is not read at once.
            yield from _opened(name, partial(io.FileIO, path), stack, 0, path == source)


def _opened(
    name: str,
    opener: Callable[[], IO[bytes]],
    stack: ExitStack,
    depth: int,
    is_source: bool = False,
) -> Iterator[Collected]:
    if not name.lower().endswith(".zip") or depth == _DEEPEST_ZIP:
        yield Collected(name, partial(_content, opener))
        return
    try:
        file = io.BytesIO(_content(opener)) if depth else stack.enter_context(opener())
        archive = stack.enter_context(zipfile.ZipFile(file))
    except (*_FAULTS, ValueError):
        yield Collected(name, _damaged_zip)
        return
    for member in sorted(archive.infolist(), key=lambda each: each.filename):
        inside = member.filename.replace("\\", "/")
        if not inside.endswith("/") and not _is_clutter(inside):
            whole = inside if is_source else f"{name}/{inside}"
            yield from _opened(whole, partial(archive.open, member), stack, depth + 1)


def _is_clutter(name: str) -> bool:
    """What systems leave in folders by themselves."""
    parts = PurePosixPath(name).parts
    hidden = any(part.startswith(".") and part != ".." for part in parts)
    return hidden or bool({"__MACOSX", "Thumbs.db", "desktop.ini"} & set(parts))


def _content(opener: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opener() as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except _FAULTS as error:
        raise ValueError(f"This file cannot be read ({error}). Ask for a fresh copy.") from error
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"This file is over {MAX_FILE_BYTES // MEGABYTE} MB, and so no hand-in.")
    return content


def _damaged_zip() -> bytes:
    raise ValueError("This zip is damaged or too large. Ask for a fresh copy.")
