"""A scene's points, in its stored form."""

from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct

from optprec_core.data.dataset import Dataset
from optprec_core.limits import MAX_COLUMNS, MAX_ROWS

from .model import Points
from .stored_faces import StoredFaces, stored_faces, with_faces

Id = Annotated[int, Meta(ge=1, le=2**53)]
Index = Annotated[int, Meta(ge=0, lt=MAX_ROWS)]
_Flags = list[Literal[0, 1]]


class StoredPoints(Struct, forbid_unknown_fields=True, omit_defaults=True):
    features: Annotated[list[str], Meta(max_length=MAX_COLUMNS)]
    classes: tuple[str, str]
    ids: list[tuple[Id, Id]]
    columns: list[list[float]]
    positive: Annotated[_Flags, Meta(max_length=MAX_ROWS)]
    held_out: _Flags
    notes: Annotated[tuple[str, ...], Meta(max_length=10 * MAX_COLUMNS)]
    # From version 3.
    own_ids: tuple[str, Annotated[list[str], Meta(max_length=MAX_ROWS)]] | None = None
    split: Annotated[_Flags, Meta(max_length=MAX_ROWS)] | None = None
    scores: tuple[str, Annotated[list[float | None], Meta(max_length=MAX_ROWS)]] | None = None
    codes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # From version 4.
    notation: tuple[tuple[str, str], ...] = ()
    gaps: list[tuple[Index, Index]] | None = None
    unprojected: list[list[float | None]] | None = None
    # From version 5.
    faces: StoredFaces | None = None


def stored_points(points: Points, of_digits: bool) -> StoredPoints:
    data = points.data.without_words()
    runs = np.split(data.row_ids, np.flatnonzero(np.diff(data.row_ids) != 1) + 1)
    return StoredPoints(
        features=list(data.feature_names),
        classes=data.class_names,
        ids=[(int(run[0]), int(run[-1])) for run in runs if len(run)],
        columns=data.X.T.tolist(),
        positive=data.y.astype(int).tolist(),
        held_out=points.held_out.astype(int).tolist(),
        notes=data.notes,
        **_roles(data),
        **_sources(data),
        faces=stored_faces(points.data, of_digits),
    )


def _roles(data: Dataset) -> dict[str, Any]:
    fields: dict[str, Any] = {"codes": data.codes} if data.codes else {}
    if data.ids is not None:
        fields["own_ids"] = data.id_name, data.ids.tolist()
    if data.split is not None:
        fields["split"] = data.split.astype(int).tolist()
    if data.scores is not None:
        fields["scores"] = data.score_name, data.scores.tolist()
    return fields


def _sources(data: Dataset) -> dict[str, Any]:
    """What another held-out share, or a file to rank, needs to know of the file."""
    fields: dict[str, Any] = {}
    if any(signs != "." for _, signs in data.notation):
        fields["notation"] = data.notation
    if data.gaps is not None:
        fields["gaps"] = np.argwhere(data.gaps).tolist()
    if data.unprojected is not None:
        fields["unprojected"] = data.unprojected.T.tolist()
    return fields


def points_of(stored: StoredPoints) -> Points:
    n_ids = sum(abs(last - first) + 1 for first, last in stored.ids)
    lengths = {n_ids, len(stored.positive), len(stored.held_out), *map(len, stored.columns)}
    id_name, own_ids = stored.own_ids or ("", None)
    score_name, scores = stored.scores or ("", None)
    lengths |= {len(each) for each in (own_ids, stored.split, scores) if each is not None}
    lengths |= set(map(len, stored.unprojected or ()))
    if len(lengths) > 1 or len(stored.columns) != len(stored.features):
        raise ValueError("its lists of points differ in length")
    ids = np.array([i for first, last in stored.ids for i in range(first, last + 1)], np.int64)
    if len(np.unique(ids)) < n_ids:
        raise ValueError("two points share an id")
    unprojected = np.array(stored.unprojected, float).T if stored.unprojected else None
    gaps = np.zeros((n_ids, len(stored.unprojected or stored.columns)), bool)
    for row, column in stored.gaps or ():
        if row >= n_ids or column >= gaps.shape[1]:
            raise ValueError("a gap lies outside its points")
        gaps[row, column] = True
    if unprojected is not None and min(unprojected.shape[1], len(stored.columns)) < 2:
        raise ValueError("principal components need two features")
    data = Dataset(
        X=np.ascontiguousarray(
            np.reshape(stored.columns, (len(stored.columns), n_ids)).astype(float).T
        ),
        y=np.array(stored.positive, bool),
        feature_names=tuple(stored.features),
        row_ids=ids,
        notes=stored.notes,
        class_names=stored.classes,
        ids=None if own_ids is None else np.array(own_ids, object),
        id_name=id_name,
        split=None if stored.split is None else np.array(stored.split, bool),
        scores=None if scores is None else np.array(scores, float),
        score_name=score_name,
        codes=stored.codes,
        notation=stored.notation,
        gaps=None if stored.gaps is None else gaps,
        unprojected=unprojected,
    )
    data = with_faces(data, stored.faces) if stored.faces else data
    if not data.feature_names:
        raise ValueError("its points have no feature")
    return Points(data, np.array(stored.held_out, bool))


def version_of(data: Dataset) -> int:
    """The first version of the format that can hold these points."""
    return 5 if data.faces is not None else 4 if _sources(data) else 3 if _roles(data) else 1
