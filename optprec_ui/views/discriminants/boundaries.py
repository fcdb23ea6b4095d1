"""The points with every contender's boundary among them, or the weights if there is no plane."""

import numpy as np

from optprec_core.arrays import Bools, Floats
from optprec_core.discriminants.lineup import Lineup
from optprec_core.discriminants.measures import boundary
from optprec_core.explain.framing import outside
from optprec_core.explain.geometry import Frame, outline
from optprec_core.explain.run import Run
from optprec_ui.figures import marks, style
from optprec_ui.figures.grids import rows_figure
from optprec_ui.figures.scatter import on_frame
from optprec_ui.figures.style import Json, plot
from optprec_ui.figures.traces import dots, shaded
from optprec_ui.notation import shortened
from optprec_ui.session.contract import Key, PlotContent

from .contenders import CONTENDERS

_MAX_FEATURES = 12
_SYMBOLS = ("circle", "square", "diamond", "triangle-up")
_GLYPHS = "●■◆▲"
_LABEL_PLACES = (0.02, 0.1, 0.98, 0.9, 0.75)


def class_keys(y: Bools) -> list[Key]:
    """The legend's entries for the classes that occur."""
    positive = style.key("○", style.POSITIVE, "positive")
    negative = style.key("✕", style.NEGATIVE, "negative")
    return [key for key, members in ((positive, y), (negative, ~y)) if members.any()]


def kept_clear(spots: Floats) -> Json:
    """An unseen trace, which keeps the labels off these spots."""
    return style.path(spots, style.CLEAR, visible=False) | {"$avoided": True}


def boundary_plot(
    lineup: Lineup, prior: float | None, frame: Frame, run: Run | None = None
) -> PlotContent:
    """Draw the four lines at this prior, and the run's outline."""
    data, lines, areas, ghosts = lineup.data, {}, [], []
    for setting, fit in lineup.at_prior(prior).fits.items():
        who, edge = CONTENDERS[setting], boundary(fit, frame)
        lines[who] = edge.line
        areas.append(shaded(edge.area) | {"$only": who.name})
        before = boundary(lineup.fits[setting], frame)
        if fit.intercept != lineup.fits[setting].intercept and before.label is not None:
            ghosts.append(who.own(style.path(before.line, style.FAINT, 1.2, who.dash)))
    if run:
        lines[CONTENDERS["optprec"]] = outline(run, frame)

    traces = [*areas, *ghosts, *marks.plain_marks(data, np.arange(len(data)))]
    labels, view = [], frame.grown(-0.08)
    for k, (who, line) in enumerate(lines.items()):
        traces.append(who.own(style.path(line, who.colour, who.width, who.dash, name=who.name)))
        # A straight line has only its two ends.
        spots = np.linspace(line[0], line[1], 300) if len(line) == 3 else line
        if len(seen := spots[~outside(view, spots) & ~np.isnan(spots[:, 0])]):
            traces.append(kept_clear(seen))
            # Each at another place along its line, since lines may coincide.
            x, y = seen[int(len(seen) * _LABEL_PLACES[k])]
            leader = {"showarrow": True, "standoff": 1, "arrowcolor": who.colour}
            labels.append(who.own(style.label(x, y, who.name, who.colour, **leader)))
    legend = class_keys(data.y)
    if ghosts:
        legend.append(style.key("┄", style.FAINT, "at the data's own prior"))
    return plot("", "", on_frame(traces, data.feature_names, frame, annotations=labels), legend)


def weight_plot(lineup: Lineup) -> PlotContent:
    """Draw each setting's standardised weights, for the features that weigh most."""
    weights = np.array([lineup.penalised_weights(setting) for setting in lineup.fits])
    shares = weights / np.maximum(np.abs(weights).max(axis=1, keepdims=True), 1e-300)
    shown = np.argsort(-np.abs(shares).sum(axis=0), kind="stable")[:_MAX_FEATURES]
    names = [shortened(lineup.data.feature_names[j]) for j in shown]
    places, traces, legend = np.arange(len(shown)), [], []
    for k, setting in enumerate(lineup.fits):
        who = CONTENDERS[setting]
        marker = {"symbol": _SYMBOLS[k], "size": 9, "color": who.colour}
        hover = f"{who.name}: standardised weight %{{customdata:.3g}}"
        trace = dots(shares[k, shown], places + 0.16 * (k - 1.5), marker, hover, name=who.name)
        traces.append(who.own(trace | {"customdata": weights[k, shown]}))
        legend.append(style.key(_GLYPHS[k], who.colour, who.name, who.help))
    across = style.axis("weight, as a share of the largest", range=[-1.08, 1.08], zeroline=True)
    ticks, room = [style.plain(name) for name in names], 20 + 6 * max(map(len, names))
    figure = rows_figure(traces, across | {"zerolinecolor": style.FAINT}, ticks, room)
    d = weights.shape[1]
    title = f"The {len(shown)} heaviest of {d:,} features" if d > len(shown) else ""
    return plot(title, "", figure, legend)
