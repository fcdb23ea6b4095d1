"""The experiment on the text's hypothesis: its plots and its result in words."""

import numpy as np

from optprec_core.arrays import Floats
from optprec_core.discriminants.experiment import ALIKE, N_FOLDS, Experiment, Gaps, Measure, Variant
from optprec_core.discriminants.hinge import HINGES
from optprec_ui.figures import style
from optprec_ui.figures.grids import rows_figure
from optprec_ui.figures.style import Json, plot
from optprec_ui.figures.traces import dots
from optprec_ui.session.contract import PlotContent

from .contenders import CONTENDERS, LOSS_NAMES


def finding(gaps: Gaps) -> str:
    """Say what the gaps show."""
    losses, settings, nearest = (round(gap, 4) for gap in gaps[:3])
    if np.isnan([losses, settings]).any():
        return "Too few methods are left to hold the losses against the settings."
    alike = "perform alike" if losses <= ALIKE else "do not perform alike"
    ties = N_FOLDS - gaps.folds_for - gaps.folds_against
    if max(losses, settings) <= ALIKE:
        verdict = "The settings perform alike too, so here neither matters much"
        if nearest > ALIKE:
            verdict = "The settings perform alike on average, but class and pairwise do not"
    elif losses < settings and gaps.folds_for > N_FOLDS / 2:
        verdict = "Here the setting matters more"
        if nearest <= losses:
            verdict += ", but only through Fisher and density"
    elif losses > settings and gaps.folds_against > N_FOLDS / 2:
        verdict = "Here the loss matters more, against the hypothesis"
    else:
        verdict = "That does not decide which matters more"
    pair = "" if np.isnan(nearest) else f", and between class and pairwise alone {nearest:.4f}"
    return (
        f"Hinge and logistic {alike}: their gap is {losses:.4f}. Between settings it is "
        f"{settings:.4f}{pair}. The losses are "
        f"closer than the settings in {gaps.folds_for} of {N_FOLDS} folds"
        f"{f', with {ties} tied' if ties else ''}. {verdict}."
    )


def result(experiment: Experiment, measure: Measure) -> dict[str, Json]:
    """What static/views/plots.js shows."""
    results = {penalty: each for (m, penalty), each in experiment.results.items() if m == measure}
    values = np.ravel([list(each.values()) for each in results.values()])
    values = np.array([0.0, 1.0]) if np.isnan(values).all() else values[~np.isnan(values)]
    room = max(0.05 * np.ptp(values), 0.002)
    span = [values.min() - room, values.max() + room]
    return {
        f"folds-{penalty}": {
            **_folds(each, measure, penalty, span),
            "finding": _left_out(each) + finding(experiment.gaps(measure, penalty)),
        }
        for penalty, each in results.items()
    }


def _name(variant: Variant) -> str:
    setting, loss = variant
    name = CONTENDERS[setting].name
    return f"{name}, {LOSS_NAMES[loss].lower()}" if setting in HINGES else name


def _left_out(results: dict[Variant, Floats]) -> str:
    counts = {variant: np.isnan(folds).sum() for variant, folds in results.items()}
    names = [f"{_name(variant)} ({n} of {N_FOLDS} folds)" for variant, n in counts.items() if n]
    if not names:
        return ""
    return f"Gave w = 0, which ranks nothing: {'; '.join(names)}. What follows is of the others. "


def _folds(
    results: dict[Variant, Floats], measure: Measure, penalty: str, span: list[float]
) -> PlotContent:
    traces, names = [], []
    for place, (variant, folds) in enumerate(results.items()):
        who, symbol = CONTENDERS[variant[0]], "square" if variant[1] == "hinge" else "circle"
        name, folds = _name(variant), folds[~np.isnan(folds)]
        # A mean over some of the folds could not be held against the others' means.
        mean = folds.mean(keepdims=True) if len(folds) == N_FOLDS else folds[:0]
        names.append(f"{name}  <b>{f'{mean[0]:.3f}' if len(mean) else 'w = 0'}</b>")
        for x, size, opacity in ((folds, 6, 0.45), (mean, 13, 1)):
            marker = {"color": who.colour, "size": size, "opacity": opacity, "symbol": symbol}
            traces.append(dots(x, np.full(len(x), place), marker, f"{name}: %{{x:.4f}}"))
    figure = rows_figure(traces, style.axis(f"held-out {measure}", range=span), names, 140)
    return plot(f"{penalty.upper()} penalty", "Every method meets the same folds.", figure)
