"""The points of the scatter: how each looks at every stage, and the story that it tells."""

import re
from collections.abc import Callable

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.data.dataset import Dataset
from optprec_core.explain.fates import NEVER, fates, removal_stages
from optprec_core.explain.run import Run

from ..notation import subscripted
from . import style
from .style import Json
from .timeline import CAPTURE, REMOVE, by_side, by_stage, during, moment
from .traces import dots

# From row numbers, and a stage if only that one is wanted, to a trace's "x" and "y".
Placing = Callable[[Ints, int | None], Json]

RECENT_STAGES = 8
"""An earlier line, and the id of a removed negative, stay on show for this many stages."""
_BEHIND_HELD_OUT = 0.16


def in_place(X: Floats) -> Placing:
    """Place 2-D points where they are."""
    return lambda rows, stage: {"x": X[rows, 0], "y": X[rows, 1]}


def mark_size(n_points: int) -> float:
    """Marks shrink as they crowd."""
    return float(np.clip(9 * (300 / max(n_points, 1)) ** 0.22, 4, 9))


def plain_marks(data: Dataset, rows: Ints, colour: str | None = None) -> list[Json]:
    """2-D points with no run behind them, in their classes' colours or else in this one."""
    size = mark_size(len(rows))
    return [
        dots(data.X[own, 0], data.X[own, 1], marker, f"<b>{name} %{{customdata}}</b>", name=name)
        | {"$ids": data.row_ids[own], "customdata": data.row_ids[own]}
        for name, own, marker in (
            ("Negative", rows[~data.y[rows]], style.crosses(colour or style.NEGATIVE, 0.8 * size)),
            ("Positive", rows[data.y[rows]], style.circles(colour or style.POSITIVE, size)),
        )
    ]


def training_marks(run: Run, rows: Ints, place: Placing) -> list[Json]:
    """The training points in these rows. Under Held out they fade into the background."""
    data, removed_at = run.training, removal_stages(run)
    negatives, size = rows[~data.y[rows]], mark_size(len(rows))
    kept, removed = (negatives[(removed_at[negatives] == NEVER) == stays] for stays in (1, 0))
    cross, goes = style.crosses(size=0.8 * size), moment(removed_at[removed] + 1)
    removable = {"name": "negative", "$removable": True}
    when = {"customdata": removed_at[removed]}
    faint = style.crosses(style.FAINT, 0.8 * size)
    traces = [
        _points(data, kept, place, cross, "Negative", "never removed") | removable,
        _points(data, removed, place, cross, "Negative", "to be removed at stage %{customdata}")
        | {**removable, **when, **during(end=goes)},
        *_positives(run, data, rows, place, size, "Positive"),
        _points(data, removed, place, faint, "Negative", "removed at stage %{customdata}")
        | {"name": "removed", **when, **during(goes)},
    ]
    for trace in traces:
        trace |= {name: by_side(trace[name]) for name in ("$ids", "name", "hovertemplate")}
        trace["opacity"] = by_side(1, _BEHIND_HELD_OUT)
    return [*traces, by_side(_support(run, place))]


def held_out_marks(run: Run, rows: Ints, place: Placing) -> list[Json]:
    """The held-out points in these rows, as they look under Held out."""
    data, size = run.held_out, mark_size(len(rows))
    negatives, cross = rows[~data.y[rows]], style.crosses(size=0.8 * size)
    traces = [
        _points(data, negatives, place, cross, "Held-out negative", "") | {"name": "negative"},
        *_positives(run, data, rows, place, size, "Held-out positive"),
    ]
    return [by_side(None, trace) for trace in traces]


def false_alarms(run: Run, side: int, rows: Ints, place: Placing) -> Json:
    """A square behind each negative from the stage that accepts it, wherever later ones put it."""
    fate = fates(run, run.side(side))
    own = rows[~fate.y[rows] & (fate.accepted_by[rows] != NEVER)]
    square = {"symbol": "square", "size": mark_size(len(rows)) + 5, "color": style.ACCEPTED_KEY}
    square["line"] = {"color": style.POSITIVE, "width": 1}
    when = during(moment(fate.accepted_by[own], CAPTURE))
    trace = dots(**place(own, None), marker=square, name="false alarm", **when)
    return trace | {"$glides": True}


def held_out_overlay(run: Run, rows: Ints, place: Placing) -> list[Json]:
    """The held-out points in these rows, in a colour of their own among the training points."""
    data, size = run.held_out, 0.75 * mark_size(len(run.training))
    return [
        by_side(_points(data, own, place, marker, f"Held-out {kind}", "") | {"name": "held out"})
        for kind, own, marker in (
            ("negative", rows[~data.y[rows]], style.crosses(style.HELD_OUT, 0.8 * size)),
            ("positive", rows[data.y[rows]], style.circles(style.HELD_OUT, size)),
        )
    ]


def next_to_go(run: Run, place: Placing) -> tuple[Json, Json]:
    """The ring round the negative that each stage removes, and the label that names it."""
    ring = {"size": 26, "color": style.CLEAR, "line": {"color": style.SUPPORT, "width": 2}}
    leader = {"showarrow": True, "arrowhead": 0, "arrowwidth": 1, "arrowcolor": style.SUPPORT}
    rings, names = [], []
    for k, stage in enumerate(run.stages):
        if stage.removed is None:
            break
        spot, when = place(np.array([stage.removed]), k), during(moment(k, REMOVE))
        rings.append(dots(**spot, marker=ring, **when))
        text = f"remove <b>#{run.id(stage.removed)}</b> next"
        label = style.label(spot["x"][0], spot["y"][0], text, style.SUPPORT, **leader, **when)
        names.append(label | {"standoff": 13})
    return by_side(by_stage([*rings, None])), by_side(by_stage([*names, None]))


def removed_ids(run: Run, place: Placing) -> list[Json]:
    """A label for each of the last few negatives that were removed, the latest first."""
    removed = np.array([stage.removed for stage in run.stages[:-1]], int)
    texts = [f"#{point}" for point in run.training.row_ids[removed]]
    spots = [place(removed[:k][::-1][:RECENT_STAGES], k) for k in range(len(run.stages))]
    look = {"showarrow": False, "font": {"color": style.MUTED, "size": 11}, "$spare": True}
    look["bgcolor"] = style.BEHIND_TEXT
    return [
        by_side(
            {
                "x": by_stage(spot["x"][age] if age < k else None for k, spot in enumerate(spots)),
                "y": by_stage(spot["y"][age] if age < k else None for k, spot in enumerate(spots)),
                "text": by_stage([*[None] * (age + 1), *texts][: len(spots)]),
                **look,
                **during(moment(age + 1)),
            }
        )
        for age in range(min(RECENT_STAGES, len(removed)))
    ]


def conceal_duals(figure: Json) -> None:
    """Draw the last stage's support negatives all of one size, and tell no point's later fate."""
    for trace in figure["data"]:
        if isinstance(hover := trace.get("hovertemplate"), dict) and hover["$sides"][0]:
            trace["hovertemplate"] = by_side(re.sub(r"<br>never \w+", "", hover["$sides"][0]))
        stages = (trace.get("$sides", [None])[0] or {}).get("$stages", [None])
        if stages[-1] and stages[-1].get("name") == "support":
            stages[-1]["marker"]["size"] = 11


def line_name(k: int) -> str:
    return f"<b>{subscripted('w', k)}</b>"


def _points(data: Dataset, rows: Ints, place: Placing, marker: Json, kind: str, story: str) -> Json:
    hover = f"<b>{kind} %{{id}}</b>{story and '<br>'}{story}"
    return dots(**place(rows, None), marker=marker, hover=hover) | {"$ids": data.row_ids[rows]}


def _positives(
    run: Run, data: Dataset, rows: Ints, place: Placing, size: float, kind: str
) -> list[Json]:
    """Hollow circles, of which those that a stage captures fill with its set's colour."""
    positives, fate = rows[data.y[rows]], fates(run, data)
    missed, captured = (positives[(fate.accepted_by[positives] == NEVER) == no] for no in (1, 0))
    stages, hollow = fate.accepted_by[captured], style.circles(size=size)
    filled = {"size": size + 2, "line": {"color": style.TEXT, "width": size / 12}}
    filled |= style.on_scale(style.spread_out(run.sizes)[stages])
    comes, story = moment(stages, CAPTURE), "captured at stage %{customdata}"
    return [
        _points(data, missed, place, hollow, kind, "never captured") | {"name": "positive"},
        _points(data, captured, place, hollow, kind, f"to be {story}")
        | {"name": "positive", "customdata": stages, **during(end=comes)},
        _points(data, captured, place, filled, kind, story)
        | {"name": "captured", "customdata": stages, "$sets": stages, **during(comes)},
    ]


def _support(run: Run, place: Placing) -> Json:
    # The duals of a collapsed stage are one arbitrary choice of many.
    frames = []
    for stage in run.stages:
        n = 0 if stage.collapsed else len(stage.solution.support)
        rows, duals = stage.solution.support[:n], stage.solution.support_duals[:n]
        sizes = 7 + 8 * np.sqrt(duals / duals.max(initial=1e-300))
        marker = style.crosses(style.SUPPORT, sizes, width=2.6)
        frames.append(dots(**place(rows, stage.index), marker=marker, name="support"))
    return by_stage(frames)
