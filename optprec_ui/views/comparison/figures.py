"""The two plots under the table: every fold's figure, and the mean precision-recall curves."""

from collections.abc import Sequence

import numpy as np

from optprec_core.comparison.methods import FAMILIES, ROWS, TieRule
from optprec_core.comparison.paper import PRINTED
from optprec_core.comparison.results import Column
from optprec_ui.figures import style
from optprec_ui.figures.grids import recall_figure, rows_figure
from optprec_ui.figures.traces import dots, stairs
from optprec_ui.session.contract import PlotContent

_FAMILY_COLOURS = {
    "peer": style.TEXT,
    "paper": style.SUPPORT,
    "ours": style.POSITIVE,
    "other": style.OTHER_MODEL,
}
# A curve has its family's colour, and within the family a dash of its own.
_DASHES = {
    "solid": "━━",
    "dash": "╍╍",
    "dot": "┈┈",
    "dashdot": "━·",
    "longdash": "━ ━",
}


def both_plots(
    column: Column, rule: TieRule, curves: Sequence[str], paper: bool
) -> dict[str, PlotContent]:
    """What static/views/plots.js shows."""
    return {"folds": folds_plot(column, rule, paper), "curves": curves_plot(column, rule, curves)}


def folds_plot(column: Column, rule: TieRule, paper: bool) -> PlotContent:
    """Draw a row of dots for each method, one for each fold, with the mean and the printed one."""
    cells, traces = column.measured(), []
    for row, (method, cell) in enumerate(cells.items()):
        title, colour = ROWS[method].title, _FAMILY_COLOURS[ROWS[method].family]
        scores = 100 * cell.scores(rule)
        mark = {"size": 7, "color": colour, "opacity": 0.55}
        # Folds with equal figures would hide each other on one line.
        heights = row + np.linspace(-0.22, 0.22, len(scores))
        hover, folds = f"{title}, fold %{{text}}: %{{x:.1f}}", list(range(1, len(scores) + 1))
        traces.append(dots(scores, heights, mark, hover, name=method, text=folds))
        bar = {"symbol": "line-ns", "size": 15, "line": {"color": style.TEXT, "width": 2.5}}
        traces.append(
            dots(
                [100 * cell.mean(rule)],
                [row],
                bar,
                f"{title}, mean: %{{x:.1f}}",
                name=f"{title}, mean",
            )
        )
        if paper and (printed := PRINTED.get((column.name, method))):
            diamond = {"symbol": "diamond-open", "size": 10, "color": style.PEER}
            diamond["line"] = {"width": 2}
            traces.append(dots([printed[0]], [row], diamond, f"{title}, printed: %{{x:.1f}}"))
    legend = [
        style.key("●", style.MUTED, "a fold", "The mean precision on one held-out fold."),
        style.key("┃", style.TEXT, "mean", "The mean over the folds, as in the table."),
    ]
    if paper and any((column.name, method) in PRINTED for method in cells):
        legend.append(style.key("◇", style.PEER, "in the paper", "The mean that the paper prints."))
    titles = [ROWS[method].title for method in cells]
    figure = rows_figure(traces, style.axis("mean precision × 100"), titles, 124)
    explanation = "Where the folds scatter widely, a gap between two means says little."
    return style.plot("Every fold", explanation, figure, legend)


def curves_plot(column: Column, rule: TieRule, methods: Sequence[str]) -> PlotContent:
    """Draw each of these methods' precision-recall curve, averaged over the folds."""
    chance = column.n_positives / column.n_rows
    traces = [style.line([0, 1], [chance, chance], style.FAINT, 1, name="chance")]
    legend = []
    dashes = {family: iter(_DASHES) for family in FAMILIES}
    for method, cell in column.measured(methods).items():
        about = ROWS[method]
        colour, dash = _FAMILY_COLOURS[about.family], next(dashes[about.family])
        traces.append(stairs(*cell.curve(rule), colour, 2, dash, about.title) | {"name": method})
        legend.append(style.key(_DASHES[dash], colour, about.title, about.help))
    legend.append(style.key("─", style.FAINT, "chance", "The share of positives."))
    explanation = (
        "The held-out precision at each recall, averaged over the folds. The area under a curve "
        "is its figure in the table."
    )
    return style.plot("Precision and recall", explanation, recall_figure(traces), legend)


def best_of_each_family(column: Column, rule: TieRule) -> list[str]:
    """The curves to show at first: each family's leader under this tie rule."""
    cells = column.measured()
    groups = ([m for m in cells if ROWS[m].family == family] for family in FAMILIES)
    return [max(group, key=lambda method: cells[method].mean(rule)) for group in groups if group]
