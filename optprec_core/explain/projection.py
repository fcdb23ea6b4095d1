"""Two-dimensional views of data with any number of features."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats
from ..cascade.scoring import staged_scores
from ..data.preparation import principal_axes
from ..data.scaling import Scaling
from .run import Run


def stage_planes(run: Run, X: Floats) -> Iterator[Floats]:
    """Yield, for each stage, the rows of X in that stage's own plane.

    The first coordinate is the signed distance to the boundary, and the second lies along the
    direction of most variance within the boundary. A collapsed stage has no boundary, and shows
    the first two principal components. With one feature the second coordinate only spreads the
    points out. Where the stages are averaged, the boundary is that of their average so far.
    """
    training, features = run.features(run.training.X), run.features(X)
    scaling = Scaling.of(training)
    directions, variances = principal_axes(scaling.apply(training))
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
