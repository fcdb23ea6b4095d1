"""The three programs side by side, with a frame for each position of the positives."""

import numpy as np

from optprec_core.essay.repair import Outcome, Trial, trial
from optprec_core.explain.geometry import Frame, half_plane
from optprec_ui.figures import style
from optprec_ui.figures.grids import fixed
from optprec_ui.figures.style import Json, plot
from optprec_ui.figures.timeline import by_stage
from optprec_ui.figures.traces import dots, shaded, solid

from .parts import corner

_FRAME = Frame(-1.8, 4.8, -2.5, 2.1)
_DISTANCES = np.linspace(3.2, 0.6, 27)
_PROGRAMS = {
    "printed": ("As printed", "Eq. 18 to 20, solved as they stand."),
    "margin": ("With a margin", "Positives pay unless they clear the line by 1."),
    "anchored": ("Anchored", "The margin, and w must tell the two classes' means apart by 1."),
}


def programs() -> Json:
    """Stage 0 of each program, as the positives move in."""
    trials = [trial(distance) for distance in _DISTANCES]
    plots = {
        name: plot(*words, by_stage(_figure(each, getattr(each, name)) for each in trials))
        for name, words in _PROGRAMS.items()
    }
    plots["anchored"]["legend"] = [
        style.key("◆", style.SUPPORT, "positives' mean"),
        style.key("⬠", style.MUTED, "hull", "What a rubber band round the negatives encloses."),
    ]
    control = ("Move the positives in", "Slides all the positives towards the negatives.")
    stops = [f"mean {'inside' if each.inside else 'outside'} the hull" for each in trials]
    sentences = [_sentence(each) for each in trials]
    return {"plots": plots, "control": control, "stops": stops, "sentences": sentences, "start": 0}


def _figure(each: Trial, outcome: Outcome) -> Json:
    X, y = each.data.X, each.data.y
    boundary = half_plane(outcome.weights, outcome.threshold, _FRAME)
    groups = {
        "negative": (X[~y], style.crosses(size=6)),
        "positive": (X[y & ~outcome.accepted], style.circles(size=8)),
        "captured": (X[outcome.accepted], style.circles(size=8, filled=True)),
        "the positives' mean": (each.mean[None], solid(style.SUPPORT, 14, "diamond")),
    }
    traces = [
        style.path(each.hull, style.FAINT, 1, fill="toself", fillcolor=style.WASH),
        shaded(boundary.area),
        style.path(boundary.line, style.TEXT, 2.5, name="line"),
        *(dots(P[:, 0], P[:, 1], marker, name=name) for name, (P, marker) in groups.items()),
    ]
    if outcome.weights.any():
        note = corner(f"accepts <b>{outcome.accepted.sum()}</b> of {y.sum()}")
    else:
        note = corner("<b>w = 0</b>: no line at all", style.SUPPORT)
    box = {"showticklabels": False, "showgrid": False, "mirror": True}
    return style.figure(
        traces,
        fixed("", *_FRAME[:2], **box),
        fixed("", *_FRAME[2:], **box),
        margin=dict.fromkeys("lrtb", 3),
        annotations=[note],
    )


def _sentence(each: Trial) -> str:
    if each.margin.weights.any():
        return (
            "A line can still pass between the positives' mean and every negative, so the margin "
            "is repair enough. The printed program has nothing to say even here."
        )
    found = each.anchored.accepted.sum()
    outcome = (
        f"and still finds {found} of the positives ahead of every negative"
        if found
        else "but it promises a line and no more: this deep in, later stages must do the finding"
    )
    return (
        f"The mean is {'inside' if each.inside else 'touching'} the hull: any line costs more "
        f"slack than no line, and the margin program gives up. The anchor forbids that, {outcome}."
    )
