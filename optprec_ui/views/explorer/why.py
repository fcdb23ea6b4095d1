"""The mode Why?: all that the player needs to show it, at every stage."""

from collections.abc import Iterator

import numpy as np

from optprec_core.explain.fates import fates
from optprec_core.explain.geometry import margins
from optprec_core.explain.reasons import Reason, Reasons
from optprec_core.explain.run import Run
from optprec_ui.figures import forces, plane, scatter, style
from optprec_ui.figures.style import Json, key
from optprec_ui.notation import percent
from optprec_ui.scene.model import DISTANCE, Scene
from optprec_ui.session.contract import Key, Why, WhyStage

from ..challenges.goals import GOAL_TEXTS
from .why_words import is_lopsided, why_sentence

_MOST_LABELS = 3
_AS_A_CASCADE = (
    "The first stage that accepts a point fixes its place, and a later line can only add points "
    "behind it. So several lines make one ranking, whose mean precision is usually called average "
    "precision."
)
_AS_AN_AVERAGE = (
    "Here a point ranks by its mean distance to all the lines, so a later line can move it up or "
    "down. The mean precision of a ranking is usually called average precision."
)


def shows_why(scene: Scene) -> bool:
    """Whether the mode is on. In a challenge its goal decides that."""
    return GOAL_TEXTS[scene.challenge.goal].forces if scene.challenge else "why" in scene.overlays


def why_of(scene: Scene, run: Run, concealed: bool = False) -> Why:
    """Explain a run. With `concealed`, leave out all that tells which negative goes last."""
    reasons, fate = Reasons(run), fates(run, run.training)
    cascade, flat = run.settings.combine == "cascade", reasons.flat
    shares = [_share_texts(run, k, reason) for k, reason in enumerate(reasons.stages)]
    by_distance = cascade and not scene.frame and plane.axes_of(scene, run)[0] == DISTANCE
    stages = [_stage(run, k, reasons, shares[k], by_distance) for k in range(len(run.stages))]
    if scene.frame and run.feature_map:
        for stage, band in zip(stages, margins(run, scene.frame), strict=True):
            stage["band"] = band
    why: Why = {
        "stages": stages,
        "degrees": reasons.degrees,
        "mean": reasons.scaling.mean if flat else np.zeros(2),
        "factor": reasons.scaling.factor if flat else np.ones(2),
        "keys": list(_keys()),
        "plots": {},
        "areas": [],
        "ranking": _AS_A_CASCADE if cascade else _AS_AN_AVERAGE,
    }
    if scene.challenge:
        asked = min(scene.challenge.start.stage, len(stages) - 1)
        _for_a_challenge(stages, asked, scene.guess, concealed)
        return why
    plots, y = why["plots"], run.training.y
    if depths := reasons.depths():
        ids, ahead = run.training.row_ids[y], fate.negatives[y]
        why["lateness"] = {"ids": ids, "ahead": ahead, "fewest": depths[0], "weights": depths[1]}
    if len(reasons.degrees):
        plots |= forces.turn_plots(run)
    else:
        plots["shares"] = forces.share_bars(reasons, shares)
    if cascade:
        plots["places"] = forces.places(run, fate)
        plots["bound"] = forces.bound(run, fate.negatives[y])
    if cascade and scene.frame:
        why["areas"] = scatter.stage_areas(run, scene.frame, scatter.whole_frame(scene))
    return why


def _for_a_challenge(
    stages: list[WhyStage], asked: int, guess: int | None, concealed: bool
) -> None:
    """Leave out the turning and the anchor, mark the guess, and keep the answer back."""
    for stage in stages:
        stage.pop("turns", None)
        stage.pop("anchor", None)
    stage = stages[asked]
    shares = {} if concealed else dict(stage["shares"])
    if guess:
        told = dict(stage["shares"]).get(guess, f"#{guess} bears nothing")
        shares[guess] = f"your guess: {told}"
    stage["shares"] = list(shares.items())
    if concealed:
        stage.update({"sentence": "", "traces": stage["traces"] if guess else []})


def _stage(
    run: Run, k: int, reasons: Reasons, shares: dict[int, str], by_distance: bool
) -> WhyStage:
    stage, reason = run.stages[k], reasons.stages[k]
    w, length = stage.solution.w, float(np.linalg.norm(stage.solution.w))
    told: WhyStage = {
        "sentence": why_sentence(run, k, reason, reasons.flat),
        "cost": stage.objective,
        "norm": float(np.abs(w).sum()),
        "captured": run.n_captured[k],
        "anchored": stage.anchored,
        "shares": [(run.id(row), text) for row, text in shares.items()][:_MOST_LABELS],
        "traces": list(_marks(run, k, reason)) if reasons.flat else [],
    }
    if reason.centres is not None:
        told["anchor"] = reason.centres.tolist()
    if length and reasons.flat:
        angle, offset = float(np.arctan2(w[1], w[0])), stage.solution.theta / length
        told["line"] = {"angle": angle, "offset": offset, "scale": length}
    elif length and by_distance:
        # A stage's own plane has the distance to its boundary across.
        told["line"] = {"angle": np.pi, "offset": 0.0, "scale": length}
    if reason.turns:
        angle, (offsets, scales, norms, slacks, captured) = reason.turns
        told["turns"] = {
            "angle": angle,
            "offset": offsets.astype(np.float32),
            "scale": scales.astype(np.float32),
            "norm": norms.astype(np.float32),
            "cost": (norms + run.settings.C * slacks).astype(np.float32),
            "captured": captured,
        }
    return told


def _share_texts(run: Run, k: int, reason: Reason) -> dict[int, str]:
    """The largest first. The shares of a collapsed stage are one arbitrary choice of many."""
    shares = {} if run.stages[k].collapsed else reason.balance.shares
    rows = sorted(shares, key=lambda row: (row != run.stages[k].removed, -shares[row]))
    return {row: f"#{run.id(row)} bears {percent(shares[row])}" for row in rows}


def _marks(run: Run, k: int, reason: Reason) -> Iterator[Json]:
    if run.stages[k].collapsed or not reason.balance.pushes:
        return
    yield scatter.centre_mark(reason.balance.centre, "centre of the push")
    if is_lopsided(run, k, reason):
        square = {"symbol": "square", "size": 10, "color": style.SUPPORT}
        x, y = reason.balance.balance_point
        yield {"x": [x], "y": [y], "mode": "markers", "marker": square, "name": "balance"}


def _keys() -> Iterator[Key]:
    for glyph, colour, name, told in (
        ("■", style.MARGIN_KEY, "margin", "The band that a positive must clear to cost nothing."),
        ("╱", style.POSITIVE, "slack", "How far a positive is from clearing the margin."),
        ("★", style.POSITIVE, "centre of the push", "The middle of the positives that push."),
        ("■", style.SUPPORT, "balance", "Where the line balances on its two supports."),
        ("➔", style.MUTED, "anchor", "From the negatives' centre to the positives'."),
    ):
        yield key(glyph, colour, name, told, shows=name)
