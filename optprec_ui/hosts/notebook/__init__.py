"""The explorer in a notebook."""

from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from .opening import explorer_for

if TYPE_CHECKING:
    from .widget import ExplorerWidget


def explore(
    X: Any = None,
    y: Any = None,
    model: Any = None,
    *,
    held_out: float | ArrayLike | None = None,
    pos_label: Any = None,
    images: ArrayLike | None = None,
) -> "ExplorerWidget":
    """Open the explorer as a widget. With no arguments it opens on the gallery.

    Parameters
    ----------
    X : array-like, sparse matrix, DataFrame or Dataset
        It may hold texts or categories if `model` is a pipeline. The features on show are then
        those that the pipeline makes, and its last step counts as the model. Beside another
        model, the cascade gets the 200 features that most rows have. If a step of the pipeline
        chose features by the labels, the cascade's held-out result is too high.
    y : array-like or str
        The labels, or the name of their column in X. A `Dataset` has its own.
    model : fitted scikit-learn model or array-like of float, optional
        An `OptPrecClassifier` is shown with its own stages, and must have been fitted on the rows
        that are not `held_out`. Any other model, or its score for each row, is shown beside the
        cascade, with a verdict on the two. If that model may have seen the held-out rows, a copy
        of it is fitted on the others. Scores, or a model that cannot be fitted again, need a mark
        for each row in `held_out`. An `OptPrecClassifier` that was fitted with weights counts as
        another model. Your object is never changed.
    held_out : float or array-like of bool, optional
        The share of the rows to keep out of training, or a mark for each row. By default a
        dataset's own split, or else a quarter, or none for an `OptPrecClassifier`.
    pos_label : optional
        The class to retrieve. By default the model's own, or one such as 1 or yes, or the rarer.
    images : array-like of shape (n_rows, height, width) or (n_rows, height, width, 3), optional
        A small picture for each row, of at most 64 pixels a side, shown wherever the row is named.

    Returns
    -------
    ExplorerWidget
        Its `data`, `held_out`, `stage` and `run` follow what the user does. A point's id is its
        position in X plus 1.
    """
    try:
        from .widget import ExplorerWidget
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "The widget needs anywidget: pip install 'optprec[notebook]', and reload the page."
        ) from error
    return ExplorerWidget(explorer_for(X, y, model, held_out, pos_label, images))
