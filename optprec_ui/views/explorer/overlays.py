"""The overlays. An entry in `OVERLAYS` gives one its checkbox, its drawing and its stored name."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from optprec_core.cascade.stage import project
from optprec_core.explain.best_line import BestLine, best_line, direct_scorer
from optprec_core.explain.fates import fates
from optprec_core.explain.geometry import half_plane
from optprec_core.explain.listing import Listing
from optprec_core.explain.logistic import Logistic, fit_logistic
from optprec_core.explain.new_rows import Scorer
from optprec_core.explain.run import Run
from optprec_core.explain.standing import Standing
from optprec_core.ranking.precision import mean_precision
from optprec_ui.figures import charts, plane, scatter, style
from optprec_ui.figures.style import Json
from optprec_ui.figures.timeline import by_side
from optprec_ui.limits import MAX_SWEEP_PAIRS
from optprec_ui.scene.model import Points, Scene
from optprec_ui.session.contract import Film, Key
from optprec_ui.session.work import Progress, Work

from .best_line_aside import against_best_line, against_found_line
from .glossary import TERMS
from .other_model import OtherModel, all_words_model, contest, fit_ensemble, given_scores
from .sides import ranked_list

_OTHER_MODEL_PLACES = 20_000


@dataclass(frozen=True)
class Overlay:
    """Something that the user may add to the plots.

    Attributes
    ----------
    label, help : str
    draw : function of (film, scene, run, what `prepare` returned)
        Adds the overlay to a finished film.
    prepare : function of the points, optional
        What takes time. Its `work` is cached, and can be stopped.
    drawable : function of the points
        Whether they have a number of features that it can work with.
    waits_for_drag : bool
        Whether `prepare` is too slow to follow a stroke, and is left out until that ends.
    aside : bool
        Whether it adds a sentence to each stage.
    offered : function of the scene
        Whether it is on the menu at all.
    """

    label: str
    help: str
    draw: Callable[[Film, Scene, Run, Any], None]
    prepare: Callable[[Points], Any] | None = None
    drawable: Callable[[Points], bool] = lambda points: True
    waits_for_drag: bool = False
    aside: bool = False
    offered: Callable[[Scene], bool] = lambda scene: True

    def work(self, points: Points) -> Work[Any]:
        yield Progress(0, f"Working out “{self.label}”")
        return self.prepare and self.prepare(points)

    def suits(self, scene: Scene) -> bool:
        """Whether it can be drawn on this scene's points. A pinned run is the one other model."""
        if scene.pinned and self.draw is draw_other_model:
            return False
        return self.offered(scene) and self.drawable(scene.points)


def overlays_on(scene: Scene) -> dict[str, Overlay]:
    """Those that are switched on and can be drawn, in the order of drawing."""
    return {n: each for n, each in OVERLAYS.items() if n in scene.overlays and each.suits(scene)}


def _draw_held_out(film: Film, scene: Scene, run: Run, _: None) -> None:
    if scene.frame:
        traces = scatter.held_out_points(run)
    else:
        traces = plane.held_out_points(run, plane.axes_of(scene, run))
    entry = style.key("○✕", style.HELD_OUT, "held out", TERMS["held out"], shows="held out")
    _add(film, "scatter", 0, traces, entry)


def _draw_stage_areas(film: Film, scene: Scene, run: Run, _: None) -> None:
    assert scene.frame
    areas = scatter.stage_areas(run, scene.frame, scatter.whole_frame(scene))
    # Under all else. They show what a cascade accepts, but not what an average does.
    n_replaced = run.settings.combine == "cascade"
    film["plots"]["scatter"]["figure"]["data"][:n_replaced] = areas


def _draw_logistic(film: Film, scene: Scene, run: Run, logistic: Logistic) -> None:
    for side, data in enumerate(map(run.side, run.judged)):
        standing = logistic.on(data)
        figure = f"{standing.mean_precision:.2f}"
        explanation = f"Logistic regression has mean precision {figure}, {charts.SIDES[side]}."
        entry = style.key("╌", style.PEER, f"logistic {figure}", explanation)
        curve = charts.staircase(standing, style.PEER, 2, "dash", "logistic")
        _add(film, "curve", side, [curve], entry)
    _add_verdict(film, scene, run, "logistic regression", standing.mean_precision)
    if scene.frame:
        line = half_plane(logistic.weights, logistic.threshold, scene.frame).line
        entry = style.key("╌", style.PEER, "logistic", "Where it gives both classes even odds.")
        _add(
            film, "scatter", None, [style.path(line, style.PEER, 2, "dash", name="logistic")], entry
        )


def _find_best_line(points: Points) -> BestLine | Scorer:
    data = points.training
    return best_line(data, MAX_SWEEP_PAIRS) if points.planar else direct_scorer(data)


def _draw_best_line(film: Film, scene: Scene, run: Run, best: BestLine | Scorer) -> None:
    if isinstance(best, BestLine):
        _draw_swept_line(film, scene, run, best)
        return
    heights = []
    for side, data in enumerate(map(run.side, run.judged)):
        standing = Standing.of(data.y, best(data.X))
        heights.append(figure := standing.mean_precision)
        told = f"The best line found has {figure:.3f}, {charts.SIDES[side]}. It is not proven best."
        curve = charts.staircase(standing, style.BEST, 2, "dashdot", "best line")
        _add(film, "curve", side, [curve], style.key("╍", style.BEST, f"line {figure:.2f}", told))
        _add_level(film, side, figure, style.key("╍", style.BEST, "best line found", told))
    for k, frame in enumerate(film["frames"]):
        frame["aside"] = against_found_line(run, k, heights[0])


def _add_level(film: Film, side: int, height: float, entry: Key) -> None:
    layout = _figure(film, "progress", side)["layout"]
    layout["yaxis"]["range"] = min(layout["yaxis"]["range"], charts.precision_range(height))
    stages = layout["xaxis"]["range"]
    level = style.line(stages, [height] * 2, style.BEST, 1.5, "dashdot", name="best line")
    _add(film, "progress", side, [level], entry)


def _draw_swept_line(film: Film, scene: Scene, run: Run, best: BestLine) -> None:
    assert scene.frame
    direction, name = best.direction, "best line" if best.whole else "best line (subsample)"
    explanation = (
        "Of all directions that tie no points, the one with the highest mean precision on the "
        f"{'training points' if best.whole else 'subsample'}, {direction.mean_precision:.3f}. It "
        "is drawn at the threshold with the best F1 score."
    )
    entry = style.key("╍", style.BEST, name, explanation)
    line = half_plane(-direction.weights, -direction.threshold, scene.frame).line
    path = style.path(line, style.BEST, 2, "dashdot", name="best line")
    _add(film, "scatter", None, [path], entry)
    heights, unseen = [direction.mean_precision], run.held_out
    if len(film["sides"]) > 1:
        heights.append(mean_precision(unseen.y, project(unseen.X, direction.weights)))
    for side, height in enumerate(heights):
        told = f"The line that is best in training has {height:.3f}, {charts.SIDES[side]}."
        _add_level(film, side, height, style.key("╍", style.BEST, "best line", told))
    _add_verdict(film, scene, run, "the best line", heights[-1])
    if scene.opening.overlays:
        film["aside"] = False
    for k, frame in enumerate(film["frames"] if film["aside"] else ()):
        frame["aside"] = against_best_line(run, k, best)


def _add_verdict(film: Film, scene: Scene, run: Run, name: str, held_out: float) -> None:
    """An example that opens beside another model says in its caption how that came out."""
    if scene.opening.overlays and (ours := run.steps[-1].held_out):
        told = f"Held out: {ours.mean_precision:.2f} for all stages, {held_out:.2f} for {name}."
        film["caption"] = f"{film['caption']} {told}".strip()


def draw_other_model(film: Film, scene: Scene, run: Run, other_model: OtherModel) -> None:
    """Add its verdict, its curve and its list."""
    film["contest"] = contest(other_model, run, scene.cut)
    for side, content in enumerate(film["sides"]):
        data, scores = other_model.scored(side)
        # A figure for the held-out points would be a verdict.
        if not data.y.any() or (side and other_model.objection):
            continue
        standing, listing = (
            Standing.of(data.y, scores),
            Listing.of(data.y, scores, _OTHER_MODEL_PLACES),
        )
        content["otherModel"] = ranked_list(data, [listing], fates(run, data).accepted_by)
        figure = f"{standing.mean_precision:.2f}"
        told = f"{other_model.name} has mean precision {figure}, {charts.SIDES[side]}."
        told += "" if side else " If it was fitted to these points, its score is too high."
        curve = charts.staircase(standing, style.OTHER_MODEL, 2, "dot", "other model")
        entry = style.key("┈", style.OTHER_MODEL, f"{other_model.name} {figure}", told)
        _add(film, "curve", side, [curve], entry)


def _figure(film: Film, plot: str, side: int | None) -> Json:
    """A chart has a figure for each side, and the scatter one for both."""
    figure: Json = film["plots"][plot]["figure"]
    return figure if plot == "scatter" else figure["$sides"][side]


def _add(film: Film, plot: str, side: int | None, traces: list[Json], entry: Key) -> None:
    """Add traces and their key to a plot, for one side or, in the scatter, for both."""
    _figure(film, plot, side)["data"] += traces
    sided = entry if side is None else by_side(None, entry) if side else by_side(entry)
    film["plots"][plot]["legend"].append(sided)


OVERLAYS = {
    "held_out": Overlay(
        "Held-out points",
        "Draw the points that the fit never saw among the training points.",
        _draw_held_out,
    ),
    "stage_areas": Overlay(
        "Shade by accepting stage",
        "Colour each spot by the first stage that accepts it; grey if that stage captured nothing.",
        _draw_stage_areas,
        drawable=lambda points: points.planar,
    ),
    "logistic": Overlay(
        "Logistic regression",
        "Its line, and its curve of precision and recall, to compare.",
        _draw_logistic,
        lambda points: fit_logistic(points.training),
    ),
    "best_line": Overlay(
        "Best single line",
        "With two features, the best direction that ties no points, and at each stage the most "
        "that a line can take. With more, the best line that is found, which is not proven best.",
        _draw_best_line,
        _find_best_line,
        drawable=lambda points: points.data.X.shape[1] > 1,
        waits_for_drag=True,
        aside=True,
    ),
    "scores": Overlay(
        "Your model's scores",
        "Their curve, their ranking, and a verdict on the held-out points.",
        draw_other_model,
        given_scores,
        offered=lambda scene: scene.points.data.scores is not None and scene.has_own_data,
    ),
    "all_words": Overlay(
        "Logistic regression on all words",
        "The usual model for texts, and usually the better one: its curve, ranking and a verdict.",
        draw_other_model,
        all_words_model,
        offered=lambda scene: bool(scene.points.data.text_name and find_spec("sklearn")),
    ),
    "ensemble": Overlay(
        "Our ensemble",
        "Many cascades together, which usually rank new points better than one: its curve, its "
        "ranking, and a verdict.",
        draw_other_model,
        fit_ensemble,
        waits_for_drag=True,
        # A browser has no scikit-learn.
        offered=lambda scene: scene.has_own_data and find_spec("sklearn") is not None,
    ),
}
