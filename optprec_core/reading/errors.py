"""The ways in which a file is refused."""

from typing import Any

from .. import limits
from .phrases import quoted


class AmbiguousFileError(ValueError):
    """The file can be read in several ways, and nothing in it tells which is meant.

    Attributes
    ----------
    question : str
        What to ask the file's owner.
    argument : str
        The keyword of `read_dataset` that settles it.
    choices : dict
        Each answer in plain words, with the value of that keyword.
    """

    def __init__(self, question: str, argument: str, choices: dict[str, object]) -> None:
        cures = " or ".join(f"{argument}={value!r} ({words})" for words, value in choices.items())
        super().__init__(f"{question} Pass {cures}.")
        self.question = question
        self.argument = argument
        self.choices = choices

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.question, self.argument, self.choices)


def damaged(kind: str) -> ValueError:
    """Return the error for a file that begins like a known format and then breaks its rules."""
    return ValueError(f"This {kind} is damaged or cut short. Save it again, or export it as CSV.")


def too_many(what: str, limit: int) -> ValueError:
    """Return the error for a table past one of the limits."""
    return ValueError(f"The table has more than {limit:,} {what}, the limit. Use a part of it.")


def too_long(what: str, limit: int) -> ValueError:
    """Return the error for a line or a cell past its limit."""
    return ValueError(
        f"{what} is longer than {limit:,} characters, the limit. "
        "Give each object a line of its own, and leave out long texts."
    )


def long_cell(start: str) -> ValueError:
    """Return the error for a cell past the limit, given how it starts."""
    return too_long(f"The cell at {quoted(start[:100])}", limits.MAX_CELL_CHARACTERS)


def check_shape(n_rows: int, n_columns: int) -> None:
    """Refuse a table that is past the limits. Call this before allocating it."""
    if n_rows > limits.MAX_ROWS:
        raise too_many("rows", limits.MAX_ROWS)
    if n_columns > limits.MAX_COLUMNS:
        raise too_many("columns", limits.MAX_COLUMNS)
    if n_rows * n_columns > limits.MAX_CELLS:
        raise too_many("cells", limits.MAX_CELLS)


def check_unpacked(n_bytes: int) -> None:
    """Refuse a compressed file whose contents are past the limit."""
    if n_bytes > limits.MAX_UNPACKED_BYTES:
        raise ValueError(
            f"The file unpacks to more than {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB, "
            "the limit. Use a part of it."
        )
