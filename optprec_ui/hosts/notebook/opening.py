"""The explorer that `explore`'s arguments ask for."""

from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from optprec_core.arrays import Bools, Floats
from optprec_core.data.dataset import Dataset
from optprec_core.data.from_arrays import apart, dataset_of
from optprec_core.data.holdout import hold_out
from optprec_core.data.kernel import RbfMap
from optprec_core.data.pictures import as_pictures
from optprec_core.estimators.model_scores import inputs_for
from optprec_core.estimators.other_model import with_scores
from optprec_core.estimators.pipelines import as_rows, coded_dataset, coding_pipeline
from optprec_ui.limits import MAX_FEATURES_BESIDE, MAX_LISTED, MAX_STAGES
from optprec_ui.scene.edits import resplit
from optprec_ui.scene.model import Scene, scene_of
from optprec_ui.views.explorer import Explorer

_HELD_OUT = "held_out is a share from 0 to 0.5, or True or False for each row."


def explorer_for(
    X: Any, y: Any, model: Any, held_out: Any, pos_label: Any, images: Any = None
) -> Explorer:
    if X is None:
        if any(each is not None for each in (y, model, held_out, pos_label, images)):
            raise ValueError("There is no X: pass the rows, as in explore(X, y, model).")
        return Explorer()
    pipeline = None if model is None or isinstance(X, Dataset) else coding_pipeline(model, X)
    last = pipeline[-1] if pipeline else model
    own, remark = model is not None and _is_cascade(last, pos_label), ""
    if isinstance(X, Dataset):
        if y is not None or pos_label is not None:
            raise ValueError("A Dataset has its own labels: leave y and pos_label out.")
        data = X
    elif y is None:
        raise ValueError("There is no y: pass the labels, or the name of their column.")
    else:
        pos_label = getattr(last, "pos_label_", None) if pos_label is None else pos_label
        X, y = apart(X, y)
        if pipeline:
            data, n = coded_dataset(pipeline, X, y, pos_label, None if own else MAX_FEATURES_BESIDE)
            if n > data.X.shape[1]:
                remark = f" The cascade has the {data.X.shape[1]} commonest of your {n:,} features."
        else:
            data = dataset_of(X, y, pos_label)
    if images is not None:
        data = replace(data, faces=as_pictures(images, len(data)), text_name="", words=())
    if held_out is not None:
        data = replace(data, split=None if isinstance(held_out, Real) else _marks(data, held_out))
    share = float(held_out) if isinstance(held_out, Real) else 0.0 if own else Scene.held_out_share
    if not 0 <= share <= 0.5:
        raise ValueError(_HELD_OUT)
    caption = f"The positive class is “{data.class_names[1]}”.{remark}"
    if getattr(last, "_weighted", False):
        caption += " The explorer has no weights, so your model stands beside a cascade without."
    if hasattr(model, "fit") and not own:
        # Or else a copy would be fitted on medians that held-out rows have helped to set.
        data = data.prepared(~(hold_out(data.y, share) if data.split is None else data.split))
        inputs = as_rows(X) if pipeline else inputs_for(model, data, X)
        data, refitted = with_scores(data, model, share, inputs, y)
        if refitted:
            caption += f" {data.score_name} is a copy of your model, refitted on the training rows."
    elif model is not None and not own:
        data = replace(data, scores=_scores(data, model), score_name="")
    scene = scene_of(data, "Your rows", caption)
    scene = resplit(scene, share) if data.split is None else scene
    return _showing(last, scene) if own else Explorer(scene)


def _is_cascade(model: Any, pos_label: Any) -> bool:
    from sklearn.utils.validation import check_is_fitted

    from optprec_core import OptPrecClassifier

    if hasattr(model, "__sklearn_tags__"):
        check_is_fitted(model, msg="The model is not fitted: call model.fit(X, y) first.")
    if not isinstance(model, OptPrecClassifier) or getattr(model, "_weighted", False):
        return False
    if pos_label is not None and pos_label != model.pos_label_:
        raise ValueError(f"The model retrieves {model.pos_label_!r}: leave pos_label out.")
    if len(model.stages_) > MAX_STAGES:
        raise ValueError(f"At most {MAX_STAGES:,} stages can be shown: fit with fewer max_stages.")
    return True


def _marks(data: Dataset, held_out: Any) -> Bools:
    if (marks := np.array(held_out)).dtype != bool or marks.shape != data.y.shape:
        raise ValueError(_HELD_OUT)
    return marks


def _scores(data: Dataset, given: Any) -> Floats:
    if (scores := np.asarray(given)).dtype.kind not in "biuf" or scores.shape != data.y.shape:
        raise TypeError(
            f"model is a {type(given).__name__}: pass a fitted scikit-learn model, or one score "
            "for each row."
        )
    return np.nan_to_num(scores.astype(float), nan=np.nan)


def _showing(model: Any, scene: Scene) -> Explorer:
    from optprec_core.explain.fitted import run_of

    points = scene.points
    run = run_of(model, points.data, points.held_out, MAX_LISTED // len(model.stages_))
    settings = replace(run.settings, max_stages=min(run.settings.max_stages, MAX_STAGES))
    caption = "This opened on your model's own stages."
    if callable(model.removal):
        caption += " Its rule's removals count as your choices, and a change does not ask it again."
    if run.feature_map:
        usual = RbfMap.fit(run.guard(run.training.X), run.training.y, settings.gamma)
        if not np.array_equal(usual.landmarks, run.feature_map.landmarks):
            caption += " A change, a link or a script refits with other landmarks."
    forced = tuple(run.forced.items())
    scene = replace(scene, title="Your model", caption=caption, settings=settings, forced=forced)
    return Explorer(scene, replace(run, settings=settings))
