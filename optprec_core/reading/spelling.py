"""The many ways in which files write one word, one number, or nothing."""

import unicodedata

PADDING = " \t\n\f\v\u00a0\u202f\u2009\u3000"
QUOTES = "\"'“”‘’"

# In lower case. A label column may still use some of these for a class.
MISSING = frozenset(
    {"", "?", "-", "--", "---", "–", "—", ".", "..", "...", "*", "na", "n/a", "n.a.", "n.a", "nan"}
    | {"-nan", "null", "<null>", "none", "nil", "missing", "<na>", "\\n", "nd", "n.d."}
    | {"inf", "+inf", "-inf", "infinity", "-infinity", "#n/a", "#na", "#nv", "#div/0!", "#value!"}
    | {"#num!", "#ref!", "#name?", "#null!"}
)

# Spellings of one class. The first is its number.
SYNONYMS = (("1", "true", "yes"), ("0", "false", "no"))
# The class of the unmarked rows, in a column that marks some rows and leaves the rest empty.
EMPTY_CLASS = "(empty)"


def number_name(value: float) -> str:
    """Spell a number in one way: 1, 1.0 and +1 are all "1"."""
    return repr(float(value) + 0.0).removesuffix(".0")


def fold(word: str) -> str:
    """Spell a word in one way, whatever its case, spaces and quotes."""
    return " ".join(unicodedata.normalize("NFKC", word).strip(PADDING + QUOTES).casefold().split())
