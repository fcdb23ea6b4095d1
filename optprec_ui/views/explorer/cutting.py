"""The cut in the ranked list, for a user's own data: where it falls, and what it comes to."""

import math

from optprec_core.cascade.scoring import staged_scores
from optprec_core.explain.groups import Group
from optprec_core.explain.run import Run
from optprec_core.ranking.cut import Counts, Cut, counts_at
from optprec_ui.figures import style
from optprec_ui.figures.charts import SIDES
from optprec_ui.figures.timeline import CAPTURE, by_stage
from optprec_ui.figures.traces import dots
from optprec_ui.session.contract import Film, Key

from .narration import count

_GROUPS: tuple[Group, ...] = ("found", "missed", "alarms")
_MARK = {"size": 11, "symbol": "diamond", "color": style.TEXT}


def add_cut(film: Film, run: Run, cut: Cut | None) -> None:
    """Say what the cut finds at each stage, and move the lists' bars to the user's own."""
    sides = film["sides"]
    counts, reasons = _counts(run, cut, len(sides)) if cut else ([], {})
    for side, each in enumerate(counts):
        for order, (found, _, alarms) in zip(sides[side]["ranking"]["orders"], each, strict=True):
            order.update({"accepted": found + alarms, "found": found})
        marks = by_stage(map(_mark, each), CAPTURE)
        film["plots"]["curve"]["figure"]["$sides"][side]["data"].append(marks)
    if cut:
        entry: Key = style.key(
            "◆", style.TEXT, "your cut", "All that is flagged.", shows="your cut"
        )
        film["plots"]["curve"]["legend"].append(entry)
    judged = sides[-1]["ranking"]
    outcomes = (
        Counts(o["found"], judged["positives"] - o["found"], o["accepted"] - o["found"])
        for o in judged["orders"]
    )
    budgeted = cut is not None and cut.kind == "budget" and len(sides) > 1
    lead = "training points; at that score, " * budgeted + SIDES[len(sides) - 1]
    film["cut"] = {
        "kind": cut.kind if cut else None,
        "value": cut.value if cut else 0,
        "counts": [
            reasons.get(k, f"{lead}: {in_words(each, k, len(sides) - 1)}")
            for k, each in enumerate(outcomes)
        ],
    }


def in_words(counts: Counts, k: int = 0, side: int = 0) -> str:
    """What a cut comes to, on one side at stage k."""
    found, missed, alarms = (
        count(n, "false alarm" * (group == "alarms"), group, k, side, by_cut=True)
        for n, group in zip(counts, _GROUPS, strict=True)
    )
    return f"{found} found, {missed} missed, {alarms}"


def _counts(run: Run, cut: Cut, n_sides: int) -> tuple[list[tuple[Counts, ...]], dict[int, str]]:
    """The counts by side and stage, and for each stage that flags nothing, the reason.

    Each stage's threshold comes from the training points alone.
    """
    sets = (run.training, run.held_out)[:n_sides]
    staged = (staged_scores(run.stages, run.features(d.X), run.settings.combine) for d in sets)
    by_stages, reasons = [], {}
    for k, scores in enumerate(zip(*staged, strict=True)):
        if math.isinf(threshold := cut.threshold(run.training.y, scores[0])):
            reasons[k] = f"Nothing is flagged: in training, {cut.why_nothing(scores[0])}."
        by_stages.append([counts_at(threshold, d.y, s) for d, s in zip(sets, scores, strict=True)])
    return list(zip(*by_stages, strict=True)), reasons


def _mark(counts: Counts) -> style.Json | None:
    found, missed, alarms = counts
    if not found + alarms:
        return None
    recall, precision = found / (found + missed), found / (found + alarms)
    hover = "Your cut:<br>precision %{y:.2f}, recall %{x:.2f}"
    return dots([recall], [precision], _MARK, hover, name="your cut") | {"$glides": True}
