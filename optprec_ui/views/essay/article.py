"""The essay as HTML, in three sections, for static/views/essay/article.js in every host."""

import html
from functools import cache
from typing import Any, TypedDict

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from optprec_core.essay.sampling import PAIRS
from optprec_ui.figures.style import Json

from . import directions, opening, populations, prose, repair, ties
from .subject import Subject


class Section(TypedDict):
    """`figures` has what goes in each `data-figure`: one, or one for each of `PAIRS`."""

    html: str
    figures: dict[str, list[Json]]


def _mathml(formula: str, options: dict[str, Any]) -> str:
    return str(convert(formula, display="block" if options["display_mode"] else "inline"))


_MARKDOWN = MarkdownIt().use(dollarmath_plugin, renderer=_mathml)
_OPTIONS = "".join(
    f'<label><input type="radio" name="pair" value="{i}">{name}</label>'
    for i, name in enumerate(PAIRS)
)
_CHOICE = f'<div class="op-switch" role="radiogroup" aria-label="Populations">{_OPTIONS}</div>'


def introduction(contents: str = "") -> Section:
    """The title and the opening, with a table of `contents` between them."""
    before, after = map(_MARKDOWN.render, (opening.on_accuracy(), prose.AFTER_THE_RANKINGS))
    body = f"<h1>{prose.TITLE}</h1>{contents}{before}{opening.rankings_table()}{after}"
    return {"html": body, "figures": {}}


def on_the_data(subject: Subject) -> Section:
    """The parts that show the reader's own points."""
    survey, passages = subject.survey, "".join(map(_passage, prose.ON_THE_DATA))
    before, after = map(html.escape, (" ".join(subject.notes), directions.verdict(survey)))
    figures = directions.ranking, directions.sets, directions.landscape
    return {
        "html": f'<p class="op-note">{before}</p>{passages}<p class="op-note">{after}</p>',
        "figures": {figure.__name__: [figure(survey)] for figure in figures},
    }


@cache
def in_general() -> Section:
    """The parts that hold nobody's data, and so are built once for all users."""
    footnote = f'<p class="op-note">{_MARKDOWN.renderInline(prose.FOOTNOTE)}</p>'
    figures = {
        "repair": [repair.programs()],
        "imbalance": [populations.imbalance(pair) for pair in PAIRS],
        "convergence": [populations.convergence(pair) for pair in PAIRS],
        "ties": [ties.rules()],
    }
    return {"html": "".join(map(_passage, prose.IN_GENERAL)) + footnote, "figures": figures}


def _passage(passage: prose.Passage) -> str:
    name, title, idea, suggestion, figure = passage
    heading = title and f'<h2 id="{name}">{list(prose.PARTS).index(name) + 1}. {title}</h2>'
    invitation = _MARKDOWN.render(f"**Try it.** {suggestion}")
    return (
        f'{heading}<div class="op-passage"><div>{_MARKDOWN.render(idea)}</div>'
        f'<div class="op-try">{invitation}</div></div>{_CHOICE * (figure == "imbalance")}'
        f'<div class="op-root" data-figure="{figure}"></div>'
    )
