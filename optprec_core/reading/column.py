"""One column of a table, which may serve as a feature or as the label."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from ..labels import EMPTY_CLASS as EMPTY_CLASS
from ..labels import fold as fold
from .spelling import MISSING
from .spelling import SYNONYMS as SYNONYMS
from .spelling import number_name as number_name

# A few slips of the keyboard do not make a column of measurements a column of text.
_NUMERIC_SHARE = 0.75


@dataclass(frozen=True, eq=False)
class Column:
    """Cells that each hold a number, a word or nothing.

    Attributes
    ----------
    numbers : ndarray of shape (n_rows,)
        NaN where the cell is not a finite number. True and False are 1 and 0.
    words : pyarrow string array or None
        Null where the cell is empty or a number in digits. None if there are no words.
    cells : pyarrow array or None
        What the file holds, where `numbers` may not tell: 007, or a whole number of 19 digits.
    """

    numbers: Floats
    words: pa.Array | None = None
    cells: pa.Array | None = None

    @classmethod
    def from_numbers(cls, values: NDArray[Any]) -> Self:
        """Take stored numbers of any type. Infinities count as missing."""
        with np.errstate(invalid="ignore", over="ignore"):
            numbers = values.astype(np.float64)
        numbers[~np.isfinite(numbers)] = np.nan
        is_long = values.dtype.kind in "iu" and np.abs(numbers).max(initial=0) >= 2**53
        return cls(numbers, None, pa.array(values) if is_long else None)

    @classmethod
    def from_cells(cls, numbers: Floats, cells: pa.Array) -> Self:
        """Keep as words the cells that did not become numbers."""
        words = pc.if_else(np.isnan(numbers), cells, None)
        if words.null_count == len(words):
            return cls(numbers, None, cells)
        return cls(_with_truths(numbers, words), words, cells)

    @property
    def written(self) -> pa.Array:
        """Each cell as text, or null."""
        cells = pa.array(self.numbers, from_pandas=True) if self.cells is None else self.cells
        if self.cells is None and (self.numbers % 1 == 0).all():
            # Whole numbers are written out, and not as 1e+12.
            with suppress(pa.ArrowInvalid):
                cells = cells.cast(pa.int64())
        return cells.cast(pa.string())

    @property
    def texts(self) -> list[str]:
        """Each cell as text, or ""."""
        texts: list[str] = self.written.fill_null("").to_pylist()
        return texts

    @cached_property
    def is_truth(self) -> Bools:
        """Which cells hold a word that was read as 1 or 0."""
        if self.words is None:
            return np.zeros(len(self.numbers), dtype=bool)
        return np.isfinite(self.numbers) & self.words.is_valid().to_numpy(zero_copy_only=False)

    @cached_property
    def is_text(self) -> Bools:
        """Which cells hold a word that is neither a number nor a usual sign of a gap."""
        if self.words is None:
            return np.zeros(len(self.numbers), dtype=bool)
        missing = pc.is_in(pc.utf8_lower(self.words), pa.array([*MISSING, None]))
        return ~missing.to_numpy(zero_copy_only=False) & np.isnan(self.numbers)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether the column can be a feature."""
        n_numbers = int(np.isfinite(self.numbers).sum())
        return n_numbers > 0 and n_numbers >= _NUMERIC_SHARE * (n_numbers + self.is_text.sum())

    @cached_property
    def is_empty(self) -> bool:
        """Whether no cell holds anything."""
        return self.words is None and bool(np.isnan(self.numbers).all())

    def word(self, row: int) -> str | None:
        """The word in a row, if it holds one."""
        return None if self.words is None else self.words[row].as_py()

    def has_more_classes_than(self, most: int) -> bool:
        """Look at the first rows first, which spares naming a million measurements."""
        head = slice(0, 4 * most)
        sample = Column(self.numbers[head], None if self.words is None else self.words[head])
        return len(sample.classes[0]) > most + 1 or len(self.classes[0]) > most

    @cached_property
    def classes(self) -> tuple[tuple[str, ...], Ints]:
        """The sorted class names, and each row's place among them or -1 if it has no class."""
        names, codes = self._distinct_values()
        if self.words is not None:
            names, codes = _merge_synonyms(names, codes)
        if len(names) == 1 and fold(names[0]) not in (*SYNONYMS[1], EMPTY_CLASS) and -1 in codes:
            return (*names, EMPTY_CLASS), np.where(codes < 0, 1, 0)
        return names, codes

    def _distinct_values(self) -> tuple[tuple[str, ...], Ints]:
        codes = np.full(len(self.numbers), -1, dtype=np.int64)
        is_number = np.isfinite(self.numbers) & ~self.is_truth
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


def _with_truths(numbers: Floats, words: pa.Array) -> Floats:
    """Read True and False as 1 and 0, and also yes and no where they stand among those."""
    if not np.isin(numbers[np.isfinite(numbers)], (0, 1)).all():
        return numbers
    spellings = pa.array(["false", "true", "no", "yes"])
    places = pc.index_in(pc.ascii_lower(words), spellings).to_numpy(zero_copy_only=False)
    if not (places < 2).any() and np.isnan(numbers).all():
        return numbers
    return np.where(np.isnan(numbers), places % 2, numbers)


def _merge_synonyms(names: tuple[str, ...], codes: Ints) -> tuple[tuple[str, ...], Ints]:
    """Make one class of 1, true and yes, and one of their opposites, in the commonest spelling."""
    places = {fold(name): place for place, name in enumerate(names)}
    sizes = np.bincount(codes[codes >= 0], minlength=len(names))
    targets = np.arange(len(names))
    for synonyms in SYNONYMS:
        found = [word for word in synonyms if word in places]
        # "Y" is short for a "yes" in its own column, and may be anything elsewhere.
        found += [word[0] for word in found if word.isalpha() and word[0] in places]
        if group := [places[word] for word in found]:
            targets[group] = max(group, key=lambda place: sizes[place])
    kept, merged = np.unique(targets, return_inverse=True)
    return tuple(names[place] for place in kept), np.append(merged, -1)[codes]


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
