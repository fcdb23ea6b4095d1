"""What static/views/discriminants/figure.js shows: a figure of the text, reconstructed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from optprec_core.discriminants.lineup import Lineup
from optprec_core.discriminants.measures import Verdict, tilt
from optprec_core.discriminants.reconstruction import LEEWAY, TEST_POINTS, Figure, claims
from optprec_core.explain.geometry import Frame
from optprec_ui.figures.style import Json

from .boundaries import boundary_plot, kept_clear
from .contenders import CONTENDERS, cell
from .score_plots import score_plots

FRAMES = {1: Frame(-4.5, 4.5, -1.1, 1.5), 2: Frame(-4.5, 4.5, -1.6, 0.9)}
_AIMS = {
    "class": "each point on its own side",
    "fisher": "equal scores within a class",
    "pairwise": "each pair in the right order",
    "density": "probability on the positives",
}
_REMARKS = {
    1: "No line can squeeze just one of two classes of the same shape. See Figure 2.",
    2: "We sloped the negatives' line to show this. It can happen; it need not on other data.",
}
_RULES = (
    "Judged at your loss, penalty and prior, with A and B where they start. "
    f"An angle may be {LEEWAY:.0f}° off. A class is squeezed if its scores spread less than "
    "under class discrimination."
)


def figure_board(figure: Figure, lineup: Lineup, prior: float | None) -> Json:
    """All that stays the same while A or B is dragged."""
    frame, moved = FRAMES[figure], lineup.at_prior(prior)
    main = boundary_plot(lineup, prior, frame)
    # The text's claims are about angles, so a unit is as long on one axis as on the other.
    main["figure"]["layout"]["yaxis"]["scaleanchor"] = "x"
    around = np.mgrid[-0.2:0.2:5j, -0.2:0.2:5j].reshape(2, -1).T
    main["figure"]["data"] += [kept_clear(around + spot) for spot in TEST_POINTS.values()]
    return {
        "figure": figure,
        "main": main,
        "claims": [claim._asdict() for claim in claims(figure, moved)],
        "rules": _RULES,
        "remark": _REMARKS[figure],
        "score_plots": score_plots(moved, frame),
    }


def verdict_table(lineup: Lineup, spots: Mapping[str, tuple[float, float]]) -> Json:
    """Each setting's verdict on each test point."""
    X = lineup.data.X
    ranks = f"and its rank when it joins the {len(X)} training points: 1 is the most positive."
    head = [cell("Slope", explanation="The boundary's angle: 0° is flat, 90° upright.")]
    head += [
        cell(
            f"{name}, among {len(X) + 1} points", explanation=f"The class given to {name}, {ranks}"
        )
        for name in spots
    ]
    rows = []
    for setting, fit in lineup.fits.items():
        cells = [cell("none" if np.isnan(angle := tilt(fit)) else f"{angle:.0f}°")]
        for spot in spots.values():
            accepted, rank = Verdict.of(fit, X, spot)
            cells.append(
                cell(f"{'○ positive' if accepted else '✕ negative'}, rank\xa0{rank}", accepted)
            )
        rows.append(CONTENDERS[setting].row(cells) | {"aim": _AIMS[setting]})
    return {"head": head, "rows": rows}


@dataclass
class PageState:
    """The test points, and the prior if the user has set one."""

    spots: dict[str, tuple[float, float]] = field(default_factory=lambda: dict(TEST_POINTS))
    prior: float | None = None

    def receive(self, operation: dict[str, Any]) -> None:
        """Carry out what static/views/discriminants/figure.js sent."""
        left, right, bottom, top = FRAMES[1]
        match operation:
            case {"type": "place", "name": str(name), "spot": [x, y]} if name in self.spots:
                self.spots[name] = min(max(x, left), right), min(max(y, bottom), top)
            case {"type": "home"}:
                self.spots = dict(TEST_POINTS)
