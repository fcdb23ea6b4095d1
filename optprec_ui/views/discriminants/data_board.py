"""What static/views/discriminants/data.js shows: the contenders on the explorer's points."""

import math

import numpy as np

from optprec_core.data.dataset import Dataset
from optprec_core.discriminants.lineup import Lineup
from optprec_core.discriminants.measures import Quality, boundary
from optprec_core.explain.fates import fates
from optprec_core.explain.framing import outside
from optprec_core.explain.run import Run
from optprec_ui.figures import marks, style
from optprec_ui.figures.charts import staircase
from optprec_ui.figures.grids import recall_figure
from optprec_ui.figures.legends import beyond
from optprec_ui.figures.scatter import bare_scatter
from optprec_ui.figures.style import Json, plot
from optprec_ui.figures.thinning import drawn_rows, thinned
from optprec_ui.figures.traces import dots, hovered, solid
from optprec_ui.limits import MAX_PLOTTED_POINTS
from optprec_ui.notation import counted
from optprec_ui.scene.model import Scene
from optprec_ui.session.contract import PlotContent

from .boundaries import boundary_plot, class_keys, weight_plot
from .contenders import CONTENDERS, Contender, cell
from .score_plots import score_plots


def unfitted_board(scene: Scene, hint: str) -> Json:
    """The points alone, and why there is no fit."""
    keys = class_keys(scene.points.data.y)
    main = scene.frame and plot("", "", bare_scatter(scene), keys)
    return {"main": main, "drawable": scene.points.planar, "sentence": hint, "score_plots": []}


def data_board(
    scene: Scene, lineup: Lineup, run: Run | None, prior: float | None, held_out: bool
) -> Json:
    """Draw the fits, and judge them on the held-out points if asked and able."""
    points, frame, moved = scene.points, scene.frame, lineup.at_prior(prior)
    test = points.data.subset(points.held_out)
    training = _qualities(lineup.data, moved, run)
    remarks = [f"Best mean precision in training: {_winners(training)}."]
    judged, qualities = lineup.data, training
    if test.y.any() and not test.y.all():
        unseen = _qualities(test, moved, run)
        size = f"{counted(len(test), 'held-out point')}, {int(test.y.sum()):,} of them positive"
        remarks.append(f"On the {size}: {_winners(unseen)}.")
        if held_out:
            judged, qualities = test, unseen
    elif held_out:
        remarks.append("The held-out points lack a class, so the training points judge.")

    if len(lineup.data) < (n_training := int((~points.held_out).sum())):
        remarks.append(
            f"The four lines are fitted to a sample of {len(lineup.data):,} of the "
            f"{n_training:,} training points, and OptPrec to all."
        )
    if not frame:
        remarks.append("Boundaries and drawing need two features, so the weights are shown.")
    main = boundary_plot(lineup, prior, frame, run) if frame else weight_plot(lineup)
    if frame:
        given = points.training
        drawn = drawn_rows(given, scene.last_given_id)
        if len(unfitted := drawn[~np.isin(given.row_ids[drawn], lineup.data.row_ids)]):
            main["figure"]["data"] += marks.plain_marks(given, unfitted)
        if far := beyond(outside(frame, given.X), "training point"):
            remarks.append(f"{far} the axes: zoom out to see all.")
        if judged is test:
            shown = thinned(test, MAX_PLOTTED_POINTS)
            main["figure"]["data"] += marks.plain_marks(test, shown, style.HELD_OUT)
            main["legend"].append(style.key("○✕", style.HELD_OUT, "held out"))
        edges = {
            CONTENDERS[setting].name: boundary(fit, frame)
            for setting, fit in moved.fits.items()
            if fit.weights.any()
        }
        if unseen_lines := [name for name, edge in edges.items() if edge.label is None]:
            remarks.append(f"Boundary out of view: {', '.join(unseen_lines)}.")
    return {
        "main": main,
        "drawable": points.planar,
        "table": _table(qualities, int(judged.y.sum())),
        "curves": [_precision_recall(qualities), _roc(qualities)],
        "sentence": " ".join(remarks),
        "score_plots": score_plots(moved, frame),
    }


def _qualities(data: Dataset, lineup: Lineup, run: Run | None) -> dict[Contender, Quality]:
    scores = {CONTENDERS[setting]: fit.scores(data.X) for setting, fit in lineup.fits.items()}
    if run:
        scores[CONTENDERS["optprec"]] = fates(run, data).scores
    return {who: Quality.of(data.y, each) for who, each in scores.items()}


def _winners(qualities: dict[Contender, Quality]) -> str:
    values = {who: quality.standing.mean_precision for who, quality in qualities.items()}
    names = ", ".join(who.name for who in _leaders(values)) or "all alike"
    return f"{names} ({max(values.values()):.3f})"


def _leaders(values: dict[Contender, float]) -> list[Contender]:
    """Those that are best, to the digits on show. If all are, none leads."""
    best = max(round(value, 3) for value in values.values())
    leaders = [who for who, value in values.items() if round(value, 3) == best]
    return leaders if len(leaders) < len(values) else []


def _table(qualities: dict[Contender, Quality], n_positives: int) -> Json:
    sizes = list(next(iter(qualities.values())).standing.top)
    # A list much longer than the number of positives is no longer the top.
    top = max((n for n in sizes if n <= max(n_positives / 2, 10)), default=sizes[0])
    columns = {
        (
            "Mean precision",
            "The precision at each positive, averaged: the area under the curve "
            "of precision and recall.",
        ): {who: q.standing.mean_precision for who, q in qualities.items()},
        ("AUC", "The share of positive-negative pairs that are in the right order."): {
            who: q.auc for who, q in qualities.items()
        },
        (f"Top {top}", f"The share of positives among the {top} best scores, and their ties."): {
            who: q.standing.top[top][0] / q.standing.top[top][1] for who, q in qualities.items()
        },
    }
    head = [cell(name, explanation=explanation) for name, explanation in columns]
    accepted = "Of what the threshold accepts: the share that is positive, then the share of all "
    head.append(cell("Precision, recall", explanation=accepted + "positives. The prior moves it."))
    rows = []
    for who, quality in qualities.items():
        cells = [cell(f"{values[who]:.3f}", who in _leaders(values)) for values in columns.values()]
        precision, recall = quality.standing.precision, quality.standing.recall
        cells.append(cell("none" if math.isnan(precision) else f"{precision:.2f}, {recall:.2f}"))
        rows.append(who.row(cells))
    return {"head": head, "rows": rows}


def _precision_recall(qualities: dict[Contender, Quality]) -> PlotContent:
    chance = next(iter(qualities.values())).standing.chance
    traces = [style.line([0, 1], [chance, chance], style.FAINT, 1)]
    for who, (standing, *_) in qualities.items():
        traces.append(who.own(staircase(standing, who.colour, who.width, who.dash, who.name)))
    for who, (standing, *_) in qualities.items():
        dot = solid(who.colour, 9, rim=1)
        hover = f"{who.name} accepts: precision %{{y:.2f}}, recall %{{x:.2f}}"
        traces.append(who.own(dots([standing.recall], [standing.precision], dot, hover)))
    explanation = (
        "Go down each ranking: recall is the share of the positives found, and precision their "
        "share of the list so far. A dot marks each threshold, and the grey line is chance."
    )
    return plot("Precision and recall", explanation, recall_figure(traces))


def _roc(qualities: dict[Contender, Quality]) -> PlotContent:
    traces = [style.line([0, 1], [0, 1], style.FAINT, 1)]
    for who, (_, _, false_rates, true_rates) in qualities.items():
        curve = style.line(false_rates, true_rates, who.colour, who.width, who.dash)
        curve |= hovered(who.name, "recall %{y:.2f} at %{x:.0%} of the negatives")
        traces.append(who.own(curve))
    explanation = (
        "The share of positives found against the share of negatives let in. The area under it is "
        "the AUC, and the grey line is chance."
    )
    return plot("ROC", explanation, recall_figure(traces, "negatives let in", "recall"))
