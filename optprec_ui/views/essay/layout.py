"""The essay from top to bottom. The app and the site each draw these parts in their own way."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from optprec_core.essay.sampling import PAIRS
from optprec_ui.figures.style import Json
from optprec_ui.session.work import Call, call

from . import directions, opening, populations, prose, repair, ties
from .subject import Subject

# These hold nobody's data, and so are built once for all users.
_FIXED = {"repair": cache(repair.programs), "ties": cache(ties.rules)}
_OF_A_PAIR = {
    "imbalance": cache(populations.imbalance),
    "convergence": cache(populations.convergence),
}
"""The figures that show the pair of populations which the reader chooses above the first."""


class Words(NamedTuple):
    """A "note" is plain text, since it may hold the user's own words. A footnote is Markdown."""

    kind: Literal["title", "markdown", "html", "note", "footnote"]
    text: str


class Illustrated(NamedTuple):
    """A passage with its figure: one, or one for each of `PAIRS`, which it may offer to choose."""

    passage: prose.Passage
    figures: list[Call[Json]]
    offers_pairs: bool = False


def parts(surveyed: Callable[[], Subject | None]) -> Iterator[Words | Illustrated]:
    """`surveyed` is called where the reader's data is first needed, and may show its progress."""
    yield Words("title", prose.TITLE)
    yield Words("markdown", opening.on_accuracy())
    yield Words("html", opening.rankings_table())
    yield Words("markdown", prose.AFTER_THE_RANKINGS)
    if subject := surveyed():
        yield Words("note", " ".join(subject.notes))
        for passage in prose.ON_THE_DATA:
            yield Illustrated(passage, [call(getattr(directions, passage.figure), subject.survey)])
        yield Words("note", directions.verdict(subject.survey))
    for passage in prose.IN_GENERAL:
        if (name := passage.figure) in _OF_A_PAIR:
            figures = [call(_OF_A_PAIR[name], pair) for pair in PAIRS]
            yield Illustrated(passage, figures, name == "imbalance")
        else:
            yield Illustrated(passage, [call(_FIXED[name])])
    yield Words("footnote", prose.FOOTNOTE)
