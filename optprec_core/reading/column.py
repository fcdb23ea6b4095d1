"""One column of a table, which may serve as a feature or as the label."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from ..data.labels import EMPTY_CLASS, OPPOSITES, fold
from .numerals import cell_values, distinct_cells
from .spelling import MISSING, SYNONYMS, Texts, number_name, trim

# A few slips of the keyboard do not make a column of measurements a column of text.
_NUMERIC_SHARE = 0.75
_TOP = slice(1_000)
_BOUND = re.compile(r"(?:[<>]=?|[≤≥]) ?(.+)|(.+?) ?\+")
_ANSWERS = [dict.fromkeys(yes, 1.0) | dict.fromkeys(no, 0.0) for yes, no in OPPOSITES]
# Letters alone are answers only in a column that holds nothing else.
_ANSWER_WORDS = {word: value for each in _ANSWERS for word, value in each.items() if len(word) > 1}


@dataclass(frozen=True, eq=False)
class Column:
    """Cells that each hold a number, a word or nothing.

    Attributes
    ----------
    digits : ndarray of shape (n_rows,)
        The cells that are finite numbers in digits, and NaN for the others.
    cells : ndarray of str, or None
        What the file holds, where the numbers may not tell: words, 007, or 19 digits.
    decimal : str
        The decimal mark that it was read with, or "" if the file shows none.
    doubtful : str or None
        A cell like 1,234, if neither the column itself nor the user gave that mark.
    coded : ndarray of shape (n_rows,) or None
        The numbers that the file stores for its words, as Stata and SPSS do.
    """

    digits: Floats
    cells: Texts | None = None
    decimal: str = ""
    doubtful: str | None = None
    coded: Floats | None = None

    @classmethod
    def from_numbers(cls, values: NDArray[Any]) -> Self:
        """Take stored numbers of any type. Infinities count as missing."""
        with np.errstate(invalid="ignore", over="ignore"):
            numbers = values.astype(np.float64)
        numbers[~np.isfinite(numbers)] = np.nan
        is_long = values.dtype.kind in "iu" and np.abs(numbers).max(initial=0) >= 2**53
        return cls(numbers, values.astype("T") if is_long or np.isinf(values).any() else None)

    def written(self, rows: slice = slice(None)) -> list[str]:
        """Each cell as the file has it."""
        if self.cells is None:
            return [number_name(x) if x == x else "" for x in self.digits[rows].tolist()]
        return self.cells[rows].tolist()

    def text(self, row: int) -> str:
        """One cell, trimmed."""
        return trim(self.written(slice(row, row + 1))[0])

    @cached_property
    def _words(self) -> tuple[list[str], Ints]:
        """The different cells that are no numbers, and each row's place among them or -1."""
        places = np.full(len(self.digits), -1, np.int64)
        if self.cells is None:
            return [], places
        others = np.isnan(self.digits)
        words, places[others] = distinct_cells(self.cells if others.all() else self.cells[others])
        return words, places

    def _by_row(self, of_words: list[Any], of_numbers: Any) -> NDArray[Any]:
        return np.array([*of_words, of_numbers])[self._words[1]]

    @cached_property
    def _real_words(self) -> set[str]:
        return {word.lower() for word in self._words[0]} - MISSING

    @cached_property
    def is_answers(self) -> bool:
        """Whether it holds both yes and no and nothing else, in one language, or 1 and 0."""
        words = self._real_words
        is_known = bool(words) and any(words <= answers.keys() for answers in _ANSWERS)
        return is_known and set(self.as_feature[np.isfinite(self.as_feature)].tolist()) == {0, 1}

    @cached_property
    def as_feature(self) -> Floats:
        """The numbers if it must be a feature: yes and no are 1 and 0, and "3+" or "<3" is 3."""
        if self.coded is not None:
            return self.coded
        if not self._real_words:
            return self.digits
        answers = {}
        if np.isin(self.digits[np.isfinite(self.digits)], (0, 1)).all():
            answers = max(_ANSWERS, key=lambda each: len(self._real_words & each.keys()))
            answers = answers | _ANSWER_WORDS

        def value(word: str) -> float:
            if bound := _BOUND.fullmatch(word):
                return cell_values(bound[1] or bound[2])[self.decimal == ","]
            return answers.get(word.lower(), np.nan)

        values = self._by_row(list(map(value, self._words[0])), np.nan)
        return np.where(np.isfinite(values), values, self.digits)

    @cached_property
    def numbers(self) -> Floats:
        """Those numbers, unless the column is one of words that only partly look like them."""
        # Spares going through a million names.
        if self.coded is None and np.isnan(self.digits).all() and len(set(self.written(_TOP))) > 50:
            return self.digits
        has_truths = not self._real_words.isdisjoint(("true", "false"))
        if self.coded is not None or self.is_answers or has_truths:
            return self.as_feature
        is_mostly_digits = np.isfinite(self.digits).sum() > self._is_word.sum() / 2
        return self.as_feature if is_mostly_digits else self.digits

    @cached_property
    def is_bound(self) -> Bools:
        """Which cells are like "3+" or "<3"."""
        bounds = [bool(_BOUND.fullmatch(word)) for word in self._words[0]]
        return self._by_row(bounds, False) & np.isfinite(self.as_feature)

    @cached_property
    def _is_word(self) -> Bools:
        return self._by_row([word.lower() not in MISSING for word in self._words[0]], False)

    @cached_property
    def is_text(self) -> Bools:
        """Which cells hold a word that is neither a number nor a usual sign of a gap."""
        return self._is_word & np.isnan(self.numbers)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether the column can be a feature."""
        n_numbers = int(np.isfinite(self.numbers).sum())
        return n_numbers > 0 and n_numbers >= _NUMERIC_SHARE * (n_numbers + self.is_text.sum())

    @property
    def has_words(self) -> bool:
        """Whether any cell holds a word that is no sign of a gap."""
        return bool(self._real_words)

    @property
    def is_empty(self) -> bool:
        """Whether no cell holds anything."""
        cells = () if self.cells is None else self.cells
        return bool(np.isnan(self.digits).all()) and not any(map(trim, cells))

    @property
    def is_percent(self) -> bool:
        """Whether its first numbers have a percent sign."""
        rows = np.flatnonzero(np.isfinite(self.digits))[:20]
        return sum("%" in self.text(row) for row in rows) > len(rows) / 2

    def has_more_classes_than(self, most: int) -> bool:
        """Look at the first rows first, which spares naming a million measurements."""
        top = self.digits[: 4 * most]
        if len(np.unique(top[np.isfinite(top)])) > most:
            return True
        if self.cells is not None and "classes" not in vars(self):
            sample = Column(top, self.cells[: len(top)])
            return len(sample.classes[0]) > most + 1 or len(self.classes[0]) > most
        return len(self.classes[0]) > most

    @cached_property
    def classes(self) -> tuple[tuple[str, ...], Ints]:
        """The sorted class names, and each row's place among them or -1 if it has no class."""
        names, codes = self._distinct_values()
        if self.has_words:
            names, codes = _merge_synonyms(names, codes)
        if len(names) == 1 and fold(names[0]) not in (*SYNONYMS[1], EMPTY_CLASS) and -1 in codes:
            return (*names, EMPTY_CLASS), np.where(codes < 0, 1, 0)
        return names, codes

    def _distinct_values(self) -> tuple[tuple[str, ...], Ints]:
        is_number, (words, rows) = np.isfinite(self.digits), self._words
        values, number_codes = np.unique(self.digits[is_number], return_inverse=True)
        keys, commonest = list(map(fold, words)), dict[str, str]()
        for index in np.argsort(-np.bincount(rows[rows >= 0]), kind="stable"):
            commonest.setdefault(keys[index], " ".join(words[index].split()))
        kept = sorted(commonest.keys() - _signs_of_no_class(commonest, len(values)))
        places = {key: place for place, key in enumerate(kept, start=len(values))}
        codes = self._by_row([places.get(key, -1) for key in keys], -1).astype(np.int64)
        codes[is_number] = number_codes
        return (*map(number_name, values.tolist()), *(commonest[key] for key in kept)), codes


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
