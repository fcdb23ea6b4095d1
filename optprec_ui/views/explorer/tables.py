"""A run as tables, for the inspector, the exports and the command line."""

from typing import Any

import numpy as np

from optprec_core.arrays import Bools
from optprec_core.cascade.certificate import Certificate
from optprec_core.data.dataset import Dataset
from optprec_core.explain.fates import NEVER, fates, removal_stages
from optprec_core.explain.run import Run
from optprec_ui.limits import MAX_TABLE_FEATURES
from optprec_ui.scene.model import Points
from optprec_ui.session.panel import POINT, Panel

Columns = dict[str, Any]
_OUR_NAMES = ("id", "score", "rank", "set", "class", "stage", "precision", "positive", "dual")


def stage_rows(run: Run) -> list[dict[str, Any]]:
    """One record for each stage, with points named by their ids."""
    return [
        {
            "stage": stage.index,
            "captured": len(stage.captured),
            "recall": training.recall,
            "mean precision": training.mean_precision,
            "held out": held_out.mean_precision if held_out else None,
            "guaranteed": None if run.guaranteed is None else float(run.guaranteed[stage.index]),
            "objective": stage.objective,
            "anchor": stage.centres or "none",
            "collapsed": stage.collapsed,
            "removed": None if stage.removed is None else run.id(stage.removed),
            "dual": None
            if stage.removed is None or stage.collapsed
            else stage.duals.get(stage.removed, 0.0),
            "forced": stage.forced,
        }
        for stage, _, training, held_out in run.steps
    ]


def point_columns(run: Run) -> list[tuple[str, Any]]:
    """Every point, training and then held out, with its place in its own set's final ranking.

    A feature may bear the name of another column, so this is a list and not a mapping.
    """
    sets = (run.training, run.held_out)
    outcomes = [fates(run, data) for data in sets]
    removed = np.append(removal_stages(run), np.full(len(run.held_out), NEVER))
    accepted = np.concatenate([outcome.accepted_by for outcome in outcomes])
    return [
        *_given_columns(np.arange(len(accepted)) >= len(run.training), *sets),
        ("score", np.concatenate([outcome.scores for outcome in outcomes])),
        ("rank", np.concatenate([outcome.ranks for outcome in outcomes])),
        ("precision", np.concatenate([outcome.precisions for outcome in outcomes])),
        ("accepted at stage", np.where(accepted == NEVER, "", accepted.astype(str))),
        ("removed at stage", np.where(removed == NEVER, "", removed.astype(str))),
    ]


def own_columns(*sets: Dataset, scores: bool = True) -> list[tuple[str, Any]]:
    """The ids and the scores that came with the points, under names that none of ours has."""
    columns: list[tuple[str, Any]] = []
    if ids := [data.ids for data in sets if data.ids is not None]:
        columns.append((sets[0].id_name, np.concatenate(ids)))
    if scores and (parts := [data.scores for data in sets if data.scores is not None]):
        given = np.concatenate(parts).tolist()
        columns.append((sets[0].score_name, np.array([s if s == s else None for s in given])))
    return [(f"your {name}" if name.lower() in _OUR_NAMES else name, v) for name, v in columns]


def unfitted_columns(points: Points) -> list[tuple[str, Any]]:
    """Every point, where there is no run to rank them."""
    return _given_columns(points.held_out, points.data)


def _given_columns(held_out: Bools, *sets: Dataset) -> list[tuple[str, Any]]:
    sets = tuple(data.without_words() for data in sets)
    return [
        ("id", np.concatenate([data.row_ids for data in sets])),
        *own_columns(*sets),
        *(
            (first.text_name, np.concatenate([data.faces for data in sets]))
            for first in sets[: bool(sets[0].text_name)]
        ),
        *zip(sets[0].feature_names, np.vstack([data.X for data in sets]).T, strict=True),
        ("positive", np.concatenate([data.y for data in sets]).astype(int)),
        ("set", np.where(held_out, "held out", "training")),
    ]


def dual_columns(run: Run, certificate: Certificate, limit: int) -> Columns:
    """The objects of one stage's program: the support negatives first, then by dual."""
    y, rows = run.training.y, np.flatnonzero(certificate.in_program)
    duals, values = certificate.duals[rows], certificate.values[rows]
    rows = rows[np.lexsort((np.abs(values), -duals, y[rows] | (duals == 0)))[:limit]]
    return {
        "id": run.training.row_ids[rows],
        **dict(own_columns(run.training.subset(rows), scores=False)),
        "class": np.where(y[rows], "positive", "negative"),
        "dual": certificate.duals[rows],
        "slack ξ": np.where(y[rows], certificate.slacks[rows], np.nan),
        "w·z − θ": certificate.values[rows].round(9) + 0.0,
    }


def add_points_table(
    panel: Panel,
    name: str,
    data: Dataset,
    before: Columns,
    figures: Columns,
    helps: dict[str, str] | None = None,
) -> None:
    """List some points with these columns around their ids, and then their file's features."""
    data = data.without_words()
    columns = {**before, "id": data.row_ids, **dict(own_columns(data, scores=False)), **figures}
    for j, feature in enumerate(data.feature_names[:MAX_TABLE_FEATURES]):
        head = f"{feature} (feature)" if feature in columns else feature
        columns[head] = written_values(data, j, list(range(len(data))))
    panel.table(name, columns, {"id": POINT}, helps)
    if len(data.feature_names) > MAX_TABLE_FEATURES:
        panel.text(f"These are the first {MAX_TABLE_FEATURES} features. Export has them all.")


def written_values(data: Dataset, feature: int, rows: list[int]) -> list[str]:
    """A feature's values to five digits, or as the words that they were coded from."""
    words = dict(enumerate(dict(data.codes).get(data.feature_names[feature], ())))
    return [words.get(value, f"{value:.5g}") for value in data.X[rows, feature].tolist()]
