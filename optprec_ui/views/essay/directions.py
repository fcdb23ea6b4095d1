"""The three figures that follow the reader's direction w.

They hold the axes and whatever stands still. What moves is painted over them in the browser.
"""

import numpy as np

from optprec_core.essay.survey import Mark, Survey, outline
from optprec_ui.figures import style
from optprec_ui.figures.grids import fixed, recall_figure
from optprec_ui.figures.style import Json, plot
from optprec_ui.figures.traces import dots, solid
from optprec_ui.notation import counted, subscripted
from optprec_ui.session.contract import PlotContent

_CLOSE_UP_DEGREES = 12
_BINS = 900
_SUMMIT = "Untied optimum"
# Unequal, so that marks which fall together can still be told apart.
_MARK_SIZES = {"triangle-up": 12, "diamond": 13, "square": 8, "star": 15}
_PALETTE = {
    "text": style.TEXT,
    "muted": style.MUTED,
    "faint": style.FAINT,
    "paper": style.PAPER,
    "positive": style.POSITIVE,
    "negative": style.NEGATIVE,
    "mistake": style.SUPPORT,
    "accepted": style.ACCEPTED,
    "scale": [style.ordered_colour(position) for position in np.linspace(0, 1, 49)],
}
_CLASSES = [
    style.key("○", style.POSITIVE, "positive", "What we are looking for."),
    style.key("✕", style.NEGATIVE, "negative", "Everything else."),
]


def ranking(survey: Survey) -> Json:
    """The plane, and the line onto which it falls: the paper's Figure 1."""
    reach = _reach(survey)
    rows = fixed("", 0, 2, tickvals=[0.5, 1.5], ticktext=["negatives", "positives"], tickangle=-90)
    score = fixed("score w·x (higher comes first)", -reach, reach, showgrid=False)
    line = plot(
        "The same points, by score",
        "Only left and right matter: the points are spread out upwards so that you can see them.",
        style.figure([], score, rows | {"showgrid": False}),
        [
            style.key("●", style.POSITIVE, "found", "A positive that is accepted.", "found"),
            style.key("✕", style.SUPPORT, "false alarm", "An accepted negative.", "false alarm"),
        ],
    )
    return _payload(survey, plane=_plane(), line=line)


def sets(survey: Survey) -> Json:
    """The two cumulative counts and the curve: the paper's Figures 2 and 3."""
    reach, n_positives = _reach(survey), int(survey.plane.y.sum())
    counts = plot(
        "Counting down the ranking",
        "How many of each class score at least this much. A positive's height is its rank i, and "
        "the negatives' height at its score is k. Their count runs on past the top.",
        style.figure(
            [],
            fixed("score w·x, the best on the left", reach, -reach),
            fixed("how many so far", 0, 1.15 * n_positives + 1),
        ),
        [
            style.key("●", style.ordered_colour(0.3), "positives, i", "Coloured by their set."),
            style.key("━", style.NEGATIVE, "negatives, k", "Each step up starts a new set."),
        ],
    )
    curve = plot(
        "Precision at each positive",
        "One bar for each positive, of height i / (i + k). Their area is the mean precision.",
        recall_figure([]),
        [style.key("╌", style.TEXT, "their mean", "The mean precision.")],
    )
    return _payload(survey, counts=counts, curve=curve)


def landscape(survey: Survey) -> Json:
    """Mean precision against the angle of w, all round and close to its summit."""
    k = survey.best_stage
    stages = [(subscripted("w", index), mark) for index, mark in survey.stages.items()]
    methods = [
        ("Greedy stages", "▲", "triangle-up", style.POSITIVE, stages),
        ("Logistic", "◆", "diamond", style.PEER, _if_any("Logistic", survey.logistic)),
        ("Fisher", "■", "square", style.HELD_OUT, _if_any("Fisher", survey.fisher)),
        (_SUMMIT, "★", "star", style.TEXT, [(_SUMMIT, survey.optimum)]),
    ]
    summit = float(np.degrees(survey.optimum.angle))
    # The whole turn is cut opposite the summit, at a round angle.
    middle = (round(summit / 90) * 90 + 90) % 360 - 90
    summit = _near(summit, middle)

    def view(centre: float, half: float, dtick: int) -> Json:
        start, end = np.radians([centre - half, centre + half])
        angles, values = outline(survey.landscape, start, end, _BINS)
        steps = style.line(np.degrees(angles), values, style.MUTED, 1.3, name="landscape")
        steps["line"]["shape"] = "hv"
        traces = [steps | {"fill": "tozeroy", "fillcolor": style.ACCEPTED}]
        top = values.max()
        for name, _, symbol, colour, marks in methods:
            top = max([top, *(mark.mean_precision for _, mark in marks)])
            size = _MARK_SIZES[symbol] * (1 if half < 180 else 0.8)
            x = [_near(np.degrees(mark.angle), centre) for _, mark in marks]
            y, texts = [mark.mean_precision for _, mark in marks], [text for text, _ in marks]
            hover = "%{text}: %{y:.4f} at %{x:.1f}°"
            traces.append(dots(x, y, solid(colour, size, symbol, 1), hover, name=name, text=texts))
        low = values.min() if half < 180 else 0
        room = max(0.13 * (top - low), 0.002)
        ticks = np.arange(np.ceil((centre - half) / dtick) * dtick, centre + half + 1e-9, dtick)
        # Numbered like the slider, wherever the turn is cut.
        texts = [f"{tick if abs(tick) <= 180 else _near(tick, 0):z.0f}°" for tick in ticks]
        across = fixed("", centre - half, centre + half, tickvals=ticks.tolist(), ticktext=texts)
        up = fixed("mean precision", max(low - room, 0), top + room)
        return style.figure(traces, across, up, margin={"l": 52, "r": 16, "t": 4, "b": 22})

    whole = plot(
        "Mean precision of every direction",
        "Eq. 16 against the angle of w, exact except at the jumps themselves, where points tie. "
        "Drag along it to turn w.",
        view(middle, 180, 45),
        [style.key(glyph, colour, name) for name, glyph, _, colour, marks in methods if marks],
    )
    close = plot(
        "The optimum, magnified",
        "Each step is one positive changing places with one negative. Drag here to turn w finely.",
        view(summit, _CLOSE_UP_DEGREES, 2),
        [style.key("●", style.SUPPORT, "your w", "The direction that you have chosen.", "w")],
    )
    greedy = None if k is None else (f"Greedy {subscripted('w', k)}", survey.stages[k])
    jumps = [*([greedy] if greedy else []), *(m for *_, marks in methods[1:] for m in marks)]
    return _payload(survey, dial=_plane(), whole=whole, close=close) | {
        "jumps": [{"name": name, **mark._asdict()} for name, mark in jumps],
        "greedy": greedy and greedy[1].mean_precision,
        "optimum": survey.optimum.mean_precision,
    }


def verdict(survey: Survey) -> str:
    """Say how rough the landscape is, and how the whole cascade compares with its summit."""
    best, cascade = survey.optimum.mean_precision, survey.cascade
    text = (
        f"This landscape has {counted(len(survey.levels), 'step')} and "
        f"{counted(survey.n_peaks, 'peak')}. Its optimum, {best:.4f}, is the most for one line "
        "that ties no points: "
    )
    if abs(cascade - best) < 5e-5:
        text += "the greedy run equals it here."
    elif cascade > best:
        text += f"the greedy run beats it with {cascade:.4f}."
    else:
        text += f"a cascade of greedy lines can beat it, though this one reaches {cascade:.4f}."
    if abs(best - max((mark.mean_precision for mark in survey.stages.values()), default=0)) < 1e-9:
        text += " On this data a greedy line is at the optimum already: only a tie can beat it."
    marks = (*survey.stages.values(), survey.logistic, survey.fisher)
    if any(mark and mark.mean_precision > best + 1e-9 for mark in marks):
        text += " A mark above the optimum is a line that ties distinct points: see part 6."
    return text


def _plane() -> PlotContent:
    hidden = fixed("", 0, 1, visible=False)
    return plot(
        "Turn the arrow",
        "Both features are standardised, so that a right angle looks like one.",
        style.figure([], hidden, hidden, margin=dict.fromkeys("lrtb", 1)),
        _CLASSES,
    )


def _payload(survey: Survey, **plots: PlotContent) -> Json:
    plane = survey.plane
    return {
        "plots": plots,
        "palette": _PALETTE,
        "x": plane.X[:, 0],
        "y": plane.X[:, 1],
        "positive": plane.y,
        "names": [style.plain(name) for name in plane.feature_names],
        "reach": _reach(survey),
    }


def _reach(survey: Survey) -> float:
    """The radius on show. A few far outliers may not squeeze the rest into a dot."""
    radii = np.hypot(*survey.plane.X.T)
    return 1.06 * float(max(min(radii.max(), 2 * np.quantile(radii, 0.98)), 1))


def _if_any(name: str, mark: Mark | None) -> list[tuple[str, Mark]]:
    return [(name, mark)] if mark else []


def _near(degrees: float, centre: float) -> float:
    return (degrees - centre + 180) % 360 - 180 + centre
