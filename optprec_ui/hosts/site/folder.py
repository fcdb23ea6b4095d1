"""Writes the site's files, and touches none that an earlier build did not make."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

MARKER = ".optprec-site"
_HEADING = "These files were made by `optprec site`, and its next build replaces them."
_BESIDE = ".optprec-site-next"
_HARMLESS = (".git", ".DS_Store", _BESIDE)


def made_before(folder: Path) -> set[Path]:
    """The files of the last build. Raises a ValueError if the folder is somebody else's."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a new folder, and after it any scenes.")
    with suppress(FileNotFoundError):
        heading, *names = (folder / MARKER).read_text("utf-8", "replace").splitlines() or [""]
        if heading == _HEADING:
            return {folder / name for name in names if _lies_in(folder, folder / name)}
    if folder.exists() and any(path.name not in _HARMLESS for path in folder.iterdir()):
        raise ValueError(
            f"{folder} holds files, and was not made by this command. Name a new or empty folder."
        )
    return set()


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the last build. What the user has added since, such as a CNAME, stays.

    All is written beside the site, and then moved into it in the order of `files`, which has the
    pages after what they load. Old files go last. So every page works, wherever this is cut short.
    """
    old, new = made_before(folder), {folder / name: content for name, content in files.items()}
    for path in sorted(new.keys() - old):
        if path.exists() or not _lies_in(folder, path):
            raise ValueError(f"{path} was not made by this command. Move it out of the way.")
    beside = folder / _BESIDE
    shutil.rmtree(beside, ignore_errors=True)
    beside.mkdir(parents=True)
    try:
        for i, content in enumerate(new.values()):
            (beside / str(i)).write_bytes(content)
        # Both lists first, so that a build which is cut short leaves nothing unaccounted for.
        _list(folder, old | new.keys())
        for i, path in enumerate(new):
            path.parent.mkdir(parents=True, exist_ok=True)
            (beside / str(i)).replace(path)
        _remove(folder, old - new.keys())
        _list(folder, set(new))
    finally:
        shutil.rmtree(beside)


def _remove(folder: Path, paths: set[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)
        with suppress(OSError):
            for emptied in path.relative_to(folder).parents[:-1]:
                (folder / emptied).rmdir()


def _lies_in(folder: Path, path: Path) -> bool:
    """Whether it is truly there, and no ".." or symbolic link leads elsewhere."""
    inside = path.is_relative_to(folder) and path != folder
    return inside and path.resolve() == folder.resolve() / path.relative_to(folder)


def _list(folder: Path, paths: set[Path]) -> None:
    names = sorted(path.relative_to(folder).as_posix() for path in paths)
    listing = folder / _BESIDE / MARKER
    listing.write_text("\n".join([_HEADING, *names, ""]), "utf-8")
    listing.replace(folder / MARKER)
