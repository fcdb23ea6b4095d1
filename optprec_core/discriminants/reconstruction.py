"""Layouts that stand in for the two figures of Haffner's text, and its claims tried on them.

The text comes without its figures. Both layouts were made to fit its words, so they show that a
claim can hold, not that it does in general.
"""

from typing import Literal, NamedTuple

import numpy as np

from ..data.dataset import Dataset
from .lineup import Lineup
from .measures import Verdict, distributions, tilt

Figure = Literal[1, 2]

TEST_POINTS = {"A": (1.0, 0.0), "B": (3.5, 0.0)}
LEEWAY = 15.0
"""How many degrees a boundary may be off and still count as horizontal, diagonal or vertical."""
_PER_CLASS = 12


class Claim(NamedTuple):
    """Something that the text says, whether it holds, and what was measured."""

    text: str
    holds: bool
    evidence: str


def layout(figure: Figure) -> Dataset:
    """Two classes on staggered horizontal lines. In Figure 2 the negatives' line slopes."""
    along = np.linspace(-0.3, 4, _PER_CLASS)
    positives = np.column_stack([along, np.full(_PER_CLASS, 0.4)])
    negatives = np.column_stack([-along, (along - 4) * (0.3 if figure == 2 else 0) + 0.0])
    ids = np.arange(1, 2 * _PER_CLASS + 1)
    return Dataset(np.vstack([positives, negatives]), ids <= _PER_CLASS, ("x₁", "x₂"), ids)


def claims(figure: Figure, lineup: Lineup) -> list[Claim]:
    """Try the text's claims about a figure on these fits to its layout."""
    fisher, density = _squeezing(lineup)
    return [*_figure_one(lineup), density] if figure == 1 else [fisher, density]


def _figure_one(lineup: Lineup) -> list[Claim]:
    # Judged as they are shown, so that a verdict agrees with its evidence.
    tilts = {setting: float(np.round(tilt(fit))) for setting, fit in lineup.fits.items()}
    said = {s: "no boundary" if np.isnan(angle) else f"{angle:.0f}°" for s, angle in tilts.items()}
    a, b = (
        {setting: Verdict.of(fit, lineup.data.X, spot) for setting, fit in lineup.fits.items()}
        for spot in TEST_POINTS.values()
    )
    on_a, on_b = (
        {setting: "accepts" if verdict.accepted else "rejects" for setting, verdict in each.items()}
        for each in (a, b)
    )
    return [
        Claim("Class draws a diagonal", abs(tilts["class"] - 45) <= LEEWAY, said["class"]),
        Claim(
            "Fisher and density lie flat",
            tilts["fisher"] <= LEEWAY and tilts["density"] <= LEEWAY,
            " and ".join(dict.fromkeys([said["fisher"], said["density"]])),
        ),
        Claim(
            "Fisher rejects A, which fools class and pairwise",
            not a["fisher"].accepted and a["class"].accepted and a["pairwise"].accepted,
            f"Fisher {on_a['fisher']}, class {on_a['class']}, pairwise {on_a['pairwise']}",
        ),
        Claim(
            "Pairwise takes B for a positive",
            b["pairwise"].accepted,
            f"pairwise {on_b['pairwise']} it, at rank {b['pairwise'].rank}; class ranks it "
            f"{b['class'].rank}",
        ),
        Claim(
            "Pairwise is nearly vertical",
            tilts["pairwise"] >= 90 - LEEWAY,
            f"{said['pairwise']}, against {said['class']} for class",
        ),
    ]


def _squeezing(lineup: Lineup) -> tuple[Claim, Claim]:
    """A class counts as squeezed if its scores spread less than under class discrimination."""
    X, y = lineup.data.X, lineup.data.y
    scores = [lineup.fits[setting].scores(X) for setting in ("class", "fisher", "density")]
    usual, fisher, density = np.round([each.spreads for each in distributions(y, scores)], 2)
    evidence = "positives spread {:.2f}, negatives {:.2f}; under class {:.2f}, {:.2f}".format
    fisher_squeezes, density_squeezes = (
        ((spreads < usual) & spreads.any()).tolist() for spreads in (fisher, density)
    )
    return (
        Claim("Fisher squeezes both classes", all(fisher_squeezes), evidence(*fisher, *usual)),
        Claim(
            "Density squeezes only the positives",
            density_squeezes == [True, False],
            evidence(*density, *usual),
        ),
    )
