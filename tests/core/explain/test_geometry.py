import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from optprec_core.cascade.settings import Settings
from optprec_core.data.bundled import load_bundled
from optprec_core.data.dataset import Dataset
from optprec_core.explain.geometry import Frame, boundaries, collapse_picture
from optprec_core.explain.logistic import fit_logistic
from optprec_core.explain.projection import stage_planes
from optprec_core.explain.run import fit_run
from optprec_core.gallery import GALLERY

WINE = load_bundled("Wine: the second cultivar")


def winds_round(path, spots):
    """The non-zero rule, by which a browser fills a path."""
    offsets = (path @ [1, 1j])[:, None] - spots @ [1, 1j]
    return np.abs(np.angle(offsets[1:] / offsets[:-1]).sum(axis=0)) > np.pi


@pytest.mark.parametrize(
    ("name", "kernel"),
    [("overlap", "linear"), ("ring", "linear"), ("ring", "rbf"), ("needle", "rbf")],
)
def test_the_joined_areas_are_what_the_cascade_accepts(name, kernel):
    data = GALLERY[name].sample()
    run, frame = fit_run(data, settings=Settings(kernel=kernel, max_stages=5)), Frame.around(data.X)
    spots = np.random.default_rng(0).uniform(frame[::2], frame[1::2], (500, 2))
    distances = np.array([stage.distance(run.features(spots)) for stage in run.stages])
    clear = np.abs(distances).min(axis=0) > 0.02
    filled = winds_round(np.vstack([edge.area for edge in boundaries(run, frame)]), spots)
    assert clear.mean() > 0.5
    assert (filled == (distances > 0).any(axis=0))[clear].all()


@pytest.mark.parametrize(
    "negatives", [[[0, 0]], [[0, 0], [2, 2], [1, 1]], [[0, 0], [0, 2], [2, 0], [0.5, 0.5]]]
)
def test_the_hull_of_degenerate_negatives(negatives):
    X = np.array([[1, 1], *negatives], float)
    run = fit_run(Dataset(X, np.arange(len(X)) == 0, ("a", "b"), np.arange(len(X)) + 1))
    hull, mean = collapse_picture(run, 0)
    assert set(map(tuple, hull)) == {tuple(x) for x in negatives if x[0] in (0, 2)}
    assert mean.tolist() == [1, 1]


def test_principal_components_agree_with_scikit_learn():
    expected = PCA(2).fit_transform(scale(WINE.X))
    assert np.abs(WINE.projected().X) == pytest.approx(np.abs(expected))


def test_a_stages_plane_is_its_distance_against_the_main_remaining_direction():
    run, Z = fit_run(WINE, settings=Settings(C=0.02)), scale(WINE.X)
    for stage, plane in zip(run.stages, stage_planes(run, WINE.X), strict=True):
        normal = stage.solution.w / np.linalg.norm(stage.solution.w)
        expected = PCA(1).fit_transform(Z - np.outer(Z @ normal, normal))[:, 0]
        assert ((plane[:, 0] > 0) == stage.accepts(WINE.X)).all()
        assert np.abs(plane[:, 1]) == pytest.approx(np.abs(expected))


def test_the_logistic_line_is_scikit_learns():
    weights, threshold = fit_logistic(WINE)
    expected = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(scale(WINE.X), WINE.y)
    assert threshold - WINE.X @ weights == pytest.approx(
        expected.decision_function(scale(WINE.X)), abs=1e-5
    )
