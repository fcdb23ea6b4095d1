"""The essay on one page, on the example that the explorer opens on."""

from typing import Any

from optprec_ui.scene.model import Scene
from optprec_ui.session.work import Job, call
from optprec_ui.views.essay import article, prose
from optprec_ui.views.essay.subject import survey_scene

_LINKS = "".join(f'<li><a href="#{name}">{title}</a></li>' for name, title in prose.PARTS.items())
_CONTENTS = f'<ol class="op-contents" aria-label="Contents">{_LINKS}</ol>'


def essay_of(scene: Scene) -> tuple[str, dict[str, Any]]:
    """The page's body, and its figures."""
    job = Job(call(survey_scene, scene.points, scene.title, scene.settings, scene.forced, 0))
    job.complete()
    assert job.result
    parts = article.introduction(_CONTENTS), article.on_the_data(job.result), article.in_general()
    figures = {name: each for part in parts for name, each in part["figures"].items()}
    return "".join(part["html"] for part in parts), figures
