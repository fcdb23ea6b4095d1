"""What the essay's figures have in common."""

from optprec_ui.figures import style
from optprec_ui.figures.style import Json

FILL = style.themed("#2457c530", "#7fabff38")


def corner(text: str, colour: str = style.TEXT, x: float = 0.03, y: float = 0.04) -> Json:
    """A figure's one number, written large at a place given in shares of the plot."""
    font = {"color": colour, "size": 16}
    return style.label(x, y, text, xref="paper", yref="paper", font=font)
