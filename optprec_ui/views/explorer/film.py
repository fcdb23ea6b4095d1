"""A whole run made ready for the player in the browser: its figures, numbers and words."""

from typing import Any

import numpy as np

from optprec_core.cascade.settings import Settings
from optprec_core.data.pictures import pixel_grid
from optprec_core.explain.fates import accepted_after
from optprec_core.explain.framing import focused_frame
from optprec_core.explain.run import Run
from optprec_ui.figures import charts, marks, plane, scatter, style
from optprec_ui.figures.style import key, plot
from optprec_ui.figures.timeline import by_side
from optprec_ui.scene.model import Scene
from optprec_ui.session.contract import Badge, Film, FilmFrame, PlotContent

from .choice_map import choice_map
from .choices import Choices, endings, unsearched_verdict, verdict
from .cutting import add_cut
from .faces import faces_of
from .glossary import TERMS
from .inspector.points import point_table
from .narration import algorithm, narrate
from .overlays import draw_other_model, overlays_on
from .pinning import add_differences, differences
from .sides import score_of, side_of
from .why import shows_why, why_of

_PALETTE = {
    "positive": style.POSITIVE,
    "negative": style.NEGATIVE,
    "support": style.SUPPORT,
    "accepted": style.ACCEPTED,
    "margin": style.MARGIN,
    "anchor": style.MUTED,
    "forbidden": style.FORBIDDEN,
    "best": style.BEST,
    "lit": style.PEER,
    "text": style.TEXT,
    "behindText": style.BEHIND_TEXT,
}
# Axes that are this many times wider or higher than the points need can be fitted again.
_ROOMY = 1.6


def make_film(
    scene: Scene,
    run: Run | None,
    greedy: Run | None = None,
    probe: tuple[float, float] | None = None,
    hint: str | None = None,
    prepared: tuple[tuple[str, Any], ...] = (),
    choices: Choices | str | None = None,
    mapped: bool = False,
    asking: bool = False,
    listed: bool = False,
) -> Film:
    """Describe the scene at every stage. Without a run there is the scatter and a `hint`.

    `prepared` holds, by name, what the overlays' slow parts returned. `choices` is the search
    for the best order, or why there is none, and `mapped` adds its map. With `asking` the run ends
    where a challenge asks for the next removal, which the film must not give away. `listed` adds
    the features for the table.
    """
    overlays, ready = overlays_on(scene), dict(prepared)
    film: Film = {
        "title": scene.title,
        "caption": "" if scene.opening.plain and scene.settings != Settings() else scene.caption,
        "frames": [],
        "sides": [],
        "plots": {},
        "palette": _PALETTE,
        "terms": list(TERMS.items()),
        "hint": hint,
        "drawable": scene.points.planar,
        "both": scene.recipe is None,
        "aside": run is not None and any(overlay.aside for overlay in overlays.values()),
        "roomy": run is not None and _roomy(scene),
        "forced": len(scene.forced),
        "probe": None,
    }
    if faces := faces_of(scene.points.data):
        film["faces"] = faces
    if listed:
        film["points"] = point_table(scene, run)
    if run is None:
        if scene.frame:
            film["plots"]["scatter"] = plot("", "", scatter.bare_scatter(scene))
        return film

    film["sides"] = [side_of(run, side) for side in run.judged]
    positions = style.spread_out(run.sizes).tolist()
    told = {len(run.stages) - 1: "Which negative is removed next?"} if asking else {}
    if isinstance(choices, Choices):
        film["verdict"], told = verdict(choices), endings(choices)
    elif choices and greedy:
        film["verdict"] = unsearched_verdict(run, greedy, choices)
    if mapped and isinstance(choices, Choices):
        film["map"] = choice_map(choices)
    elif mapped:
        film["map"] = {"junctions": [], "paths": [], "note": str(choices)}
    film["frames"] = [_frame(run, k, at, told.get(k)) for k, at in enumerate(positions)]
    if run.warning:
        film["warning"] = run.warning
    film["program"] = _program(run)
    film["plots"] = plots = _charts(run, greedy)
    if scene.frame:
        plots["scatter"] = scatter.scatter(scene, run, greedy, probe)
        if probe:
            accepted = accepted_after(run, probe)
            stops = run.settings.combine == "cascade" and accepted[-1]
            film["probe"] = accepted.index(True) if stops else len(accepted) - 1
    else:
        plots["scatter"] = plane.stage_plane(run, plane.axes_of(scene, run))
        plots["weights"] = _weights(run)
    if asking:
        film["frames"][-1]["algorithm"] = (*algorithm(run, len(run.stages) - 1)[:2], "remove one")
        marks.conceal_duals(plots["scatter"]["figure"])
    if shows_why(scene):
        film["why"] = why_of(scene, run, concealed=asking)
    if scene.has_own_data:
        add_cut(film, run, scene.cut)
    for name, overlay in overlays.items():
        if overlay.prepare is None or ready.get(name) is not None:
            overlay.draw(film, scene, run, ready.get(name))
    if pinned := ready.get("pin"):
        draw_other_model(film, scene, run, pinned)
        add_differences(film["contest"], differences(scene, run, pinned.run))
    return film


def _weights(run: Run) -> PlotContent:
    if grid := pixel_grid(run.training):
        keys = [
            key("■", style.POSITIVE, "for", "A higher value here speaks for a positive."),
            key("■", style.SUPPORT, "against", "A higher value here speaks for a negative."),
        ]
        title = "What counts" if run.feature_map else "Weights"
        return {
            **plot(title, TERMS["pixels"], plane.weight_picture(run, grid), keys),
            "square": True,
        }
    if run.training.words and not run.feature_map:
        return plot("Words against and for", TERMS["words"], plane.weight_bars(run))
    if run.feature_map:
        return plot("What counts", TERMS["what counts"], plane.weight_bars(run))
    many = len(run.stages[0].weights) > plane.MAX_BARS
    return plot("Largest weights" if many else "Weights", TERMS["weights"], plane.weight_bars(run))


def _roomy(scene: Scene) -> bool:
    if scene.frame is None:
        return False
    needed = focused_frame(scene.points.data.X, scene.points.data.y)
    now, least = (np.ptp(frame.corners(), axis=0) for frame in (scene.frame, needed))
    return bool((now > _ROOMY * least).any())


def _program(run: Run) -> Badge:
    """The badge that says which method is running."""
    settings = run.settings
    parts = ["anchored" if settings.anchor else "paper's program"]
    if settings.kernel == "rbf":
        parts.append("RBF kernel")
    if settings.combine == "average":
        parts.append("averaged")
    if settings.removal == "gain":
        parts.append("by gain")
    anchor = "and one more constraint, the anchor, which rules out the useless answer w = 0"
    return {
        "text": " · ".join(parts),
        "help": "The Optimal Mean-Precision Classifier of Tax, Loog and Duin, with a unit margin "
        f"{anchor if settings.anchor else 'and no anchor'}. Change it under Settings.",
    }


def _frame(run: Run, k: int, position: float, ending: str | None) -> FilmFrame:
    stage, told = run.stages[k], narrate(run, k, ending)
    return {
        "colour": style.ordered_colour(position),
        "captures": len(stage.captured) > 0,
        "removed": None if stage.removed is None else run.id(stage.removed),
        "scores": [score_of(run, k, side, told.summary) for side in run.judged],
        "beats": told.beats,
        "algorithm": algorithm(run, k),
    }


def _charts(run: Run, greedy: Run | None) -> dict[str, PlotContent]:
    curve, progress, sizes = (
        by_side(*(chart(run, side, greedy) for side in run.judged))
        for chart in (charts.precision_recall, charts.mean_precision_by_stage, charts.set_sizes)
    )
    keys = [
        key("●", style.SUPPORT, "accepted", TERMS["operating point"], shows="accepted"),
        key("╌", style.MUTED, "chance", TERMS["chance"]),
    ]
    levels = [
        key(glyph, colour, name, TERMS[name], shows=name)
        for glyph, colour, name in (
            ("●", style.TEXT, "training"),
            ("◆", style.HELD_OUT, "held out"),
            ("■", style.GUARANTEED, "guaranteed"),
            ("■", style.INTERVAL_KEY, "interval"),
        )
    ]
    if_it_ended = "The mean precision that the ranking would have if the run ended at each stage."
    return {
        "curve": {**plot("Precision and recall", TERMS["curve"], curve, keys), "sided": True},
        "progress": plot("Mean precision by stage", if_it_ended, progress, levels),
        "sizes": {**plot("Size of each set Sₖ", TERMS["set Sₖ"], sizes), "sided": True},
    }
