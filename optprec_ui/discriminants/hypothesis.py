"""The experiment on the text's hypothesis: its plots and its result in words."""

import numpy as np

from optprec_core.discriminants.experiment import (
    ALIKE,
    N_FOLDS,
    PENALTIES,
    VARIANTS,
    Experiment,
    Gaps,
    Measure,
)
from optprec_core.discriminants.problem import Penalty

from ..contract import PlotContent
from ..figures import style
from ..figures.style import Json, plot
from .contenders import CONTENDERS, LOSS_NAMES


def finding(gaps: Gaps) -> str:
    """Say what the gaps show."""
    losses, settings, nearest = (round(gap, 4) for gap in gaps[:3])
    alike = "perform alike" if losses <= ALIKE else "do not perform alike"
    ties = N_FOLDS - gaps.folds_for - gaps.folds_against
    if max(losses, settings) <= ALIKE:
        verdict = "The settings perform alike too, so here neither matters much"
    elif losses < settings and gaps.folds_for > N_FOLDS / 2:
        verdict = "Here the setting matters more"
        if nearest <= losses:
            verdict += ", but only through Fisher and density"
    elif losses > settings and gaps.folds_against > N_FOLDS / 2:
        verdict = "Here the loss matters more, against the hypothesis"
    else:
        verdict = "That does not decide which matters more"
    return (
        f"Hinge and logistic {alike}: their gap is {losses:.4f}. Between settings it is "
        f"{settings:.4f}, and between class and pairwise alone {nearest:.4f}. The losses are "
        f"closer than the settings in {gaps.folds_for} of {N_FOLDS} folds"
        f"{f', with {ties} tied' if ties else ''}. {verdict}."
    )


def result(experiment: Experiment, measure: Measure) -> list[Json]:
    """What static/discriminants/experiment.js shows."""
    values = np.array([list(experiment.results[measure, p].values()) for p in PENALTIES])
    room = max(0.05 * np.ptp(values), 0.002)
    span = [values.min() - room, values.max() + room]
    return [
        {
            "plot": _folds(experiment, measure, penalty, span),
            "finding": finding(experiment.gaps(measure, penalty)),
        }
        for penalty in PENALTIES
    ]


def _folds(
    experiment: Experiment, measure: Measure, penalty: Penalty, span: list[float]
) -> PlotContent:
    traces, names = [], []
    for place, ((setting, loss), folds) in enumerate(experiment.results[measure, penalty].items()):
        who, symbol = CONTENDERS[setting], "square" if loss == "hinge" else "circle"
        both = (setting, "hinge") in VARIANTS
        name = f"{who.name}, {LOSS_NAMES[loss].lower()}" if both else who.name
        names.append(f"{name}  <b>{folds.mean():.3f}</b>")
        for x, size, opacity in ((folds, 6, 0.45), (folds.mean(keepdims=True), 13, 1)):
            marker = {"color": who.colour, "size": size, "opacity": opacity, "symbol": symbol}
            dots = {"x": x, "y": np.full(len(x), place), "mode": "markers", "marker": marker}
            traces.append(dots | {"hovertemplate": f"{name}: %{{x:.4f}}<extra></extra>"})
    across = style.axis(f"held-out {measure}", range=span, fixedrange=True)
    down = style.axis(range=[len(names) - 0.5, -0.5], fixedrange=True)
    down |= {"tickvals": np.arange(len(names)), "ticktext": names}
    figure = style.figure(traces, across, down, margin={"l": 140, "r": 12, "t": 4, "b": 36})
    return plot(f"{penalty.upper()} penalty", "Every method meets the same folds.", figure)
