"""Pieces of notes and messages, kept to one short line whatever the file holds."""

from collections.abc import Sequence

from ..arrays import Ints

_LONGEST_QUOTE = 40


def quoted(text: object) -> str:
    """Quote a name or a value from the file."""
    line = " ".join(str(text).split())
    return repr(line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + "…")


def counted(count: int, noun: str) -> str:
    """Return "1 row" or "2 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str] | Ints, most: int = 6) -> str:
    """List the first few names or row numbers, and count the others."""
    shown = ", ".join(quoted(item) if isinstance(item, str) else str(item) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def rows_named(row_ids: Ints) -> str:
    """Return "row 4" or "rows 4, 9"."""
    return f"{'row' if len(row_ids) == 1 else 'rows'} {listed(row_ids)}"


def class_counts(classes: dict[str, int], most: int = 3) -> str:
    """Return "7 × 'no', 3 × 'yes'" for the largest classes, and count the others."""
    largest = sorted(classes, key=lambda name: -classes[name])[:most]
    shown = ", ".join(f"{classes[name]:,} × {quoted(name)}" for name in largest)
    return shown if len(classes) <= most else f"{shown} and {len(classes) - most:,} more"
