"""The files that a lesson may read: those in its own folder, and no others."""

from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

from optprec_core.limits import MAX_FILE_BYTES, MEGABYTE

Files = Callable[[str], bytes]
"""Gives the content of a file that a lesson names, or raises a ValueError."""


def in_folder(folder: Path) -> Files:
    def read(name: str) -> bytes:
        path = (folder / _relative(name)).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise ValueError(_outside(name))
        if not path.is_file():
            raise ValueError(
                f"There is no file “{name}” beside the lesson. Put it there, or correct its name."
            )
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"“{name}” is over {MAX_FILE_BYTES // MEGABYTE} MB. Use a part of it.")
        return path.read_bytes()

    return read


def among(uploads: Mapping[str, bytes]) -> Files:
    """A browser gives files without their folders."""

    def read(name: str) -> bytes:
        if (content := uploads.get(_relative(name).name)) is None:
            raise ValueError(f"The file “{name}” is missing. Open it here too.")
        return content

    return read


def _relative(name: str) -> PurePosixPath:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or ":" in name or "\0" in name:
        raise ValueError(_outside(name))
    return path


def _outside(name: str) -> str:
    return (
        f"“{name[:80]}” is not in the lesson's folder, and a lesson fetches nothing. Put the file "
        "beside the lesson, and give only its name."
    )
