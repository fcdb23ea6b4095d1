"""The tabs that set the run beside the pinned one, or beside another model."""

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.explain.fates import fates
from optprec_core.ranking.paired import disagreements, shared_ranks
from optprec_ui.session.panel import Panel

from ..pinning import differences
from ..tables import add_points_table
from .splits import add_check, add_curve
from .subject import Subject

_MOST_DISAGREEMENTS = 25


def two_runs_tab(panel: Panel, subject: Subject) -> None:
    pinned = subject.other and subject.other.run
    if pinned:
        panel.text(differences(subject.scene, subject.run, pinned, subject.count), "plain")
    else:
        panel.text("Press “Pin this run” and change a setting or a point, to compare the two here.")
    add_check(panel, subject)
    add_curve(panel, subject)
    if pinned:
        panel.text("The points that moved most", "heading")
        disagreements_tab(panel, subject)


def disagreements_tab(panel: Panel, subject: Subject) -> None:
    assert subject.other
    side = int(len(subject.other.scored(1)[0]) > 0)
    (data, theirs), kind = subject.other.scored(side), ("training", "held-out")[side]
    ours = fates(subject.run, data).scores
    if not len(rows := disagreements(ours, theirs, _MOST_DISAGREEMENTS)):
        panel.text(f"No {kind} point has a rank from each that differs.")
        return
    panel.text(
        f"Of {len(data):,} {kind} points, those whose two ranks after the last stage differ by the "
        "largest factor."
    )
    names = ("this run", "pinned run") if subject.other.run else ("cascade", "other model")
    figures = {
        "class": np.where(data.y[rows], "positive", "negative"),
        f"{names[0]}'s rank": _ranks(ours, rows),
        f"{names[1]}'s rank": _ranks(theirs, rows),
    }
    add_points_table(panel, "Disagreements", data.subset(rows), {}, figures)


def _ranks(scores: Floats, rows: Ints) -> list[str]:
    ranks = shared_ranks(scores)
    tied = np.bincount(ranks)[ranks] > 1
    return [f"{ranks[row]:,}{', tied' * bool(tied[row])}" for row in rows]
