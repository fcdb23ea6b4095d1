"""Which points the essay is about, and what the reader must know of that choice."""

from dataclasses import replace
from typing import NamedTuple

from optprec_core.essay.survey import Survey, in_the_plane, within_limits

from ..limits import MAX_PLOTTED_POINTS, MAX_SWEEP_PAIRS
from ..notation import counted
from ..scene.model import Scene, gallery_scene


class Subject(NamedTuple):
    """A survey, with sentences in plain text on where its points come from."""

    survey: Survey
    notes: list[str]
    subsampled: bool


def subject_of(scene: Scene, seed: int = 0) -> Subject:
    """Survey the scene's training points, or the nearest thing to them that the essay can show."""
    notes = []
    if scene.points.lacking:
        notes.append("Your data needs both a positive and a negative, so an example stands in.")
        scene = replace(gallery_scene(), settings=scene.settings)
    training = scene.points.training
    data = within_limits(in_the_plane(training), MAX_SWEEP_PAIRS, MAX_PLOTTED_POINTS, seed)
    subsampled, n_positives = len(data) < len(training), int(data.y.sum())
    classes = (
        f"{counted(n_positives, 'positive')} and {counted(len(data) - n_positives, 'negative')}"
    )
    if subsampled:
        notes.append(
            f"Parts 1 to 3 use a random subsample of “{scene.title}”: {classes} of its "
            f"{len(training):,} training points. This page sweeps at most {MAX_SWEEP_PAIRS:,} "
            f"pairs and draws at most {MAX_PLOTTED_POINTS:,} points."
        )
    else:
        notes.append(f"Parts 1 to 3 use the training points of “{scene.title}”: {classes}.")
    if (n_features := training.X.shape[1]) > 2:
        notes.append(
            f"Its {n_features:,} features are reduced to two principal components, and every "
            "line here is fitted to those."
        )
    elif n_features == 1:
        notes.append("It has one feature, so all that matters is whether w points left or right.")
    if scene.settings.kernel != "linear":
        notes.append("A kernel has no direction in the plane, so the stages here are linear.")
    forced = dict(scene.forced) if scene.points.planar and not subsampled else {}
    return Subject(Survey.of(data, scene.settings, forced), notes, subsampled)
