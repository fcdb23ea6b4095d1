"""The pictures of the mode Why?. What follows the user's hand is added by forces.js."""

import numpy as np

from optprec_core.arrays import Ints
from optprec_core.explain.fates import Fates
from optprec_core.explain.reasons import WIDEST_TURN, Reasons
from optprec_core.explain.run import Run

from ..notation import subscripted
from ..session.contract import PlotContent
from . import style
from .plane import named_bars
from .style import Json, key, plot
from .timeline import by_stage
from .traces import bars, beaded

_MOST_BARS = 5
_MARGINS = {"l": 40, "r": 8, "t": 6, "b": 34}


def turn_plots(run: Run) -> dict[str, PlotContent]:
    """The axes of the cost, and of the captured positives, against the turn of the line."""

    def against_the_turn(up: Json) -> Json:
        across = style.axis("turn", range=[-WIDEST_TURN, WIDEST_TURN], dtick=60, ticksuffix="°")
        return style.figure([], across, up, margin=_MARGINS)

    ticks: Json = {"tickvals": [1, 2, 3, 4], "ticktext": ["least", "2×", "3×", "4×"]}
    cost = against_the_turn(style.axis(range=[0.6, 4.2], **ticks))
    count = against_the_turn(style.axis(range=[-0.04 * run.n_positives, 1.08 * run.n_positives]))
    forbidden = "The anchor forbids a line whose accepted side faces away from its arrow."
    keys = [key("■", style.FAINT, "forbidden", forbidden, shows="forbidden")]
    return {
        "cost": plot("Cost", "The program takes the direction at the bottom.", cost, keys),
        "captured": plot("Captured", "The program never looks at this count.", count),
    }


def share_bars(reasons: Reasons, texts: list[dict[int, str]]) -> PlotContent:
    """Each stage's largest shares of the load, with the `texts` of their rows."""
    stages = []
    for reason, own in zip(reasons.stages, texts, strict=True):
        rows = list(own)[:_MOST_BARS]
        shares = np.array([reason.balance.shares[row] for row in rows])
        stages.append((shares, [own[row] for row in rows], dict[str, Json]()))
    figure = named_bars(stages, style.SUPPORT, {"visible": False, "range": [0, 1]}, _MOST_BARS)
    return plot(
        "Largest shares of the load", "Each support's load (its dual), over the sum of all.", figure
    )


def places(run: Run, fate: Fates) -> PlotContent:
    """The head of the ranking after each stage, in blocks by the stage that accepted them."""
    sizes = np.bincount(fate.accepted_by + 1, minlength=len(run.stages) + 1)[1:]
    ends, positions = np.cumsum(sizes), style.spread_out(run.sizes)
    right = max(1.15 * ends[-1], 4)

    def blocks(k: int) -> Json:
        used = np.flatnonzero(sizes[: k + 1])
        colours = [
            style.ordered_colour(positions[j], 0.55) if run.sizes[j] else style.FAINT for j in used
        ]
        marker = {"color": colours, "line": {"color": style.PAPER, "width": 1}}
        middles, hover = ends[used] - sizes[used] / 2, "first accepted at stage %{customdata}"
        return bars(middles, k + 1 - used, sizes[used], marker, hover, base=used - 0.5) | {
            "text": [subscripted("w", int(j)) * bool(sizes[j] > right / 12) for j in used],
            "textfont": {"size": 12, "color": style.TEXT},
            "customdata": used,
            "name": "blocks",
        }

    down = style.axis("after stage", range=[len(ends) - 0.5, -0.5], dtick=_every(len(ends)))
    across = style.axis("place in the ranking", range=[0, right])
    figure = style.figure([by_stage(map(blocks, range(len(ends))))], across, down, margin=_MARGINS)
    return plot("Blocks never move", "Each block is what one line was first to accept.", figure)


def bound(run: Run, ahead: Ints) -> PlotContent:
    """The positives captured by stage k, under those that end with at most k negatives ahead."""
    ks = np.arange(len(run.stages))
    within = np.searchsorted(np.sort(ahead), ks, side="right")
    traces = [
        beaded(ks, counts, colour, width, size, name=name)
        for name, counts, colour, width, size in (
            ("with at most k ahead", within, style.MUTED, 1.5, 9),
            ("captured", np.array(run.n_captured), style.GUARANTEED, 2, 5),
        )
    ]
    keys = [
        key("●", style.MUTED, "≤ k negatives ahead", "E₀ to Eₖ: Eₖ has exactly k negatives ahead."),
        key("●", style.GUARANTEED, "captured by stage k", "S₀ to Sₖ: stage k captures Sₖ."),
    ]
    across = style.axis("k", range=[-0.5, len(ks) - 0.5], dtick=_every(len(ks)))
    figure = style.figure(
        traces, across, style.axis(range=[0, 1.08 * run.n_positives]), margin=_MARGINS
    )
    told = "A positive that stage k captures has at most k negatives ahead, so blue is never above."
    return plot("Positives", told, figure, keys)


def _every(n: int) -> int:
    return -(-n // 5)
