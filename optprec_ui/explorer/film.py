"""A whole run made ready for the player in the browser: its figures, numbers and words."""

from typing import Any

from optprec_core.explain.fates import first_to_accept
from optprec_core.explain.run import Run

from ..contract import Badge, Figure, Film, FilmFrame, Key, PlotContent
from ..figures import charts, plane, scatter, style
from ..figures.style import key, plot
from ..limits import MAX_PLOTTED_POINTS
from ..notation import subscripted
from ..scene.model import Scene
from .narration import algorithm, narrate
from .overlays import overlays_on

_HELP = {
    "mean precision": "Rank the training objects, take the precision at each positive, and "
    "average. It is the area under the precision-recall curve; 1 is perfect.",
    "held out": "Mean precision on the objects that were kept out of training.",
    "guaranteed": "The part of the training mean precision that the captured positives are sure "
    "of, since one captured at stage k has at most k negatives ahead of it. It never falls.",
    "recall": "The share of the training positives that is accepted so far.",
    "weights": "This stage's standardised weights that are not 0, relative to the largest. A bar "
    "to the right means that more of the feature speaks for a positive. That is −w, since a stage "
    "accepts low w·x. The inspector lists every weight.",
    "curve": "Go down the ranking of the training objects. Precision is the share of positives in "
    "what you have passed; recall is the share of all positives that you have found.",
    "operating point": "The precision and recall of all that is accepted so far. It lies below the "
    "curve when accepted negatives rank after the last accepted positive.",
    "progress": "The mean precision of the cascade if it ended at each stage.",
    "set": "The positives that stage k is the first to accept. Click one of the sets in any plot "
    "to light it up in the others, or press L for this stage's.",
}


def make_film(
    scene: Scene,
    run: Run | None,
    greedy: Run | None = None,
    probe: tuple[float, float] | None = None,
    hint: str | None = None,
    prepared: tuple[tuple[str, Any], ...] = (),
) -> Film:
    """Describe the scene at every stage. Without a run there is the scatter and a `hint`.

    `prepared` holds, by name, what the overlays' slow parts returned.
    """
    overlays, ready = overlays_on(scene), dict(prepared)
    film: Film = {
        "view": repr((scene.title, scene.points.data.feature_names, scene.recipe)),
        "drawable": scene.points.planar,
        "aside": run is not None and any(overlay.aside for overlay in overlays.values()),
        "forced": len(scene.forced),
        "probe": None,
        "hint": hint,
        "frames": [],
        "plots": {},
    }
    if run is None:
        if scene.frame:
            film["plots"]["scatter"] = plot("", "", scatter.bare_scatter(scene.points, scene.frame))
        return film

    film["frames"] = [_frame(run, k, at) for k, at in enumerate(style.spread_out(run.sizes))]
    film["program"] = _program(run)
    film["plots"] = plots = _charts(run, greedy)
    if scene.frame:
        figure, limit = (
            scatter.scatter(run, scene.frame, greedy, probe),
            MAX_PLOTTED_POINTS,
        )
        if probe:
            first = first_to_accept(run, probe)
            film["probe"] = len(run.stages) - 1 if first is None else first
    else:
        figure, limit = plane.stage_plane(run), plane.plane_limit(run)
        many = len(run.stages[0].weights) > plane.MAX_BARS
        plots["weights"] = plot(
            f"The {plane.MAX_BARS} largest weights" if many else "Weights",
            _HELP["weights"],
            plane.weight_bars(run),
        )
    plots["scatter"] = plot("", "", figure, _scatter_legend(scene, run, greedy, limit))
    for name, overlay in overlays.items():
        if overlay.prepare is None or ready.get(name) is not None:
            overlay.draw(film, scene, run, ready.get(name))
    return film


def _program(run: Run) -> Badge:
    """The badge that says which method is running."""
    settings = run.settings
    parts = ["anchored" if settings.anchor else "paper's program"]
    if settings.kernel == "rbf":
        parts.append("RBF kernel")
    if settings.combine == "average":
        parts.append("averaged")
    anchor = "and one more row, the anchor, which keeps w from collapsing to 0"
    return {
        "text": " · ".join(parts),
        "help": "The Optimal Mean-Precision Classifier of Tax, Loog and Duin, with a unit margin "
        f"{anchor if settings.anchor else 'and no anchor'}.",
    }


def _frame(run: Run, k: int, position: float) -> FilmFrame:
    stage, _, training, held_out = run.steps[k]
    told = narrate(run, k)
    numbers = [("mean precision", training.mean_precision)]
    if held_out:
        numbers.append(("held out", held_out.mean_precision))
    if run.guaranteed is not None:
        numbers.append(("guaranteed", run.guaranteed[k]))
    numbers.append(("recall", training.recall))
    readout: list[Figure] = [
        {"name": name, "value": f"{value:.2f}", "help": _HELP[name]} for name, value in numbers
    ]
    size: Figure = {
        "help": _HELP["set"],
        "name": f"|{subscripted('S', k)}| =",
        "value": f"{len(stage.captured):,}",
    }
    return {
        "colour": style.ordered_colour(position) if len(stage.captured) else None,
        "removed": None if stage.removed is None else run.id(stage.removed),
        "readout": [*readout, size],
        "top": {
            str(n): f"{hits / total:.2f}" + (f" ({total:,} with ties)" if total > n else "")
            for n, (hits, total) in training.top.items()
        },
        "summary": told.summary,
        "beats": told.beats,
        "algorithm": algorithm(run, k),
    }


def _charts(run: Run, greedy: Run | None) -> dict[str, PlotContent]:
    levels = [key("●", style.TEXT, "training", _HELP["mean precision"])]
    if run.steps[0].held_out:
        levels.append(key("◆", style.HELD_OUT, "held out", _HELP["held out"]))
    if run.guaranteed is not None:
        levels.append(key("■", style.GUARANTEED, "guaranteed", _HELP["guaranteed"]))
    marks = [
        key("●", style.SUPPORT, "operating point", _HELP["operating point"]),
        key("╌", style.MUTED, "chance", "The precision of guessing: the share of positives."),
    ]
    curve = charts.precision_recall(run, greedy)
    progress = charts.mean_precision_by_stage(run, greedy)
    return {
        "curve": plot("Precision and recall", _HELP["curve"], curve, marks),
        "progress": plot("Mean precision", _HELP["progress"], progress, levels),
        "sizes": plot("Size of each set Sₖ", _HELP["set"], charts.set_sizes(run, greedy)),
    }


def _scatter_legend(scene: Scene, run: Run, greedy: Run | None, limit: int) -> list[Key]:
    negative, positive = run.training.class_names
    legend = [
        key(
            "○",
            style.POSITIVE,
            "positive",
            f"The class to retrieve ({positive}), not yet captured.",
        ),
        key("●", style.ordered_colour(0), "captured", "A positive, in the colour of its set Sₖ."),
        key("✕", style.NEGATIVE, "negative", f"The class to keep out ({negative})."),
        key(
            "✖",
            style.SUPPORT,
            "support",
            "A negative that the line rests on. Its size is its dual: how fast the program's cost "
            "would fall if it gave way.",
        ),
        key("✕", style.FAINT, "removed", "A negative that an earlier stage removed, with its id."),
    ]
    if scene.frame and not run.feature_map and any(stage.collapsed for stage in run.stages):
        legend.append(
            key(
                "★",
                style.SUPPORT,
                "positives' mean",
                "Inside the negatives' dashed hull, it makes the paper's program collapse.",
            )
        )
    if greedy:
        legend.append(key("┈", style.MUTED, "greedy run", "The run without your forced removals."))
    if len(run.training) > limit:
        shown = f"{limit:,} of {len(run.training):,} training points drawn"
        legend.append(
            key("", style.MUTED, shown, "The fit uses all of them; only the picture is thinned.")
        )
    return legend
