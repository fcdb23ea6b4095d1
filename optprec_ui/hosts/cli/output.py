"""A command's output: the file that it writes, and the user's text that it prints."""

import os
import shutil
import sys
from pathlib import Path
from typing import TextIO


def write_whole(path: Path, content: bytes) -> None:
    """Write beside a file and then replace it, so that a failure leaves the old one as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    beside = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        beside.write_bytes(content)
        if target.exists():
            target.open("ab").close()
            shutil.copymode(target, beside)
        beside.replace(target)
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from None
    finally:
        if beside.exists():
            beside.unlink()


def say(text: str, to: TextIO | None = None) -> None:
    encoding = (to or sys.stdout).encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding), file=to)


def printable(text: str) -> str:
    """Keep a file's text from breaking the line or steering the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def status(text: str) -> None:
    """Say how far long work is, on a terminal's last line. An empty text clears that."""
    if sys.stderr.isatty():
        print(f"\r{text:<50}\r", end="", file=sys.stderr, flush=True)
