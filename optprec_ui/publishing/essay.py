"""The essay as HTML, on the example that the explorer opens on."""

import html
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from optprec_core.essay.sampling import PAIRS

from ..essay import directions, opening, prose
from ..essay.subject import survey_scene
from ..figures.timeline import packed
from ..scene.model import Scene
from ..work import Job, call


def _mathml(formula: str, options: dict[str, Any]) -> str:
    return str(convert(formula, display="block" if options["display_mode"] else "inline"))


_MARKDOWN = MarkdownIt().use(dollarmath_plugin, renderer=_mathml)


def essay_of(scene: Scene) -> tuple[str, dict[str, Any]]:
    """The page's body, and each figure's packed parcels: one, or one for each of `PAIRS`."""
    job = Job(call(survey_scene, scene.points, scene.title, scene.settings, scene.forced, 0))
    job.complete()
    subject = job.result
    assert subject is not None
    figures = {each.figure: [prose.figure_on(subject.survey, each)] for each in prose.ON_THE_DATA}
    for each in prose.IN_GENERAL:
        pairs = list(PAIRS) if each.figure in prose.OF_A_PAIR else [""]
        figures[each.figure] = [prose.general_figure(each, pair) for pair in pairs]
    contents = (f'<li><a href="#{name}">{title}</a></li>' for name, title in prose.PARTS.items())
    body = (
        f"<h1>{prose.TITLE}</h1>",
        f'<ol class="op-contents" aria-label="Contents">{"".join(contents)}</ol>',
        _MARKDOWN.render(opening.on_accuracy()),
        opening.rankings_table(),
        _MARKDOWN.render(prose.AFTER_THE_RANKINGS),
        _note(" ".join(subject.notes)),
        *map(_passage, prose.ON_THE_DATA),
        _note(directions.verdict(subject.survey)),
        *map(_passage, prose.IN_GENERAL),
        f'<p class="op-note">{_MARKDOWN.renderInline(prose.FOOTNOTE)}</p>',
    )
    parcels = {name: [packed(each.value) for each in calls] for name, calls in figures.items()}
    return "\n".join(body), parcels


def _note(text: str) -> str:
    return f'<p class="op-note">{html.escape(text)}</p>'


def _passage(passage: prose.Passage) -> str:
    heading = f'<h2 id="{passage.name}">{passage.heading}</h2>' if passage.title else ""
    choice = ""
    if passage.figure == prose.OF_A_PAIR[0]:
        options = "".join(
            f'<label><input type="radio" name="pair" value="{i}"{" checked" * (not i)}>'
            f"{html.escape(name)}</label>"
            for i, name in enumerate(PAIRS)
        )
        choice = (
            f'<div class="op-switch" role="radiogroup" aria-label="Populations">{options}</div>'
        )
    return (
        f'{heading}<div class="op-passage"><div>{_MARKDOWN.render(passage.idea)}</div>'
        f'<div class="op-try">{_MARKDOWN.render(passage.invitation)}</div></div>{choice}'
        f'<div class="op-root" data-view="{passage.view}" data-figure="{passage.figure}"></div>'
    )
