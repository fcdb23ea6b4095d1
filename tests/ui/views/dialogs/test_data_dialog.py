"""The one data dialog, without a host."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from optprec_core import read_dataset
from optprec_core.comparison.protocol import _evaluate
from optprec_core.explain.run import fit_run
from optprec_core.ranking.cut import Cut
from optprec_ui.scene import edits
from optprec_ui.scene.model import empty_scene, gallery_scene
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.scene.workspace import Workspace
from optprec_ui.views.dialogs.data import DataDialog
from optprec_ui.views.explorer.exports import points_csv

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(RNG.normal(size=(60, 3)) @ RNG.normal(size=(3, 3)), columns=list("abc"))
GAPPY = FRAME.mask(np.arange(60)[:, None] % 17 == np.arange(3))
LABEL = (np.arange(60) % 4 == 0).astype(int)


def explored(frame, *choices, space=None, name="mine.csv"):
    space = space or Workspace(gallery_scene())
    dialog = DataDialog(space)
    content = frame if isinstance(frame, str) else frame.to_csv(index=False)
    dialog.take(name, content.encode())
    for key, *values in (*choices, ("Explore",)):
        dialog.panel().actions[key](*values)
    return space.scene


@pytest.mark.parametrize("components", [False, True])
@pytest.mark.parametrize("share", [None, 0.5, 0.1])
def test_medians_and_components_come_from_the_training_rows(components, share):
    view = [("view", "view", "Two principal components")] * components
    scene = explored(GAPPY.assign(label=LABEL), ("gaps", "fill_gaps", True), *view)
    scene = from_json(to_json(scene))
    points = (scene if share is None else edits.resplit(scene, share)).points
    expected = GAPPY.fillna(GAPPY[~points.held_out].median()).to_numpy()
    if components:
        pipeline = make_pipeline(StandardScaler(), PCA(2)).fit(expected[~points.held_out])
        expected = pipeline.transform(expected)
        expected *= np.sign((expected * points.data.X).sum(axis=0))
    np.testing.assert_allclose(points.data.X, expected, atol=1e-9)


def test_a_point_placed_by_hand_stays_when_the_components_change():
    scene = explored(FRAME.assign(label=LABEL), ("view", "view", "Two principal components"))
    scene = edits.move(edits.add(scene, [1, 2], True), 2, [3, 4])
    assert edits.resplit(scene, 0.5).points.data.X[[-1, 0]].tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("names", [["a", "b"], ["score", "rank"]])
def test_our_own_points_come_back_with_their_features_alone(names):
    data = explored(FRAME[["a", "b"]].set_axis(names, axis=1).assign(label=LABEL)).points.data
    content = points_csv(fit_run(data))
    for again in explored(content).points.data, read_dataset(content.encode()):
        assert (again.feature_names, again.y.tolist()) == (tuple(names), data.y.tolist())


def test_a_cut_stays_with_its_file_and_else_its_loss_is_said():
    space, frame = Workspace(gallery_scene()), FRAME.assign(label=LABEL)
    space.commit(replace(explored(frame, space=space), cut=Cut("budget", 5)))
    assert explored(frame, ("view", "view", "Two columns"), space=space).cut == Cut("budget", 5)
    assert explored(frame, space=space, name="other.csv").cut is None
    assert "cut" in space.notice


def test_clear_forgets_the_files_names():
    scene = edits.clear(explored(FRAME[["a", "b"]].assign(label=LABEL)))
    assert scene.points == empty_scene().points


def test_a_question_about_gaps_is_answered_in_the_dialog():
    frame = FRAME.assign(a=FRAME.a.mask((LABEL == 1) & (np.arange(60) < 44)), label=LABEL)
    with pytest.raises(KeyError, match="Explore"):
        explored(frame)
    assert (
        len(explored(frame, ("answer", "fill_gaps", "fill them with the median")).points.data) == 60
    )


def test_each_fold_fills_its_gaps_from_its_own_training_rows():
    content, rows = GAPPY.assign(label=LABEL).to_csv(index=False).encode(), np.arange(60)
    data = read_dataset(content, fill_gaps=True)
    by_hand = replace(data, X=GAPPY.fillna(GAPPY[:12].median()).to_numpy(), gaps=None)
    ours, theirs = (_evaluate("lda", each, (rows[:12], rows[12:])) for each in (data, by_hand))
    np.testing.assert_equal(ours.scores, theirs.scores)
