"""One column of a table, which may serve as a feature or as the label."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from .numerals import MISSING, PADDING, QUOTES

# A few slips of the keyboard do not make a column of measurements a column of text.
_NUMERIC_SHARE = 0.75


def number_name(value: float) -> str:
    """Spell a number in one way: 1, 1.0 and +1 are all "1"."""
    return repr(float(value) + 0.0).removesuffix(".0")


def fold(word: str) -> str:
    """Spell a word in one way, whatever its case, spaces and quotes."""
    return " ".join(unicodedata.normalize("NFKC", word).strip(PADDING + QUOTES).casefold().split())


@dataclass(frozen=True, eq=False)
class Column:
    """Cells that each hold a number, a word or nothing.

    Attributes
    ----------
    numbers : ndarray of shape (n_rows,)
        NaN where the cell is not a finite number.
    words : pyarrow string array or None
        The other cells, null where the cell is a number or empty. None if there are no words.
    """

    numbers: Floats
    words: pa.Array | None = None

    @classmethod
    def from_numbers(cls, values: NDArray[Any]) -> Self:
        """Take stored numbers of any type. Infinities count as missing."""
        with np.errstate(invalid="ignore", over="ignore"):
            numbers = values.astype(np.float64)
        numbers[~np.isfinite(numbers)] = np.nan
        return cls(numbers)

    @classmethod
    def from_cells(cls, numbers: Floats, cells: pa.Array) -> Self:
        """Keep as words the cells that did not become numbers."""
        words = pc.if_else(np.isnan(numbers), cells, None)
        return cls(numbers, words if words.null_count < len(words) else None)

    @cached_property
    def is_text(self) -> Bools:
        """Which cells hold a word other than the usual signs of a missing value."""
        if self.words is None:
            return np.zeros(len(self.numbers), dtype=bool)
        missing = pc.is_in(pc.utf8_lower(self.words), pa.array([*MISSING, None]))
        return ~missing.to_numpy(zero_copy_only=False)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether the column can be a feature."""
        n_numbers = int(np.isfinite(self.numbers).sum())
        return n_numbers > 0 and n_numbers >= _NUMERIC_SHARE * (n_numbers + self.is_text.sum())

    def word(self, row: int) -> str | None:
        """The word in a row, if it holds one."""
        return None if self.words is None else self.words[row].as_py()

    def has_more_classes_than(self, most: int) -> bool:
        """Look at the first rows first, which spares naming a million measurements."""
        head = slice(0, 4 * most)
        sample = Column(self.numbers[head], None if self.words is None else self.words[head])
        return len(sample.classes[0]) > most or len(self.classes[0]) > most

    @cached_property
    def classes(self) -> tuple[tuple[str, ...], Ints]:
        """The sorted class names, and each row's place among them or -1 if it has no class."""
        codes = np.full(len(self.numbers), -1, dtype=np.int64)
        is_number = np.isfinite(self.numbers)
        values, codes[is_number] = np.unique(self.numbers[is_number], return_inverse=True)
        names = [number_name(value) for value in values.tolist()]
        if self.words is None:
            return tuple(names), codes

        encoded = pc.dictionary_encode(self.words)
        indices = encoded.indices.drop_null().to_numpy()
        spellings = encoded.dictionary.to_pylist()
        keys = [fold(spelling) for spelling in spellings]
        commonest: dict[str, str] = {}
        for index, _ in Counter(indices.tolist()).most_common():
            commonest.setdefault(keys[index], " ".join(spellings[index].split()))
        kept = sorted(commonest.keys() - _signs_of_no_class(commonest, len(names)))
        places = {key: place for place, key in enumerate(kept, start=len(names))}
        is_word = self.words.is_valid().to_numpy(zero_copy_only=False)
        codes[is_word] = np.array([places.get(key, -1) for key in keys], dtype=np.int64)[indices]
        return (*names, *(commonest[key] for key in kept)), codes


def _signs_of_no_class(spellings: dict[str, str], n_numbers: int) -> set[str]:
    """Tell "NA" for a gap from "NA" for North America, by the company it keeps."""
    suspects = spellings.keys() & MISSING
    others = [spelling for key, spelling in spellings.items() if key not in MISSING]
    if n_numbers and not others:
        return suspects
    if len(others) + n_numbers < 2:
        return {key for key in suspects if key in ("", "?") or key.startswith("#")}
    meant = {"none", "nil"}
    if "+" in others:
        meant.add("-")
    if all(re.fullmatch("[A-Z][A-Za-z]|[A-Z]{3,5}", other) for other in others) and not (
        spellings.keys() & {"no", "true"}
    ):
        meant |= {"na", "nd"}
    return suspects - meant
