"""The run behind a classifier that is already fitted."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Bools, Floats
from ..cascade.settings import Settings
from ..cascade.stage import Stage
from ..data.dataset import Dataset
from ..data.scaling import Scaling
from ..data.wild_cells import WildCellGuard
from ..estimators.classifier import OptPrecClassifier
from .run import Run, steps_of


def run_of(model: OptPrecClassifier, data: Dataset, held_out: Bools, n_listed: int = 0) -> Run:
    """Explain a model's own stages, without fitting anything.

    Raises a ValueError unless the rows that are not held out are those that it was fitted on.
    """
    training, feature_map = data.subset(~held_out), model.feature_map_
    given = vars(model) | {"max_stages": model.max_stages or len(model.stages_)}
    if model.gamma == "cv":
        given["gamma"] = feature_map.gamma if feature_map else "scale"
    stages = model.stages_
    if callable(model.removal):
        # A scene cannot hold a function, but it can hold the order that one chose.
        given["removal"] = "dual"
        stages = tuple(replace(stage, forced=stage.removed is not None) for stage in stages)
    settings, guard = Settings.among(given), getattr(model, "taming_", WildCellGuard())
    run = Run(training, data.subset(held_out), settings, feature_map, (), guard=guard)
    if data.X.shape[1] != model.n_features_in_:
        raise ValueError(
            f"The model was fitted on {model.n_features_in_} features, and X has "
            f"{data.X.shape[1]}. Pass the columns that it was fitted on."
        )
    X = run.features(training.X)
    if not len(X) or not _came_from(model.stages_, X, training.y):
        raise ValueError(
            "These are not the rows that the model was fitted on. Pass those, in the same order, "
            "and mark any others with held_out."
        )
    return replace(run, steps=tuple(steps_of(run, X, stages, n_listed)))


def _came_from(stages: Sequence[Stage], X: Floats, y: Bools) -> bool:
    """Whether each stage has this data's scale, and does to its rows what it says it did."""
    factor, found, remaining = Scaling.of(X).factor, np.zeros(len(y), bool), ~y
    for stage in stages:
        accepted, support = stage.accepts(X), stage.solution.support
        if not (
            np.allclose(stage.solution.w * factor, stage.weights, rtol=1e-6, atol=0)
            and np.array_equal(np.flatnonzero(accepted & y & ~found), stage.captured)
            and not (accepted & remaining).any()
            and np.isin(support, np.flatnonzero(remaining)).all()
        ):
            return False
        found |= accepted
        remaining &= np.arange(len(y)) != stage.removed
    return True
