"""Choose the positive class among a label's classes, or find the one that was asked for."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from .phrases import listed, quoted
from .spelling import EMPTY_CLASS, SYNONYMS, fold, number_name

Counts = dict[str, int]

# Ten-fold cross-validation needs a row of the class in each fold.
_SMALLEST_CLASS = 10
_POSITIVE_WORDS = (
    *("yes", "true", "positive", "pos", "+", "ja", "oui", "sí", "si", "wahr", "vrai", "verdadero"),
    *("relevant", "malignant", "spam", "fraud", "present"),
)
# The spellings of a positive class and of its negative, with the initials that go together.
_OPPOSITES = (
    ((*SYNONYMS[0], "y"), (*SYNONYMS[1], "n")),
    ((*SYNONYMS[0], "t"), (*SYNONYMS[1], "f")),
    (("p",), ("n",)),
)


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
    for yes, no in _OPPOSITES:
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


def find_classes(positive: object, classes: Counts, label: str) -> list[str]:
    """Return the names of a class, or of a list of them, given in any spelling."""
    values = [positive]
    if isinstance(positive, Iterable) and not isinstance(positive, str | bytes):
        values = list(positive)
    if not values:
        raise ValueError(f"No positive class is chosen. Choose among {listed(list(classes))}.")
    return list(dict.fromkeys(_find_class(value, classes, label) for value in values))


def _find_class(value: object, classes: Counts, label: str) -> str:
    names = {fold(name): name for name in classes}
    text = fold(str(value))
    spellings = [text]
    with suppress(ValueError):
        spellings.append(number_name(float(text.replace(",", ".").replace("−", "-"))))
    spellings += [word for words in chain(*_OPPOSITES) if spellings[-1] in words for word in words]
    for spelling in spellings:
        if spelling in names:
            return names[spelling]
    raise ValueError(
        f"The label {quoted(label)} has no class {quoted(value)}. "
        f"Choose the positive class among {listed(list(classes), 12)}."
    )
