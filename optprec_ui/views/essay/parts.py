"""What the essay's figures have in common."""

from collections.abc import Sequence

from optprec_ui.figures import style
from optprec_ui.figures.style import Json
from optprec_ui.session.contract import PlotContent

FILL = style.themed("#2457c530", "#7fabff38")


def corner(text: str, colour: str = style.TEXT, x: float = 0.03, y: float = 0.04) -> Json:
    """A figure's one number, written large at a place given in shares of the plot."""
    font = {"color": colour, "size": 16}
    return style.label(x, y, text, xref="paper", yref="paper", font=font)


def flipbook(
    plots: dict[str, PlotContent],
    control: tuple[str, str],
    stops: Sequence[str],
    sentences: Sequence[str],
    start: int = 0,
) -> Json:
    """Plots with a frame `by_stage` for each stop of a slider, for flipbook.js.

    `control` is the slider's name and its help.
    """
    return {
        "plots": plots,
        "control": control,
        "stops": stops,
        "sentences": sentences,
        "start": start,
    }
