"""The words beside the scatter."""

from typing import Any

from optprec_core.arrays import Bools
from optprec_core.explain.run import Run

from ..notation import counted
from ..session.contract import Key
from . import style
from .style import key
from .timeline import by_side


def scatter_legend(run: Run, n_training: int, n_held_out: int) -> list[Any]:
    """All that the scatter may show, given how many points of each side are drawn."""
    negative, positive = run.training.class_names
    named = (negative, positive) != ("negative", "positive")
    entries = [
        (
            ("○", style.POSITIVE, "positive"),
            f"What we are looking for{f' ({positive})' * named}, not yet captured.",
        ),
        (
            ("●", style.ordered_colour(0), "captured"),
            "A positive that a line has accepted, in the colour of the first stage to do so.",
        ),
        (("✕", style.NEGATIVE, "negative"), f"What we want to keep out{f' ({negative})' * named}."),
        (
            ("✖", style.SUPPORT, "support"),
            "A negative on which this stage's line rests. The larger it is drawn, the larger its "
            "load: the more it holds the line back.",
        ),
        (("✕", style.FAINT, "removed"), "A negative that later lines are allowed to accept."),
        (
            ("■", style.ACCEPTED_KEY, "accepted"),
            "The side on which a point is taken for a positive.",
        ),
        (
            ("▣", style.POSITIVE, "false alarm"),
            "A negative that this stage or an earlier one accepts. No later stage can undo that.",
        ),
        (
            ("★", style.POSITIVE, "positives' mean"),
            "Inside or near the negatives' dashed hull, it makes the paper's program collapse.",
        ),
        (("┈", style.MUTED, "greedy run", "greedy"), "The run without your own removals."),
    ]
    legend = [key(look[0], look[1], look[2], help, shows=look[-1]) for look, help in entries]
    notes = (
        _thinning(n_training, len(run.training), "training"),
        _thinning(n_held_out, len(run.held_out), "held-out"),
    )
    behind = key("●", style.FAINT, "training", "The points that the stages were fitted to, faded.")
    return [*legend, by_side(None, behind), by_side(*notes)]


def beyond(outside: Bools, noun: str = "point") -> str | None:
    """Count the points that the axes do not hold, if there are any."""
    return f"{counted(int(outside.sum()), noun)} outside" if outside.any() else None


def _thinning(n_drawn: int, n_all: int, kind: str) -> Key | None:
    text = f"{n_drawn:,} of {n_all:,} {kind} points drawn"
    explanation = "Every figure counts all of them; only the picture leaves some out."
    return key("", style.MUTED, text, explanation) if n_drawn < n_all else None
