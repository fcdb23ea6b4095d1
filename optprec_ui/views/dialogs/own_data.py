"""The inspector's tabs for a user's own data: the removed negatives, and the other model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.data.dataset import Dataset
from optprec_core.explain.fates import fates
from optprec_core.explain.out_of_fold import N_FOLDS, out_of_fold_ranks
from optprec_core.explain.run import Run, Settings
from optprec_core.ranking.paired import disagreements, shared_ranks
from optprec_ui.scene import edits
from optprec_ui.scene.model import Points
from optprec_ui.session.panel import Panel
from optprec_ui.session.work import Job, Progress, Work, call, step_deadline

from ..explorer import Explorer
from ..explorer.other_model import OtherModel
from ..explorer.tables import own_columns

Follower = Callable[[Job[Any]], None]
"""Waits for a job, as for `Explorer.view`."""

_MOST_FEATURES, _MOST_DISAGREEMENTS = 30, 25
_LET_IN, _OUT_OF_FOLD = "positives let in", "rank out of fold"
_HELPS = {
    _LET_IN: "The positives that the next stage was the first to accept.",
    _OUT_OF_FOLD: f"Its rank in one of {N_FOLDS} parts of the training points, by a cascade that "
    "was fitted to the other parts. Near the top, it looks like a positive.",
}


def removed_tab(panel: Panel, explorer: Explorer, run: Run, follow: Follower) -> None:
    space = explorer.workspace
    rows = np.array([stage.removed for stage in run.stages[:-1]], np.int64)
    if not len(rows):
        panel.text("This run has removed no negative.")
        return
    follow(job := explorer.jobs.start(call(_out_of_fold, space.scene.points, run.settings)))
    ranks = np.zeros((len(rows), 2), int) if job.result is None else job.result[rows]
    panel.text(
        "The negatives that stood in the way, in the order of their removal. A true negative "
        "can lie among the positives, so this is no list of wrong labels."
    )
    figures = {
        _LET_IN: run.sizes[1:],
        _OUT_OF_FOLD: [f"{rank:,} of {size:,}" if size else "" for rank, size in ranks.tolist()],
    }
    data = run.training.subset(rows)
    _table(panel, "Removed negatives", data, {"stage": range(len(rows))}, figures)
    if job.problem:
        panel.text(str(job.problem))
    elif job.state == "stopped":
        panel.button("Go on", job.resume, remark="The ranks out of fold were stopped.")

    def flip(text: str) -> None:
        wanted = text.strip().removeprefix("#")
        if wanted not in map(str, data.row_ids):
            raise ValueError("That is none of these negatives. Give a number from the column “id”.")
        space.commit(edits.flip(space.scene, int(wanted)))
        space.notice = (
            f"Point {wanted} is now a positive, and the run is refitted. Undo takes that back."
        )

    help = "Call it a positive, and see what changes. Undo takes that back."
    panel.form("Flip and refit", {"Id of a negative above": ""}, flip, help)
    if space.past:
        panel.button("Undo the last change", space.undo)


def disagreements_tab(panel: Panel, run: Run, other_model: OtherModel) -> None:
    data, theirs = other_model.scored(1)
    ours = fates(run, data).scores
    if not len(rows := disagreements(ours, theirs, _MOST_DISAGREEMENTS)):
        panel.text("No held-out point has a rank from each that differs.")
        return
    panel.text(
        f"Of {len(data):,} held-out points, those whose two ranks differ by the largest factor. "
        "The cascade's is from the whole run."
    )
    figures = {
        "class": np.where(data.y[rows], "positive", "negative"),
        "cascade's rank": _ranks(ours, rows),
        "other model's rank": _ranks(theirs, rows),
    }
    _table(panel, "Disagreements", data.subset(rows), {}, figures)


def _ranks(scores: Floats, rows: Ints) -> list[str]:
    ranks = shared_ranks(scores)
    tied = np.bincount(ranks)[ranks] > 1
    return [f"{ranks[row]:,}{', tied' * bool(tied[row])}" for row in rows]


def _table(
    panel: Panel, name: str, data: Dataset, before: dict[str, Any], figures: dict[str, Any]
) -> None:
    columns = {**before, "id": data.row_ids, **dict(own_columns(data, scores=False)), **figures}
    formats, codes = {}, dict(data.codes)
    for feature, values in zip(data.feature_names[:_MOST_FEATURES], data.X.T, strict=False):
        head = f"{feature} (feature)" if feature in columns else feature
        words = dict(enumerate(codes.get(feature, ())))
        columns[head] = [words.get(v, f"{v:g}") for v in values.tolist()] if words else values
        formats[head] = "" if words else "%.5g"
    panel.table(name, columns, formats, _HELPS)
    if len(data.feature_names) > _MOST_FEATURES:
        panel.text(f"These are the first {_MOST_FEATURES} features. Export has them all.")


def _out_of_fold(points: Points, settings: Settings) -> Work[Ints]:
    yield Progress(0, "Ranking out of fold")
    for share, ranks in out_of_fold_ranks(points.training, settings, step_deadline):
        yield Progress(share, "Ranking out of fold", ranks)
    return ranks
