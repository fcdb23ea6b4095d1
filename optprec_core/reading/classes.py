"""Find the positive class that was asked for among a label's classes.

- 1, 1.0, +1, TRUE and yes are one class. So are 0, FALSE and no, and so are words that differ only
  in case, spaces or quotes.
- If a column holds one mark, such as x, and is otherwise empty, the marked rows are the positives.
- Among words, None is a class. NA is a class beside codes such as EU, or if there would otherwise
  be only one class. Elsewhere it is a gap.
- By default the positive class is a conventional one, such as 1 or yes, or else the rarest. A class
  of fewer than ten rows is passed over if two others are larger. Its rows are then negatives.
"""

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
