"""Which points the essay is about, and what the reader must know of that choice.

The first three parts use the explorer's training points, with linear stages and the greedy order.
More than two features are replaced by two principal components, and more than 250,000 pairs or
20,000 points by a subsample. Without both classes, the opening example is used.
"""

from typing import NamedTuple

from optprec_core.cascade.settings import Settings
from optprec_core.essay.survey import Survey, in_the_plane, within_limits
from optprec_ui.limits import MAX_PLOTTED_POINTS, MAX_SWEEP_PAIRS
from optprec_ui.notation import counted
from optprec_ui.scene.model import Points, gallery_scene
from optprec_ui.session.work import Progress, Work


class Subject(NamedTuple):
    """A survey, with sentences in plain text on where its points come from."""

    survey: Survey
    notes: list[str]
    subsampled: bool


def survey_scene(
    points: Points, title: str, settings: Settings, forced: tuple[tuple[int, int], ...], seed: int
) -> Work[Subject]:
    """Survey a scene's training points, or the nearest thing to them that the essay can show."""
    yield Progress(0, "Trying every direction")
    notes = []
    if points.lacking:
        notes.append("Your data needs both a positive and a negative, so an example stands in.")
        example = gallery_scene()
        points, title, forced = example.points, example.title, ()
    training = points.training
    data = within_limits(in_the_plane(training), MAX_SWEEP_PAIRS, MAX_PLOTTED_POINTS, seed)
    subsampled, n_positives = len(data) < len(training), int(data.y.sum())
    classes = (
        f"{counted(n_positives, 'positive')} and {counted(len(data) - n_positives, 'negative')}"
    )
    if subsampled:
        notes.append(
            f"Parts 1 to 3 use a random subsample of “{title}”: {classes} of its "
            f"{len(training):,} training points. This page sweeps at most {MAX_SWEEP_PAIRS:,} "
            f"pairs and draws at most {MAX_PLOTTED_POINTS:,} points."
        )
    else:
        notes.append(f"Parts 1 to 3 use the training points of “{title}”: {classes}.")
    if (n_features := training.X.shape[1]) > 2:
        notes.append(
            f"Its {n_features:,} features are reduced to two principal components, and every "
            "line here is fitted to those."
        )
    elif n_features == 1:
        notes.append("It has one feature, so all that matters is whether w points left or right.")
    if settings.kernel != "linear":
        notes.append("A kernel has no direction in the plane, so the stages here are linear.")
    if forced:
        notes.append("The stages here are the greedy ones, without the removals that you forced.")
    return Subject(Survey.of(data, settings), notes, subsampled)
