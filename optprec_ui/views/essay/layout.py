"""The essay from top to bottom. The app and the site each draw these parts in their own way."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from optprec_core.essay.sampling import PAIRS
from optprec_ui.figures.style import Json
from optprec_ui.session.work import Call, call

from . import directions, opening, prose
from .fixed_figures import fixed_figure
from .subject import Subject

_OF_A_PAIR = ("imbalance", "convergence")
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
            figures = [call(fixed_figure, name, pair) for pair in PAIRS]
            yield Illustrated(passage, figures, name == _OF_A_PAIR[0])
        else:
            yield Illustrated(passage, [call(fixed_figure, name)])
    yield Words("footnote", prose.FOOTNOTE)
