"""Edits: each takes a scene and returns a new one."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from optprec_core.arrays import Bools, Floats
from optprec_core.data.dataset import Dataset
from optprec_core.data.holdout import hold_out
from optprec_core.explain.framing import focused_frame, outside
from optprec_core.explain.geometry import Frame
from optprec_core.gallery import GALLERY

from .model import DRAWING, Points, Scene, empty_scene

# Scenes of format 1 counted a file's rows in their captions.
_COUNTS = re.compile(r"^[\d,]+ positives? among [\d,]+ rows?, fitted")


def add(scene: Scene, spots: ArrayLike, positive: bool) -> Scene:
    """Add training points of one class, with new ids."""
    data, new = scene.points.data, np.reshape(spots, (-1, 2)).astype(float)
    grown = data.extended(new, np.full(len(new), positive), _next_id(scene) + np.arange(len(new)))
    return with_points(scene, grown, np.append(scene.points.held_out, np.zeros(len(new), bool)))


def move(scene: Scene, point: int, spot: ArrayLike) -> Scene:
    data = scene.points.data
    X = np.where((data.row_ids == point)[:, None], spot, data.X)
    return with_points(scene, data.moved(X), scene.points.held_out)


def flip(scene: Scene, point: int) -> Scene:
    data = scene.points.data
    flipped = replace(data, y=data.y ^ (data.row_ids == point))
    return with_points(scene, flipped, scene.points.held_out)


def erase(scene: Scene, spots: ArrayLike, radii: ArrayLike) -> Scene:
    """Erase what lies under an elliptic brush at any of the spots, held-out points included."""
    X = scene.points.data.X
    kept = np.ones(len(X), bool)
    for spot in np.reshape(spots, (-1, 2)):
        kept &= np.hypot(*((X - spot) / radii).T) > 1
    return with_points(scene, scene.points.data.subset(kept), scene.points.held_out[kept])


def clear(scene: Scene) -> Scene:
    """Take away all that came with the points, their features' names too, and keep the axes."""
    return replace(
        with_points(scene, empty_scene().points.data, np.empty(0, bool)),
        title=DRAWING,
        caption="",
        recipe=None,
        forced=(),
        last_given_id=0,
        cut=None,
    )


def retyped(scene: Scene, ids: Floats, X: Floats, y: Bools, held_out: Bools) -> Scene:
    """Take the points from an edited table, in which new rows have NaN for an id."""
    used = ~(np.isnan(ids) & np.isnan(X).all(axis=1))
    ids, X, new = ids[used], X[used], np.isnan(ids[used])
    ids[new] = _next_id(scene) + np.arange(new.sum())
    if (gaps := ~np.isfinite(X).all(axis=1)).any():
        which = "A new row" if new[gaps][0] else f"Point {ids[gaps][0]:.0f}"
        raise ValueError(f"{which} lacks a number. Fill it in or delete the row, and apply again.")
    row_ids, y = ids.astype(np.int64), y[used]
    known = scene.points.data.extended(X[new], y[new], row_ids[new])
    order = np.argsort(known.row_ids)
    rows = order[np.searchsorted(known.row_ids, row_ids, sorter=order)]
    data = replace(known.subset(rows).moved(X), y=y)
    edited = with_points(scene, data, held_out[used])
    was_held_out = np.append(scene.points.held_out, np.zeros(new.sum(), bool))[rows]
    return prepared(edited) if (held_out[used] & ~was_held_out).any() else edited


def force(scene: Scene, stage: int, point: int) -> Scene:
    """Remove this negative at this stage, instead of the greedy choice."""
    forced = {k: other for k, other in scene.forced if other != point} | {stage: point}
    return replace(scene, forced=tuple(sorted(forced.items())))


def resplit(scene: Scene, share: float | None) -> Scene:
    """Hold out this share of each class afresh, or with None what the data's own split says."""
    data = scene.points.data
    if share is not None:
        scene = replace(scene, points=Points(data, hold_out(data.y, share)), held_out_share=share)
    elif data.split is not None:
        scene = replace(scene, points=Points(data, data.split))
    return prepared(scene)


def prepared(scene: Scene) -> Scene:
    """Take the medians in gaps and the principal components from the training points alone."""
    data, held_out = scene.points.data, scene.points.held_out
    if (fresh := data.prepared(~held_out)) is data:
        return scene
    scene = replace(scene, points=Points(fresh, held_out))
    return scene if data.unprojected is None else refitted_axes(scene)


def rounded(scene: Scene) -> Scene:
    """Round each feature to a thousandth of its range, or finer."""
    data = scene.points.data
    X = _rounded(data.X, np.ptp(data.X, axis=0) / 1000)
    full = data.unprojected
    if full is not None:
        full = _rounded(full, np.ptp(np.nan_to_num(full, nan=full[0]), axis=0) / 1000)
    edited = with_points(scene, replace(data, X=X, unprojected=full), scene.points.held_out)
    if scene.pin and scene.pin.points == scene.points:
        return replace(edited, pin=replace(scene.pin, points=edited.points))
    return edited


def refitted_axes(scene: Scene) -> Scene:
    """Frame the points afresh."""
    data = scene.points.data
    return (
        replace(scene, frame=focused_frame(data.X, data.y)) if scene.frame and len(data) else scene
    )


def with_points(scene: Scene, data: Dataset, held_out: Bools) -> Scene:
    """Put edited points into a scene. The axes move only for a point that is put outside them."""
    points, frame, before = Points(data, held_out), scene.frame, scene.points.data.X
    if points == scene.points:
        return scene
    if frame:
        # As complex numbers, so that whole spots are compared.
        now, then = (X[outside(frame, X)] @ [1, 1j] for X in (data.X, before))
        if len(new := np.setdiff1d(now, then)):
            spots = np.column_stack([new.real, new.imag])
            frame = Frame.around(np.vstack([spots, frame.grown(-0.07).corners()]))
    return replace(scene, points=points, frame=frame, caption=_after_an_edit(scene))


def _after_an_edit(scene: Scene) -> str:
    """What stays true of a caption when the points change."""
    if scene.recipe and (example := GALLERY.get(scene.recipe.example)):
        return example.credit
    return _COUNTS.sub("Fitted", scene.caption)


def _next_id(scene: Scene) -> int:
    return int(scene.points.data.row_ids.max(initial=scene.last_given_id)) + 1


def apply_gesture(scene: Scene, gesture: Mapping[str, Any]) -> Scene:
    """Apply what the drawing tools sent. Only a scene with two features can be drawn on."""
    match gesture if scene.points.planar else None:
        case {"type": "add", "spots": spots, "positive": positive}:
            return add(scene, spots, positive)
        case {"type": "move", "id": point, "spot": spot}:
            return move(scene, point, spot)
        case {"type": "flip", "id": point}:
            return flip(scene, point)
        case {"type": "erase", "spots": spots, "radii": radii}:
            return erase(scene, spots, radii)
        case {"type": "clear"}:
            return clear(scene)
    return scene


def _rounded(X: Floats, steps: Floats) -> Floats:
    columns = [
        values.round(-int(np.floor(np.log10(step)))) if step > 1e-290 else values
        for values, step in zip(X.T, steps, strict=True)
    ]
    return np.column_stack(columns) + 0.0
