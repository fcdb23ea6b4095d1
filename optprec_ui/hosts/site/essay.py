"""The essay as HTML, on the example that the explorer opens on."""

import html
from collections.abc import Callable
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from optprec_core.essay.sampling import PAIRS
from optprec_ui.figures.timeline import packed
from optprec_ui.scene.model import Scene
from optprec_ui.session.work import Job, call
from optprec_ui.views.essay import layout, prose
from optprec_ui.views.essay.subject import survey_scene


def _mathml(formula: str, options: dict[str, Any]) -> str:
    return str(convert(formula, display="block" if options["display_mode"] else "inline"))


_MARKDOWN = MarkdownIt().use(dollarmath_plugin, renderer=_mathml)
_LINKS = "".join(f'<li><a href="#{name}">{title}</a></li>' for name, title in prose.PARTS.items())
_CONTENTS = f'<ol class="op-contents" aria-label="Contents">{_LINKS}</ol>'
_WRITERS: dict[str, Callable[[str], str]] = {
    "title": lambda text: f"<h1>{text}</h1>{_CONTENTS}",
    "markdown": _MARKDOWN.render,
    "html": str,
    "note": lambda text: f'<p class="op-note">{html.escape(text)}</p>',
    "footnote": lambda text: f'<p class="op-note">{_MARKDOWN.renderInline(text)}</p>',
}


def essay_of(scene: Scene) -> tuple[str, dict[str, Any]]:
    """The page's body, and each figure's packed payloads: one, or one for each of `PAIRS`."""
    job = Job(call(survey_scene, scene.points, scene.title, scene.settings, scene.forced, 0))
    job.complete()
    body, payloads = [], {}
    for part in layout.parts(lambda: job.result):
        if isinstance(part, layout.Words):
            body.append(_WRITERS[part.kind](part.text))
        else:
            body.append(_passage(part.passage, part.offers_pairs))
            payloads[part.passage.figure] = [packed(each.value) for each in part.figures]
    return "\n".join(body), payloads


def _passage(passage: prose.Passage, offers_pairs: bool) -> str:
    heading = f'<h2 id="{passage.name}">{passage.heading}</h2>' if passage.title else ""
    choice = ""
    if offers_pairs:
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
