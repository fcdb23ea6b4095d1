"""Find the positive class that was asked for among a label's classes."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from ..data.labels import OPPOSITES, Counts, fold
from .phrases import listed, quoted
from .spelling import number_name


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
    spellings += [word for words in chain(*OPPOSITES) if spellings[-1] in words for word in words]
    for spelling in spellings:
        if spelling in names:
            return names[spelling]
    raise ValueError(
        f"The label {quoted(label)} has no class {quoted(value)}. "
        f"Choose the positive class among {listed(list(classes), 12)}."
    )
