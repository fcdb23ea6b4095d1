"""The many ways in which files write one word, one number, or nothing."""

from typing import Any

from numpy.typing import NDArray

from ..data.labels import PADDING, QUOTES

Row = list[str]
Texts = NDArray[Any]
"""An array of NumPy's strings of any length."""

# In lower case. A label column may still use some of these for a class.
MISSING = frozenset(
    {"", "?", "-", "--", "---", "–", "—", ".", "..", "...", "*", "na", "n/a", "n.a.", "n.a", "nan"}
    | {"-nan", "null", "<null>", "none", "nil", "missing", "<na>", "\\n", "nd", "n.d."}
    | {"inf", "+inf", "-inf", "infinity", "-infinity", "#n/a", "#na", "#nv", "#div/0!", "#value!"}
    | {"#num!", "#ref!", "#name?", "#null!"}
)

# Spellings of one class. The first is its number.
SYNONYMS = (("1", "true", "yes"), ("0", "false", "no"))


def number_name(value: float) -> str:
    """Spell a number in one way: 1, 1.0 and +1 are all "1"."""
    return repr(float(value) + 0.0).removesuffix(".0")


def trim(cell: str) -> str:
    """Strip spaces and quotes from the ends of a cell."""
    return cell.strip(PADDING + QUOTES)
