"""The overlays that hold the cascade against something else. Each adds itself to a film."""

from optprec_core.explain.best_line import BestLine
from optprec_core.explain.geometry import Frame, half_plane
from optprec_core.explain.logistic import fit_logistic
from optprec_core.explain.run import Run

from ..figures import charts, style
from ..figures.style import Json
from .narration import against_best_line


def add_logistic(film: Json, run: Run, frame: Frame | None) -> None:
    """Add logistic regression's PR curve, and its line if there is a plane to draw it in."""
    logistic = fit_logistic(run.training)
    explanation = f"Its training mean precision is {logistic.standing.mean_precision:.2f}."
    entry = style.key("╌", style.PEER, "logistic", explanation)
    _add(
        film, "curve", charts.staircase(logistic.standing, style.PEER, 2, "dash", "logistic"), entry
    )
    if frame:
        line = half_plane(logistic.weights, logistic.threshold, frame).line
        _add(film, "scatter", style.path(line, style.PEER, 2, "dash", name="logistic"), entry)


def add_best_line(film: Json, run: Run, frame: Frame, best: BestLine) -> None:
    """Add the best single line, its level, and a sentence about it at each stage."""
    direction, name = best.direction, "best line" if best.whole else "best line (subsample)"
    explanation = (
        f"The direction of highest training mean precision, {direction.mean_precision:.3f}, found "
        "by trying every one. It is drawn at the threshold with the best F1 score."
    )
    entry = style.key("╍", style.BEST, name, explanation)
    line = half_plane(-direction.weights, -direction.threshold, frame).line
    _add(film, "scatter", style.path(line, style.BEST, 2, "dashdot", name="best line"), entry)
    stages = film["plots"]["progress"]["figure"]["layout"]["xaxis"]["range"]
    level = style.line(
        stages, [direction.mean_precision] * 2, style.BEST, 1.5, "dashdot", name="best line"
    )
    _add(film, "progress", level, entry | {"text": "best"})
    for k, told in enumerate(film["frames"]):
        told["aside"] = against_best_line(run, k, best)


def _add(film: Json, plot: str, trace: Json, entry: Json) -> None:
    film["plots"][plot]["figure"]["data"].append(trace)
    film["plots"][plot]["legend"].append(entry)
