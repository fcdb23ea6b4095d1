"""Printing a user's text."""

import sys
from typing import TextIO


def say(text: str, to: TextIO | None = None) -> None:
    encoding = (to or sys.stdout).encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding), file=to)


def printable(text: str) -> str:
    """Keep a file's text from breaking the line or steering the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
