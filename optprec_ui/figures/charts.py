"""The plots beside the scatter: the PR curve, mean precision by stage, and the sets' sizes."""

from typing import Any

import numpy as np

from optprec_core.explain.run import Run
from optprec_core.explain.standing import Standing

from ..notation import subscripted
from . import style
from .style import Json
from .timeline import CAPTURE, by_stage, during, moment

_MARGIN = {"l": 44, "r": 8, "t": 4, "b": 32}


def staircase(standing: Standing, colour: str, width: float, dash: str, name: str) -> Json:
    """A precision-recall curve, drawn such that the area under it is the mean precision."""
    recalls, precisions = standing.step_recalls, standing.step_precisions
    trace = style.line(np.r_[0, recalls], np.r_[precisions[0], precisions], colour, width, dash)
    trace["line"]["shape"] = "vh"
    return trace | {
        "name": name,
        "hoverinfo": "all",
        "hovertemplate": f"{name}: precision %{{y:.2f}} at recall %{{x:.2f}}<extra></extra>",
    }


def precision_recall(run: Run, greedy: Run | None = None) -> Json:
    """Draw the training set's curve after each stage, over the range of recall of each S_k."""
    chance = run.steps[0].training.chance
    traces = [style.line([0, 1], [chance, chance], style.MUTED, 1, "dash", name="chance")]
    if run.settings.combine == "cascade":
        traces.insert(0, _ranges(run))
    if greedy:
        ghosts = (staircase(s.training, style.MUTED, 2, "dot", "greedy") for s in greedy.steps)
        traces.append(by_stage(ghosts, CAPTURE))
    curves = (staircase(step.training, style.TEXT, 2, "solid", "training") for step in run.steps)
    points = (
        {
            "x": [step.training.recall],
            "y": [step.training.precision],
            "name": "operating point",
            "mode": "markers",
            "marker": {
                "size": 11,
                "color": style.SUPPORT,
                "line": {"color": style.PAPER, "width": 1.5},
            },
            "hovertemplate": "what is accepted: precision %{y:.2f}, recall %{x:.2f}<extra></extra>",
        }
        for step in run.steps
    )
    traces += [by_stage(curves, CAPTURE), by_stage(points, CAPTURE)]
    recall = style.axis("recall", range=[0, 1.02], dtick=0.25, fixedrange=True)
    precision = style.axis("precision", range=[0, 1.06], dtick=0.5, fixedrange=True)
    return style.figure(traces, recall, precision, margin=_MARGIN)


def mean_precision_by_stage(run: Run, greedy: Run | None = None) -> Json:
    """Draw the mean precision of the first k + 1 stages against k."""
    series: list[tuple[str, Any, str, str]] = []
    if run.guaranteed is not None:
        series.append(("guaranteed", run.guaranteed, style.GUARANTEED, "solid"))
    if greedy:
        series.append(
            ("greedy", [s.training.mean_precision for s in greedy.steps], style.MUTED, "dot")
        )
    if held_out := [step.held_out.mean_precision for step in run.steps if step.held_out]:
        series.append(("held out", held_out, style.HELD_OUT, "dash"))
    series.append(("training", [s.training.mean_precision for s in run.steps], style.TEXT, "solid"))

    traces = []
    for name, values, colour, dash in series:
        stages = np.arange(len(values))
        traces.append(
            style.line(stages, np.asarray(values), colour, 2, dash, name=name)
            | {
                "mode": "lines+markers",
                "marker": {
                    "size": 6 if len(stages) <= 40 else 2,
                    "symbol": {"guaranteed": "square", "held out": "diamond"}.get(name, "circle"),
                },
                "hoverinfo": "all",
                "hovertemplate": f"{name}: %{{y:.3f}} at stage %{{x}}<extra></extra>",
                **during(0 if name == "greedy" else moment(stages, CAPTURE)),
            }
        )
    lowest = min(min(values) for _, values, _, _ in series)
    height = style.axis(range=precision_range(lowest), nticks=4)
    margin = _MARGIN | {"b": 18}
    return style.figure(
        traces, _stage_axis(run, greedy), height | {"fixedrange": True}, margin=margin
    )


def precision_range(lowest: float) -> list[float]:
    """The range of an axis of mean precision that has to reach down to this value."""
    floor = min(np.floor(lowest * 10) / 10, 0.9)
    return [floor - 0.06 * (1 - floor), 1 + 0.08 * (1 - floor)]


def set_sizes(run: Run, greedy: Run | None = None) -> Json:
    """Draw |S_k| against k, each bar appearing with its stage."""
    sizes = run.sizes
    stages = np.arange(len(sizes))
    traces = [
        {
            "type": "bar",
            "name": "captured",
            "x": stages,
            "y": sizes,
            "width": 0.7,
            "marker": style.on_scale(style.spread_out(sizes)),
            "text": [f"{size:,}" if len(str(size)) * len(sizes) <= 55 else "" for size in sizes],
            "textposition": "outside",
            "textfont": {"size": 11},
            "constraintext": "none",
            "cliponaxis": False,
            "hovertemplate": "stage %{x} captures %{y:,}<extra></extra>",
            "$sets": stages,
            **during(moment(stages, CAPTURE)),
        }
    ]
    tallest = sizes.max()
    if greedy:
        ghost = greedy.sizes
        outline = {"color": style.CLEAR, "line": {"color": style.MUTED, "width": 1}}
        traces.insert(
            0,
            {
                "type": "bar",
                "name": "greedy",
                "y": ghost,
                "width": 0.9,
                "marker": outline,
                "hoverinfo": "skip",
            },
        )
        tallest = max(tallest, ghost.max())
    height = style.axis(
        range=[0, 1.4 * max(tallest, 1)], nticks=3, tickformat="~s", fixedrange=True
    )
    if tallest < 4:
        height["dtick"] = 1
    across = _stage_axis(run, greedy, "stage k")
    return style.figure(traces, across, height, margin=_MARGIN, barmode="overlay")


def _stage_axis(run: Run, greedy: Run | None, title: str = "") -> Json:
    n = max(len(run.stages), len(greedy.stages) if greedy else 0, 4)
    ticks = {"dtick": 1} if n <= 12 else {}
    return style.axis(title, range=[-0.6, n - 0.4], showgrid=False, fixedrange=True, **ticks)


def _ranges(run: Run) -> Json:
    sizes = run.sizes
    stages = np.flatnonzero(sizes)
    widths = sizes[stages] / run.n_positives
    names = [subscripted("S", k) for k in stages.tolist()]
    return {
        "type": "bar",
        "x": np.cumsum(widths) - widths / 2,
        "y": np.ones(len(stages)),
        "width": widths,
        "marker": style.on_scale(style.spread_out(sizes)[stages])
        | {"opacity": 0.5, "line": {"width": 0}},
        "text": [name if width > 0.05 else "" for name, width in zip(names, widths, strict=True)],
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "constraintext": "none",
        "textfont": {"color": style.TEXT, "size": 13},
        "hovertext": names,
        "hovertemplate": "%{hovertext}: click to light it up<extra></extra>",
        "$sets": stages,
        **during(moment(stages, CAPTURE)),
    }
