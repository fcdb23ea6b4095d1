"""The tab that lists the removed negatives of a user's own data."""

import numpy as np

from optprec_core.arrays import Ints
from optprec_core.cascade.settings import Settings
from optprec_core.explain.out_of_fold import N_FOLDS, out_of_fold_ranks
from optprec_ui.scene.model import Points
from optprec_ui.session.panel import Panel
from optprec_ui.session.work import Progress, Work, call, step_deadline

from ..tables import add_points_table
from .subject import Subject

_LET_IN, _OUT_OF_FOLD = "positives let in", "rank out of fold"
_HELPS = {
    _LET_IN: "The positives that the next stage was the first to accept.",
    _OUT_OF_FOLD: f"Its rank in one of {N_FOLDS} parts of the training points, by a cascade that "
    "was fitted to the other parts. Near the top, it looks like a positive.",
}


def removed_tab(panel: Panel, subject: Subject) -> None:
    run = subject.run
    rows = np.array([stage.removed for stage in run.stages[:-1]], np.int64)
    if not len(rows):
        panel.text("This run has removed no negative.")
        return
    subject.wait(job := subject.jobs.start(call(_out_of_fold, subject.scene.points, run.settings)))
    ranks = np.zeros((len(rows), 2), int) if job.result is None else job.result[rows]
    panel.text(
        "The removed negatives, in the order of their removal. A true negative "
        "can lie among the positives, so this is no list of wrong labels. Click an id for its "
        "card, where you can flip it."
    )
    figures = {
        _LET_IN: run.sizes[1:],
        _OUT_OF_FOLD: [f"{rank:,} of {size:,}" if size else "" for rank, size in ranks.tolist()],
    }
    data = run.training.subset(rows)
    add_points_table(panel, "Removed negatives", data, {"stage": range(len(rows))}, figures, _HELPS)
    if job.problem:
        panel.text(str(job.problem))
    elif job.state == "stopped":
        panel.button("Go on", job.resume, remark="The ranks out of fold were stopped.")


def _out_of_fold(points: Points, settings: Settings) -> Work[Ints]:
    yield Progress(0, "Ranking out of fold")
    for share, ranks in out_of_fold_ranks(points.training, settings, step_deadline):
        yield Progress(share, "Ranking out of fold", ranks)
    return ranks
