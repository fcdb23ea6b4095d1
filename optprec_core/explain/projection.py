"""Two-dimensional views of data with any number of features."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..dataset import Dataset
from ..scaling import Scaling
from ..scoring import staged_scores
from .run import Run

# The main remaining direction is sought among this many principal components.
_MAX_COMPONENTS = 64


def principal_components(data: Dataset) -> Dataset:
    """Replace the features by the first two principal components of the standardised data."""
    Z = Scaling.of(data.X).apply(data.X)
    directions, variances = _principal_axes(Z)
    shares = variances[:2] / (np.square(Z).sum() / len(Z) or 1)
    names = tuple(f"PC{i + 1} ({share:.0%} of the variance)" for i, share in enumerate(shares))
    return replace(data, X=Z @ directions[:, :2], feature_names=names)


def stage_planes(run: Run, X: Floats) -> Iterator[Floats]:
    """Yield, for each stage, the rows of X in that stage's own plane.

    The first coordinate is the signed distance to the boundary, and the second lies along the
    direction of most variance within the boundary. A collapsed stage has no boundary, and shows
    the first two principal components. With one feature the second coordinate only spreads the
    points out. Where the stages are averaged, the boundary is that of their average so far.
    """
    training, features = run.features(run.training.X), run.features(X)
    scaling = Scaling.of(training)
    directions, variances = _principal_axes(scaling.apply(training))
    spread, Z = directions * np.sqrt(variances), scaling.apply(features)
    jitter = np.random.default_rng(0).uniform(-1, 1, len(X))
    previous = directions[:, 0]
    averaged, summed = run.settings.combine == "average", np.zeros(Z.shape[1])
    means = staged_scores(run.stages, features, "average")
    for stage in run.stages:
        normal = stage.solution.w / (np.linalg.norm(stage.solution.w) or 1)
        across = next(means) if averaged else stage.distance(features)
        if averaged:
            normal = summed = summed + normal
        if normal.any():
            normal = normal / np.linalg.norm(normal)
        else:
            normal, across = directions[:, 0], Z @ directions[:, 0]
        within = spread - np.outer(normal, normal @ spread)
        main = np.linalg.svd(within, full_matrices=False)[0][:, 0]
        # Its sign is arbitrary: keep the picture from flipping between stages.
        previous = main if main @ previous >= 0 else -main
        yield np.column_stack([across, Z @ previous if Z.shape[1] > 1 else jitter])


def _principal_axes(Z: Floats) -> tuple[Floats, Floats]:
    """The leading directions, as columns whose largest entry is positive, and their variances."""
    variances, directions = np.linalg.eigh(Z.T @ Z / len(Z))
    variances, directions = (
        variances[::-1][:_MAX_COMPONENTS],
        directions[:, ::-1][:, :_MAX_COMPONENTS],
    )
    largest = directions[np.abs(directions).argmax(axis=0), np.arange(directions.shape[1])]
    return directions * np.sign(largest), np.maximum(variances, 0)
