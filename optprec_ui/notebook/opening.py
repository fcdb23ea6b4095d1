"""The explorer that `explore`'s arguments ask for."""

from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from optprec_core.dataset import Dataset
from optprec_core.from_arrays import dataset_of
from optprec_core.holdout import hold_out
from optprec_core.kernel import RbfMap

from ..explorer import Explorer
from ..limits import MAX_LISTED, MAX_STAGES
from ..scene.model import Points, Scene, scene_of


def explorer_for(X: Any, y: Any, model: Any, held_out: Any, pos_label: Any) -> Explorer:
    if X is None:
        if any(each is not None for each in (y, model, held_out, pos_label)):
            raise ValueError("There is no X: pass the rows, as in explore(X, y, model).")
        return Explorer()
    if model is not None:
        _check_model(model, pos_label)
    if isinstance(X, Dataset):
        if y is not None or pos_label is not None:
            raise ValueError("A Dataset has its own labels: leave y and pos_label out.")
        data = X
    elif y is None:
        raise ValueError("There is no y: pass the labels, or the name of their column.")
    else:
        data = dataset_of(X, y, pos_label if model is None else model.pos_label_)
    if held_out is None:
        held_out = Scene.held_out_share if model is None else 0.0
    scene = _split(scene_of(data, "Your data", ""), held_out)
    return Explorer(scene) if model is None else _showing(model, scene)


def _check_model(model: Any, pos_label: Any) -> None:
    from optprec_core import OptPrecClassifier

    if not isinstance(model, OptPrecClassifier):
        raise TypeError(f"model is a {type(model).__name__}: pass a fitted OptPrecClassifier.")
    if not hasattr(model, "stages_"):
        raise ValueError("The model is not fitted: call model.fit(X, y) first.")
    if pos_label is not None and pos_label != model.pos_label_:
        raise ValueError(f"The model retrieves {model.pos_label_!r}: leave pos_label out.")
    if len(model.stages_) > MAX_STAGES:
        raise ValueError(f"At most {MAX_STAGES:,} stages can be shown: fit with fewer max_stages.")


def _split(scene: Scene, held_out: Any) -> Scene:
    data = scene.points.data
    if isinstance(held_out, Real) and 0 <= (share := float(held_out)) <= 0.5:
        marks = hold_out(data.y, share)
    elif (marks := np.array(held_out)).dtype == bool and marks.shape == data.y.shape:
        share = min(round(float(marks.mean()), 2), 0.5)
    else:
        raise ValueError("held_out is a share from 0 to 0.5, or True or False for each row.")
    return replace(scene, points=Points(data, marks), held_out_share=share)


def _showing(model: Any, scene: Scene) -> Explorer:
    from optprec_core.explain.fitted import run_of

    points = scene.points
    run = run_of(model, points.data, points.held_out, MAX_LISTED // len(model.stages_))
    settings = replace(run.settings, max_stages=min(run.settings.max_stages, MAX_STAGES))
    caption = "This opened on your model's own stages."
    if run.feature_map:
        usual = RbfMap.fit(run.training.X, run.training.y, settings.gamma)
        if not np.array_equal(usual.landmarks, run.feature_map.landmarks):
            caption += " A change, a link or a script refits with other landmarks."
    forced = tuple(run.forced.items())
    scene = replace(scene, title="Your model", caption=caption, settings=settings, forced=forced)
    return Explorer(scene, replace(run, settings=settings))
