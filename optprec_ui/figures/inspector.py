"""The inspector's small plots."""

from collections.abc import Sequence

import numpy as np

from optprec_core.arrays import Ints
from optprec_core.explain.losses import Losses
from optprec_core.explain.repeated_folds import Estimate

from ..session.contract import PlotContent
from . import style
from .charts import precision_range, stage_axis
from .traces import bars, beaded, dots, hovered, shaded

_NOW = {"size": 13, "color": style.CLEAR, "line": {"color": style.TEXT, "width": 2}}


def loss_by_stage(losses: Losses) -> PlotContent:
    """The cost of the negatives that each stage lets in, and of those that none does."""
    n, cascade = len(losses.by_stage), losses.run.settings.combine == "cascade"
    names = [f"Let in by stage {k}" if cascade else "Accepted" for k in range(n)]
    heights = np.append(losses.by_stage, losses.of_rejected)
    places = np.append(np.arange(n), n + n // 10)
    colours, hover = {"color": [style.SUPPORT] * n + [style.MUTED]}, "%{hovertext}: %{y:.3f}"
    lost = bars(places, heights, 0.7, colours, hover, hovertext=[*names, "Rejected"], name="lost")
    ticks = list(range(0, n, -(-n // 8)))
    across = style.axis(
        "stage that accepts the negative" if cascade else "the negatives",
        range=[-0.6, places[-1] + 0.6 + n / 20],
        tickvals=[*ticks, int(places[-1])],
        ticktext=[*map(str, ticks), "none"] if cascade else ["accepted", "rejected"],
        showgrid=False,
    )
    figure = style.figure([lost], across, style.axis(range=[0, 1.1 * heights.max()], nticks=4))
    explanation = "The bars add up to 1 minus the mean precision after the last stage."
    return style.plot("Mean precision lost", explanation, figure)


def rank_by_stage(ranks: Ints, n_points: int, k: int) -> PlotContent:
    """One point's rank after each stage, on a logarithmic axis with the first place on top."""
    stages, heights = np.arange(len(ranks)), np.log10(ranks)
    line = beaded(stages, heights, style.POSITIVE, 2, 4, customdata=ranks)
    line |= hovered("Rank", "%{customdata:,} after stage %{x}")
    depth = max(np.log10(n_points), 1)
    powers = list(range(0, int(depth) + 1, 1 + (depth >= 4)))
    up = style.axis(
        range=[1.1 * depth, -0.12 * depth], tickvals=powers, ticktext=[f"{10**p:,}" for p in powers]
    )
    figure = style.figure([line, dots([k], [heights[k]], _NOW)], stage_axis(len(ranks)), up)
    return style.plot("Its rank by stage", "The ring marks the stage on show.", figure)


def precision_by_cost(costs: Sequence[float], estimates: list[Estimate], now: int) -> PlotContent:
    """Held-out mean precision against C, with its band. The C at place `now` is ringed."""
    x, (means, lows, highs) = np.log10(costs), np.clip(estimates, 0, 1).T
    band = shaded(np.c_[np.append(x, x[::-1]), np.append(lows, highs[::-1])], style.INTERVAL)
    line = beaded(x, means, style.HELD_OUT, 2, 7)
    line |= hovered("Held out", "%{y:.3f} at C = %{customdata:.3g}. Click to set it.")
    line |= {"customdata": np.array(costs), "$choices": True}
    powers = list(range(int(np.ceil(x[0])), int(x[-1]) + 1))
    across = style.axis(
        "C",
        range=[x[0] - 0.2, x[-1] + 0.2],
        tickvals=powers,
        ticktext=[f"{10.0**p:g}" for p in powers],
    )
    up = style.axis(range=[precision_range(lows.min())[0], highs.max() + 0.03], nticks=5)
    figure = style.figure([band, line, dots([x[now]], [means[now]], _NOW)], across, up)
    keys = [
        style.key("○", style.TEXT, "your C", "Click another to set it."),
        style.key("■", style.INTERVAL_KEY, "95% interval", "Of each mean over the splits."),
    ]
    return style.plot("Held-out mean precision against C", "Click a C to set it.", figure, keys)
