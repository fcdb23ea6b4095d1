"""Labels: that every object has one, and the one rule for which class is the positive one."""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools

Counts = dict[str, int]
"""The size of each class, by its name, in sorted order."""

PADDING = " \t\n\f\v\u00a0\u202f\u2009\u3000"
QUOTES = "\"'“”‘’"
EMPTY_CLASS = "(empty)"
"""The class of the unmarked rows, in a column that marks some rows and leaves the rest empty."""

# Ten-fold cross-validation needs a row of the class in each fold.
_SMALLEST_CLASS = 10
_POSITIVE_WORDS = (
    *("yes", "true", "positive", "pos", "+", "ja", "oui", "sí", "si", "wahr", "vrai", "verdadero"),
    *("relevant", "malignant", "spam", "fraud", "present"),
)
OPPOSITES = (
    (("1", "true", "yes", "y"), ("0", "false", "no", "n")),
    (("1", "true", "yes", "t"), ("0", "false", "no", "f")),
    (("p",), ("n",)),
    (("sim", "sí", "sì", "si", "s"), ("não", "nao", "no", "n")),
    (("ja", "j", "oui", "o"), ("nein", "nee", "nej", "nei", "non", "n")),
    (("verdadeiro", "verdadero", "vero", "vrai", "wahr"), ("falso", "faux", "falsch")),
    (("tak", "ano", "áno", "da", "да", "так"), ("nie", "ne", "nu", "нет", "не", "ні")),
    (("evet", "igen", "kyllä", "ναι", "ya"), ("hayır", "hayir", "nem", "ei", "όχι", "tidak")),
    (("是", "はい", "예", "نعم", "כן"), ("否", "いいえ", "아니오", "아니요", "لا", "לא")),
)
"""Words for yes, each group with its words for no. Alone, some of them mean other things."""


def fold(word: str) -> str:
    """Spell a word in one way, whatever its case, spaces and quotes."""
    return " ".join(unicodedata.normalize("NFKC", word).strip(PADDING + QUOTES).casefold().split())


def main_classes(classes: Counts) -> Counts:
    """Keep the classes that are large enough to fit and test on, and always the largest two."""
    enough = min([_SMALLEST_CLASS, *sorted(classes.values())[-2:]])
    return {name: count for name, count in classes.items() if count >= enough}


def conventional_positive(classes: Counts) -> str | None:
    """The class that is positive by convention, such as 1 or yes, if there is one."""
    if len(classes) == 2 and EMPTY_CLASS in classes:
        return next(name for name in classes if name != EMPTY_CLASS)
    names = {fold(name): name for name in classes}
    if "1" in names and names.keys() <= {"-1", "0", "1"}:
        return names["1"]
    for yes, no in OPPOSITES:
        if len(names) == 2 and names.keys() & no and (found := names.keys() & yes):
            return names[found.pop()]
    return next((names[word] for word in _POSITIVE_WORDS if word in names), None)


def propose_positive(classes: Counts) -> tuple[str, str]:
    """Return the class to retrieve, and the reason in a few words."""
    main = main_classes(classes)
    if name := conventional_positive(main):
        return name, "by convention"
    name = min(reversed(main), key=lambda name: main[name])
    if list(main.values()).count(main[name]) > 1:
        return name, "the last of the equally rare classes"
    if len(main) < len(classes):
        return name, "the rarest class that is large enough"
    return name, "the rarer class" if len(classes) == 2 else "the rarest class"


def default_pos_label(labels: np.ndarray, classes: list[Any]) -> Any:
    """Apply that rule to an array of labels, whose two sorted `classes` are given."""
    names = [str(name).removesuffix(".0") for name in classes]
    n_first = int(np.count_nonzero(labels == classes[0]))
    name, _ = propose_positive(dict(zip(names, (n_first, len(labels) - n_first), strict=True)))
    return classes[name == names[1]]


def positives_of(y: ArrayLike, pos_label: Any) -> Bools:
    """Mark the labels that equal `pos_label`. If none does, all must be of one other class."""
    labels = checked_labels(y)
    marked: Bools = labels == pos_label
    if labels.size and not marked.any():
        first = labels.flat[0]
        if (labels != first).any() or isinstance(first, str) != isinstance(pos_label, str):
            raise ValueError(
                f"No label equals {pos_label!r}: pass the class to retrieve as pos_label."
            )
    return marked


def checked_labels(y: ArrayLike) -> np.ndarray:
    """Return the labels as an array, unless one is None, NaN, NaT or pandas's NA."""
    labels = np.asarray(y)
    # Beside strings in a list, NumPy has turned a NaN into the word "nan".
    given = np.asarray(y, object) if labels.dtype.kind in "SU" and labels is not y else labels
    if given.ndim and _has_missing(given):
        raise ValueError(
            "A label is NaN, None or otherwise missing: drop that object or give it a label."
        )
    return labels


def _has_missing(labels: np.ndarray) -> bool:
    if labels.dtype != object:
        return labels.dtype.kind in "fcmM" and bool((labels != labels).any())
    try:
        return any(label is None or label != label for label in labels.flat)
    except TypeError:
        # pandas's NA refuses to be true or false.
        return True
