"""The tab that says where the whole run loses mean precision, and what might help."""

from collections.abc import Iterator

import numpy as np

from optprec_core.cascade.stage import StopReason
from optprec_core.explain.losses import NO_GAIN, Losses
from optprec_ui.figures.inspector import loss_by_stage
from optprec_ui.notation import as_precision, shortened
from optprec_ui.session.panel import POINT, Panel

from .subject import Subject

_MOST_ROWS = 100
# A smaller gain on one split is not worth a suggestion.
_WORTH_TRYING = 0.02
_HELPS = {
    "stage": "The stage that accepts it.",
    "rank": "Its place after the last stage. Points that tie share the last place of their group.",
    "cost": "Its share of the lost mean precision. Each positive charges its own loss, in equal "
    "parts, to the negatives that rank before it.",
}


def lost_tab(panel: Panel, subject: Subject) -> None:
    if (losses := subject.cached(Losses, subject.run, subject.side)) is None:
        return
    panel.text(" ".join(_verdict(subject, losses)), "plain")
    if not losses.costs.any():
        return
    panel.text(" ".join(_advice(subject, losses)), "plain")
    ids, ranks, (left, right) = losses.data.row_ids, losses.fate.ranks, panel.side_by_side()
    if len(rows := losses.false_alarms[:_MOST_ROWS]):
        left.text("The costliest false alarms", "heading")
        columns = {"id": ids[rows], "stage": losses.let_in_by[rows], "rank": ranks[rows]}
        if subject.run.settings.combine == "average":
            del columns["stage"]
        formats = {"id": POINT, "cost": "%.2g"}
        left.table("False alarms", {**columns, "cost": losses.costs[rows]}, formats, _HELPS)
    if len(rows := losses.missed[:_MOST_ROWS]):
        right.text("The missed positives", "heading")
        right.text(" ".join(_in_common(subject, losses)), "plain")
        right.table("Missed", {"id": ids[rows], "rank": ranks[rows]}, {"id": POINT}, _HELPS)
    panel.plot("losses", loss_by_stage(losses))


def _verdict(subject: Subject, losses: Losses) -> Iterator[str]:
    """How much is lost, and the main cause."""
    ids, side = losses.data.row_ids, ("training", "held-out")[subject.side]
    yield f"After the last stage, {side} mean precision is {as_precision(losses.curve[-1])}."
    if not losses.costs.any():
        yield "Every positive comes before every negative, so nothing is lost."
        return
    alarms = subject.count(ids[losses.false_alarms], "false alarm")
    missed = subject.count(ids[losses.missed], "missed positive")
    parts = [
        (losses.by_stage.sum(), alarms),
        (losses.of_rejected, f"rejected negatives that rank ahead of the {missed}"),
    ]
    told = (f"{_amount(cost)} to {cause}" for cost, cause in sorted(parts, reverse=True) if cost)
    yield f"It loses {', and '.join(told)}."
    k = int(losses.by_stage.argmax())
    if losses.by_stage[k] < losses.costs.sum() / 4 or len(losses.by_stage) == 1:
        return
    rows = losses.false_alarms[losses.let_in_by[losses.false_alarms] == k]
    them = "it" if len(rows) == 1 else "them"
    fixed = f", and no later stage can put {them} lower" * (k + 1 < len(losses.by_stage))
    yield (
        f"Stage {k} costs most: it accepts {subject.count(ids[rows], 'negative')}{fixed}. "
        f"Without {them} the figure would be {as_precision(losses.without(rows))}."
    )


def _advice(subject: Subject, losses: Losses) -> Iterator[str]:
    """Only what these very numbers bear out, and only on points that the fit never saw."""
    run, curve, last = subject.run, losses.curve, len(losses.curve) - 1
    if losses.last_gain < last:
        yield f"No mean precision is gained after stage {losses.last_gain}."
    if not subject.side:
        yield "These points were fitted. Held-out ones tell better what might help."
        return
    changes = []
    if curve.max() - curve[-1] >= _WORTH_TRYING:
        changes.append(f"stop after stage {curve.argmax()} ({curve.max():.2f} here)")
    elif 0 < last == losses.last_gain and run.stages[-1].stop_reason is StopReason.MAX_STAGES:
        changes.append("allow more stages (the last one still gains)")
    if (otherwise := losses.combined_otherwise()) - curve[-1] >= _WORTH_TRYING:
        other = "an average" if run.settings.combine == "cascade" else "a cascade"
        changes.append(f"combine the stages as {other} ({otherwise:.2f} here)")
    if changes:
        yield f"It might help to {' or to '.join(changes)}. This is one split: see Two runs."
    else:
        yield "Two runs can try other settings on other splits."


def _in_common(subject: Subject, losses: Losses) -> Iterator[str]:
    data, (positives, negatives) = losses.data, losses.inseparable()
    if len(positives):
        own = np.intersect1d(data.row_ids[losses.missed], positives)
        yield (
            f"{subject.count(own)} of them {'has' if len(own) == 1 else 'have'} the very same "
            "features as a negative, so no setting can tell the two apart. In all the data, "
            f"{subject.count(positives, 'positive')} and {subject.count(negatives, 'negative')} "
            "share those values."
        )
    if trait := losses.trait():
        name = shortened(data.feature_names[trait.feature])
        bound = f"{'at most' if trait.below else 'above'} {trait.value:.15g}".replace("-", "−")
        found = np.delete(data.row_ids, np.append(losses.missed, np.flatnonzero(~data.y)))
        yield (
            f"“{name}” is {bound} for {subject.count(data.row_ids[trait.missed])} of the "
            f"{subject.count(data.row_ids[losses.missed])} missed, but for only "
            f"{subject.count(data.row_ids[trait.found])} of the {subject.count(found)} found."
        )
    elif len(losses.missed) < data.y.sum():
        yield "No single feature clearly sets them apart from the found ones."


def _amount(cost: float) -> str:
    return f"{cost:.2f}" if cost >= NO_GAIN else "under 0.01"
