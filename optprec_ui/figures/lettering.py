"""Where to put text on the scatter so that it hides the least."""

from collections.abc import Sequence

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.explain.geometry import Frame

from .style import Json

RECENT_STAGES = 8
"""An earlier line, and the number of a removed negative, stay on show for this many stages."""

# The browser decides the scatter's size. This is about what a projector gives it, in pixels.
_PLOT = np.array([580, 380])
_HALF_LABEL = np.array([56, 22])
_OFFSETS = np.array(
    [
        (round(1.7 * reach * np.cos(angle)), round(reach * np.sin(angle)))
        for reach in (42, 66, 92)
        for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)
    ]
)
_SIDES = {
    "top center": (0, 12),
    "bottom center": (0, -12),
    "middle right": (17, 0),
    "middle left": (-17, 0),
}


def clear_offset(spot: Json, points: Json, frame: Frame) -> tuple[int, int]:
    """Find the nearest place for a spot's label that is in the plot and covers fewest points."""
    centres = _pixels(spot, frame) + _OFFSETS
    covered = _within(_sample(points, frame), centres, _HALF_LABEL.tolist())
    outside = ((centres < _HALF_LABEL) | (centres > _PLOT - _HALF_LABEL)).any(axis=1)
    dx, dy = _OFFSETS[np.lexsort((covered, outside))[0]].tolist()
    return dx, dy


def number_sides(removed: Json, stages: Ints, points: Json, frame: Frame) -> list[str]:
    """Put each removed negative's number on the side most clear of other numbers and of points."""
    names, offsets = list(_SIDES), np.array(list(_SIDES.values()))
    sample, centres = _sample(points, frame), _pixels(removed, frame)
    sides = [""] * len(stages)
    taken: list[Floats] = []
    for i in np.argsort(stages):
        places = centres[i] + offsets
        clashes = _within(np.reshape(taken[-RECENT_STAGES:], (-1, 2)), places, (22, 12))
        best = np.lexsort((_within(sample, places, (14, 10)), clashes))[0]
        sides[i] = names[best]
        taken.append(places[best])
    return sides


def _within(pixels: Floats, centres: Floats, reach: Sequence[float]) -> Ints:
    across, up = (np.abs(pixels[:, i] - centres[:, i, None]) < reach[i] for i in (0, 1))
    counts: Ints = (across & up).sum(axis=1)
    return counts


def _sample(points: Json, frame: Frame) -> Floats:
    return _pixels(points, frame)[:: 1 + len(points["x"]) // 1000]


def _pixels(points: Json, frame: Frame) -> Floats:
    low, high = np.array(frame[::2]), np.array(frame[1::2])
    pixels: Floats = (np.column_stack([points["x"], points["y"]]) - low) / (high - low) * _PLOT
    return pixels
