"""A column for each setting: how its scores are spread, and the weight that each point carries."""

import numpy as np

from optprec_core.discriminants.fitting import Fit
from optprec_core.discriminants.lineup import Lineup
from optprec_core.discriminants.measures import Distribution, Influence, boundary, distributions
from optprec_core.explain.geometry import Frame
from optprec_ui.figures import style
from optprec_ui.figures.style import Json, plot
from optprec_ui.figures.thinning import thinned
from optprec_ui.figures.traces import dots
from optprec_ui.notation import counted
from optprec_ui.session.contract import PlotContent

from .contenders import CONTENDERS, Contender

_MARGIN = {"l": 6, "r": 6, "t": 4, "b": 34}
_MAX_POINTS = 400
_SPREAD = (
    "The standard deviation of the {}' scores, as a share of that of all scores. "
    "The smaller, the more the class is squeezed."
)


def score_plots(lineup: Lineup, frame: Frame | None) -> list[Json]:
    """The two rows of plots, each with its heading."""
    X, y = lineup.data.X, lineup.data.y
    cast = [(CONTENDERS[setting], fit) for setting, fit in lineup.fits.items()]
    spreads = distributions(y, [fit.scores(X) for _, fit in cast])
    tallest = max(shares.max() for each in spreads for shares in each.shares)
    how = "A mark's area is" if frame else "A mark's height is"
    weights = (
        f"{how} how hard the point pulls on the line; the idle ones are pale. Diamonds pull "
        "backwards: a positive that the fit would rather score lower, or a negative higher. "
        "Only Fisher and density have those, and that is how they squeeze."
    )
    if len(y) > _MAX_POINTS:
        weights += f" Drawn are the {_MAX_POINTS // 4} heaviest, and a sample of the rest."
    return [
        {
            "title": "Scores by class",
            "text": "Positives stand above the axis and negatives hang below it. The upright line "
            "is the threshold, and the numbers tell how widely each class spreads.",
            "plots": [
                _histogram(who, each, tallest) for (who, _), each in zip(cast, spreads, strict=True)
            ],
        },
        {
            "title": "The weight of each point",
            "text": weights,
            "plots": [_influence(who, fit, lineup, frame) for who, fit in cast],
        },
    ]


def _histogram(who: Contender, scores: Distribution, tallest: float) -> PlotContent:
    traces, legend = [], []
    classes = (("positives", "○", style.POSITIVE, 1), ("negatives", "✕", style.NEGATIVE, -1))
    for (name, glyph, colour, sign), shares, spread in zip(
        classes, scores.shares, scores.spreads, strict=True
    ):
        bars = {"type": "bar", "name": name, "marker": {"color": colour, "line": {"width": 0}}}
        bars |= {"x": (scores.edges[:-1] + scores.edges[1:]) / 2, "y": sign * shares}
        hover = f"%{{customdata:.0%}} of the {name}<extra></extra>"
        traces.append(bars | {"customdata": shares, "hovertemplate": hover})
        legend.append(style.key(glyph, colour, f"spread {spread:.2f}", _SPREAD.format(name)))
    reach = [-1.05 * tallest, 1.05 * tallest]
    traces.append(
        style.line([scores.threshold] * 2, reach, who.colour, 2, who.dash, name="threshold")
    )
    across = style.axis("standardised score", range=scores.edges[[0, -1]].tolist(), fixedrange=True)
    up = style.axis(range=reach, fixedrange=True, tickvals=[0], showticklabels=False)
    figure = style.figure(
        traces, across, up | {"showline": False}, margin=_MARGIN, barmode="overlay", bargap=0.1
    )
    return plot(who.name, who.help, figure, legend)


def _influence(who: Contender, fit: Fit, lineup: Lineup, frame: Frame | None) -> PlotContent:
    data, influence = lineup.data, Influence.of(lineup.data.y, fit)
    shares = influence.shares
    rows = thinned(data, _MAX_POINTS, np.argsort(-shares)[: _MAX_POINTS // 4])
    places = data.X if frame else np.column_stack([fit.scores(data.X), shares])
    sizes = 17 * np.sqrt(shares / (shares.max() or 1)) if frame else np.full(len(data), 6.0)

    traces = []
    for name, side, colour, shape in (
        ("Negative", ~data.y, style.NEGATIVE, style.crosses),
        ("Positive", data.y, style.POSITIVE, style.circles),
    ):
        idle, backwards = shares <= 0.03 * shares.max(), influence.backwards
        size = np.maximum(sizes, 3) * (0.7 if name == "Negative" else 1)
        diamonds = {"symbol": "diamond-open", "color": style.SUPPORT}
        for kind, marker in (
            (idle, shape(style.FAINT, 3)),
            (~idle & ~backwards, shape(colour, 7)),
            (~idle & backwards, diamonds),
        ):
            own = rows[(side & kind)[rows]]
            sized = marker | {"size": size[own], "opacity": 1}
            hover = f"<b>{name} %{{customdata[0]}}</b><br>%{{customdata[1]:.2%}} of the weight"
            about = np.column_stack([data.row_ids[own], shares[own]])
            traces.append(
                dots(places[own, 0], places[own, 1], sized, hover, customdata=about, name=name)
            )
    if frame:
        traces.append(style.path(boundary(fit, frame).line, who.colour, 2, who.dash))
        box: Json = {"fixedrange": True, "tickvals": [], "mirror": True}
        across, up = (style.axis(range=list(ends), **box) for ends in (frame[:2], frame[2:]))
    else:
        across = style.axis("score", fixedrange=True)
        up = style.axis(fixedrange=True, showticklabels=False)
    figure = style.figure(traces, across, up, margin=_MARGIN | {"b": 6 if frame else 34})
    half = style.key(
        "",
        style.MUTED,
        f"half the weight: {counted(influence.half, 'point')}",
        "The fewest points that together carry half of the weight.",
    )
    return plot(who.name, who.help, figure, [half])
