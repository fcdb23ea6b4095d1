"""One scorer, rounded ever more coarsely, under three rules for ties."""

from optprec_core.essay.ties import (
    coarsened,
    fine_scorer,
    positives_first,
    tied_together,
    trapezoid,
)
from optprec_ui.figures import style
from optprec_ui.figures.grids import recall_figure
from optprec_ui.figures.style import Json, plot
from optprec_ui.figures.timeline import by_stage
from optprec_ui.notation import counted

from .parts import FILL, corner

_LEVELS = (200, 50, 20, 12, 8, 6, 5, 4, 3, 2, 1)
_RULES = {
    "together": (tied_together, "Retrieved together (ours)", "As in scikit-learn."),
    "favoured": (positives_first, "Positives first", "Uses the labels to settle each tie."),
    "trapezoid": (trapezoid, "Trapezoid", "Joins the curve's points, starting at precision 1."),
}


def rules() -> Json:
    """The area that each rule reports, for each number of distinct scores."""
    y, scores = fine_scorer()
    fine = tied_together(y, scores)
    plots, sizes = {}, []
    for name, (rule, title, explanation) in _RULES.items():
        areas = [rule(y, coarsened(scores, n)) for n in _LEVELS]
        sizes.append([area.size for area in areas])
        curves = (
            style.line(*area, style.POSITIVE, fill="tozeroy", fillcolor=FILL, name="rounded")
            for area in areas
        )
        figure = recall_figure(
            [by_stage(curves), style.line(*fine, style.MUTED, 1, name="unrounded")],
            annotations=[by_stage(corner(f"area <b>{area.size:.3f}</b>") for area in areas)],
        )
        plots[name] = plot(title, explanation, figure)
    plots["trapezoid"]["legend"] = [style.key("─", style.MUTED, "before rounding")]
    sentences = [
        f"Before rounding, this scorer earns {fine.size:.3f}. With {counted(n, 'level')} our rule "
        f"gives {ours:.3f}, positives first {favoured:.3f}, and the trapezoid {joined:.3f}."
        + (" It now knows nothing, and only our rule says so." if n == 1 else "")
        for n, ours, favoured, joined in zip(_LEVELS, *sizes, strict=True)
    ]
    control = ("Round the scores", "The fewer the levels, the more objects tie.")
    stops = [counted(n, "level") for n in _LEVELS]
    return {"plots": plots, "control": control, "stops": stops, "sentences": sentences, "start": 6}
