"""The points of the scatter: how each looks at every stage, and the story that it tells."""

from collections.abc import Callable
from typing import Any

import numpy as np

from optprec_core.arrays import Bools, Floats, Ints
from optprec_core.dataset import Dataset
from optprec_core.explain.fates import NEVER, fates, removal_stages
from optprec_core.explain.geometry import Frame
from optprec_core.explain.run import Run

from ..notation import subscripted
from . import style
from .lettering import RECENT_STAGES, clear_offset, number_sides
from .style import Json
from .timeline import CAPTURE, REMOVE, by_stage, during, moment

# From row numbers, and a stage if only that one is wanted, to a trace's "x" and "y".
Placing = Callable[[Ints, int | None], Json]

_RANK = "final rank %{customdata[2]:,} · precision there %{customdata[3]:.2f}"
_AHEAD = "<br>negatives ranked at or before it: %{customdata[4]:,}"


def thinned(y: Bools, limit: int, keep: Ints | None = None) -> Ints:
    """Choose the rows to draw: `keep`, and a sample of the rest that has the classes' shares.

    Very rare positives are the exception: they may fill a twentieth of the room.
    """
    if len(y) <= limit:
        return np.arange(len(y))
    chosen = np.zeros(len(y), bool)
    chosen[keep if keep is not None else []] = True
    room, rng = max(limit - int(chosen.sum()), 0), np.random.default_rng(0)
    positives, negatives = (rng.permutation(np.flatnonzero(side & ~chosen)) for side in (y, ~y))
    positives = positives[: max(round(room * y.mean()), room // 20, room - len(negatives))]
    chosen[positives] = chosen[negatives[: room - len(positives)]] = True
    return np.flatnonzero(chosen)


def leading_rows(run: Run) -> Ints:
    """The negatives that some stage rests on or removes, which are always drawn."""
    removed = np.flatnonzero(removal_stages(run) != NEVER)
    return np.unique(np.concatenate([removed, *(s.solution.support for s in run.stages)]))


def in_place(X: Floats) -> Placing:
    """Place 2-D points where they are."""
    return lambda rows, stage: {"x": X[rows, 0], "y": X[rows, 1]}


def mark_size(n_points: int) -> float:
    """Marks shrink as they crowd."""
    return float(np.clip(9 * (300 / max(n_points, 1)) ** 0.22, 4, 9))


def plain_marks(data: Dataset, rows: Ints, colour: str | None = None) -> list[Json]:
    """2-D points with no run behind them, in their classes' colours or else in this one."""
    size, place = mark_size(len(rows)), in_place(data.X)
    return [
        {
            **place(own, None),
            "name": name,
            "mode": "markers",
            "marker": marker,
            "$ids": data.row_ids[own],
            "customdata": data.row_ids[own],
            "hovertemplate": f"<b>{name} %{{customdata}}</b><extra></extra>",
        }
        for name, own, marker in (
            ("Negative", rows[~data.y[rows]], style.crosses(colour or style.NEGATIVE, 0.8 * size)),
            ("Positive", rows[data.y[rows]], style.circles(colour or style.POSITIVE, size)),
        )
    ]


def training_marks(run: Run, rows: Ints, place: Placing, frame: Frame) -> list[Json]:
    """The training points in these rows."""
    data, fate, removed_at = run.training, fates(run, run.training), removal_stages(run)
    event = np.where(data.y, fate.accepted_by, removed_at)
    facts = np.column_stack([data.row_ids, event, fate.ranks, fate.precisions, fate.negatives])
    colours = style.spread_out(run.sizes)
    size, dull = mark_size(len(rows)), event[rows] == NEVER
    kept, removed = rows[~data.y[rows] & dull], rows[~data.y[rows] & ~dull]
    missed, captured = rows[data.y[rows] & dull], rows[data.y[rows] & ~dull]
    goes, comes = moment(event[removed] + 1), moment(event[captured], CAPTURE)

    def trace(own: Ints, kind: str, story: str, marker: Json, **more: Any) -> Json:
        title = f"<b>{kind} %{{customdata[0]}}</b>"
        ahead = _AHEAD if kind == "Positive" else ""
        return {
            **place(own, None),
            "mode": "markers",
            "marker": marker,
            "$ids": data.row_ids[own],
            "customdata": facts[own],
            "hovertemplate": f"{title}<br>{story}<br>{_RANK}{ahead}<extra></extra>",
            **more,
        }

    cross, hollow = style.crosses(size=0.8 * size), style.circles(size=size)
    filled = {"size": size + 2, "line": {"color": style.TEXT, "width": size / 12}}
    filled |= style.on_scale(colours[event[captured]])
    removal, capture = (f"{verb} at stage %{{customdata[1]}}" for verb in ("removed", "captured"))
    removable = {"$removable": True}
    return [
        trace(kept, "Negative", "never removed", cross, name="negative", **removable),
        trace(removed, "Negative", f"to be {removal}", cross, **removable, **during(end=goes)),
        trace(missed, "Positive", "never captured", hollow, name="positive"),
        trace(captured, "Positive", f"to be {capture}", hollow, **during(end=comes)),
        trace(
            captured,
            "Positive",
            capture,
            filled,
            name="captured",
            **{"$sets": event[captured]},
            **during(comes),
        ),
        trace(
            removed,
            "Negative",
            removal,
            style.crosses(style.FAINT, size=0.8 * size),
            name="removed",
            **during(goes),
        ),
        {
            **place(removed, None),
            "mode": "text",
            "text": [str(point) for point in data.row_ids[removed]],
            "textposition": number_sides(place(removed, 0), event[removed], place(rows, 0), frame),
            "textfont": {"color": style.MUTED, "size": 11},
            "hoverinfo": "skip",
            **during(goes, moment(event[removed] + 1 + RECENT_STAGES)),
        },
        _support(run, place),
    ]


def held_out_marks(run: Run, rows: Ints, place: Placing) -> list[Json]:
    """The held-out points in these rows."""
    data, fate = run.held_out, fates(run, run.held_out)
    facts = np.column_stack([data.row_ids, fate.accepted_by, fate.ranks, fate.precisions])
    size, traces = 0.75 * mark_size(len(run.training)), []
    for kind, side, marker in (
        ("negative", ~data.y, style.crosses(style.HELD_OUT, 0.8 * size)),
        ("positive", data.y, style.circles(style.HELD_OUT, size)),
    ):
        for story, which in (
            ("accepted by no stage", fate.accepted_by == NEVER),
            ("first accepted at stage %{customdata[1]}", fate.accepted_by != NEVER),
        ):
            own = rows[(side & which)[rows]]
            title = f"<b>Held-out {kind} %{{customdata[0]}}</b>"
            traces.append(
                {
                    **place(own, None),
                    "mode": "markers",
                    "marker": marker,
                    "$ids": data.row_ids[own],
                    "customdata": facts[own],
                    "hovertemplate": f"{title}<br>{story}<br>held-out {_RANK}<extra></extra>",
                }
            )
    return traces


def next_to_go(run: Run, shown: Ints, place: Placing, frame: Frame) -> tuple[Json, Json]:
    """The ring round the negative that each stage removes, and the annotation that names it."""
    ring = {"size": 26, "color": style.CLEAR, "line": {"color": style.SUPPORT, "width": 2}}
    rings: list[Json | None] = []
    names: list[Json | None] = []
    for k, stage in enumerate(run.stages):
        if stage.removed is None:
            break
        spot, when = place(np.array([stage.removed]), k), during(moment(k, REMOVE))
        rings.append({**spot, "mode": "markers", "marker": ring, "hoverinfo": "skip", **when})
        dx, dy = clear_offset(spot, place(shown, k), frame)
        leader = {"showarrow": True, "arrowhead": 0, "arrowwidth": 1, "arrowcolor": style.SUPPORT}
        leader |= {"standoff": 13, "ax": dx, "ay": -dy, **when}
        text = f"<b>{run.id(stage.removed)}</b> goes next"
        names.append(style.label(spot["x"][0], spot["y"][0], text, style.SUPPORT, **leader))
    return by_stage([*rings, None]), by_stage([*names, None])


def line_name(k: int) -> str:
    return f"<b>{subscripted('w', k)}</b>"


def _support(run: Run, place: Placing) -> Json:
    # The duals of a collapsed stage are one arbitrary choice of many.
    frames = []
    for stage in run.stages:
        n = 0 if stage.collapsed else len(stage.solution.support)
        rows, duals = stage.solution.support[:n], stage.solution.support_duals[:n]
        sizes = 7 + 8 * np.sqrt(duals / duals.max(initial=1e-300))
        frames.append(
            {
                **place(rows, stage.index),
                "name": "support",
                "mode": "markers",
                "marker": style.crosses(style.SUPPORT, sizes, width=2.6),
                "hoverinfo": "skip",
            }
        )
    return by_stage(frames)
