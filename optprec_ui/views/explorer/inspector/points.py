"""The table of points. The browser draws it from the film, and sends back what was edited."""

from functools import partial

import numpy as np

from optprec_core.explain.fates import fates
from optprec_core.explain.run import Run
from optprec_ui.limits import MAX_TABLE_CELLS, MAX_TABLE_FEATURES
from optprec_ui.notation import typed_number
from optprec_ui.scene import edits
from optprec_ui.scene.model import Scene
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session.contract import PointRow, PointTable
from optprec_ui.session.panel import Panel

from .subject import Subject


def point_table(scene: Scene, run: Run | None) -> PointTable:
    """All points if they fit, and else the first features of the positives and the best ranked."""
    data, held_out = scene.points.data, scene.points.held_out
    whole = scene.points.cells <= MAX_TABLE_CELLS
    names = data.without_words().feature_names[: None if whole else MAX_TABLE_FEATURES]
    rows = np.arange(len(data))
    if not whole:
        scores = fates(run, data).scores if run else np.zeros(len(data))
        rows = np.sort(np.lexsort((-scores, ~data.y))[: 3 * MAX_TABLE_CELLS // (len(names) + 1)])
    codes = dict(data.codes)
    return {
        "digest": scene.points.digest,
        "ids": data.row_ids[rows],
        "names": [] if data.ids is None else data.ids[rows].tolist(),
        "positive": data.y[rows].astype(np.uint16),
        "heldOut": held_out[rows].astype(np.uint16),
        "features": [
            {"name": name, "values": data.X[rows, j], "words": list(codes.get(name, ()))}
            for j, name in enumerate(names)
        ],
        "editable": whole and not (scene.challenge or data.text_name),
    }


def points_tab(panel: Panel, subject: Subject) -> None:
    points = subject.scene.points
    notes = list(points.data.notes)
    if points.data.text_name:
        notes.append("A text's words are not listed here, and cannot be edited. Its card has them.")
    elif points.cells > MAX_TABLE_CELLS:
        notes.append(
            f"Above {MAX_TABLE_CELLS:,} numbers the table cannot be edited, and may leave out "
            "features and low ranks. Export has them all."
        )
    else:
        panel.keyed("points", partial(retype, subject.space))
    if notes:
        panel.blocks.append({"kind": "remarks", "sentences": notes})


def retype(space: Workspace, changed: list[PointRow], deleted: list[int]) -> None:
    """Apply the table's edits, or raise a ValueError that says which cell to mend."""
    points = space.scene.points
    data, columns = points.data, (points.data.X, points.data.y, points.held_out)
    rows = {point: row for point, *row in zip(data.row_ids.tolist(), *columns, strict=True)}
    for place, (point, cells, *flags) in enumerate(changed, 1):
        # A new row gets a negative key, until `retyped` gives it an id.
        rows[point if point in rows else -place] = [list(map(typed_number, cells)), *flags]
    for point in deleted:
        rows.pop(point, None)
    ids = np.array([point if point > 0 else np.nan for point in rows], float)
    X, y, held_out = ([row[i] for row in rows.values()] for i in range(3))
    table = np.reshape(X, (len(rows), data.X.shape[1])).astype(float)
    space.commit(
        edits.retyped(space.scene, ids, table, np.array(y, bool), np.array(held_out, bool))
    )
