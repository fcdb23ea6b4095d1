"""The essay has something plain to say about any scene."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from optprec_core.data.dataset import Dataset
from optprec_ui.figures.timeline import packed
from optprec_ui.scene.model import scene_of
from optprec_ui.session.work import Job, call
from optprec_ui.views.essay import directions
from optprec_ui.views.essay.subject import survey_scene
from optprec_ui.views.explorer import Explorer

ROOT = Path(__file__).parents[4]


def subject_of(scene):
    job = Job(call(survey_scene, scene.points, scene.title, scene.settings, scene.forced, 0))
    job.complete()
    return job.result


def scene(n, d, spread=1.0, every=4):
    rows = np.arange(n)
    y = rows % every == 0
    X = spread * (np.random.default_rng(0).normal(size=(n, d)) + y[:, None])
    return scene_of(Dataset(X, y, tuple(f"f{i}" for i in range(d)), rows + 1), "Mine", "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((0, 2), "an example stands in"),
        ((9, 2, 1, 1), "an example stands in"),
        ((2, 2), "1 positive and 1 negative"),
        ((40, 2, 0), "training points of “Mine”"),
        ((40, 1), "one feature"),
        ((40, 7), "7 features are reduced"),
        ((40_000, 2), "random subsample"),
    ],
)
def test_every_scene_gets_figures_and_a_note(arguments, words):
    subject = subject_of(scene(*arguments))
    assert words in " ".join(subject.notes)
    for figure in (directions.ranking, directions.sets, directions.landscape):
        assert len(json.dumps(packed(figure(subject.survey)), allow_nan=False)) < 200_000
    assert f"{subject.survey.optimum.mean_precision:.4f}" in directions.verdict(subject.survey)


def test_a_line_that_beats_the_summit_by_ties_is_explained():
    X = np.array([[0, y] for y in range(8)] + [[1, y] for y in range(8)] + [[1, -9], [1, 16]] * 2)
    rows = np.arange(len(X))
    data = Dataset(X * 1.0, (rows >= 8) & (rows < 16), ("a", "b"), rows + 1)
    survey = subject_of(scene_of(data, "Grid", "")).survey
    best_mark = max(mark.mean_precision for mark in survey.stages.values())
    assert best_mark > survey.optimum.mean_precision
    assert "ties distinct points" in directions.verdict(survey)
    assert "at the optimum already" not in directions.verdict(survey)
    assert directions.landscape(survey)["jumps"][-1]["name"] == "Untied optimum"


def test_a_large_scene_offers_another_subsample():
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.session_state["explorer"] = Explorer(scene(5000, 2))
    app.run().switch_page("pages/mean_precision.py").run()
    first = app.session_state.explorer.jobs.latest(survey_scene).result.survey.plane.row_ids
    next(button for button in app.button if button.label == "Another subsample").click().run()
    assert not app.exception
    assert "random subsample" in "".join(str(e.proto) for e in app.get("bidi_component"))
    assert set(
        app.session_state.explorer.jobs.latest(survey_scene).result.survey.plane.row_ids
    ) != set(first)


def test_the_greedy_stages_are_greedy_whatever_was_forced():
    plain = scene(80, 2)
    forced = subject_of(replace(plain, forced=((0, 2), (1, 3))))
    assert forced.survey.stages == subject_of(plain).survey.stages
    assert "without the removals that you forced" in forced.notes[-1]
