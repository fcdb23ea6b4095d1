"""Where to put text on the scatter so that it hides the least."""

import numpy as np

from optprec_core.arrays import Floats
from optprec_core.explain.geometry import Frame

from .style import Json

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
    sample = _pixels(points, frame)[:: 1 + len(points["x"]) // 1000]
    covered = (np.abs(sample - centres[:, None]) < _HALF_LABEL).all(axis=2).sum(axis=1)
    outside = ((centres < _HALF_LABEL) | (centres > _PLOT - _HALF_LABEL)).any(axis=1)
    dx, dy = _OFFSETS[np.lexsort((covered, outside))[0]].tolist()
    return dx, dy


def number_sides(points: Json, frame: Frame) -> list[str]:
    """Give each point's number the first side on which it keeps clear of the others'."""
    pixels = taken = _pixels(points, frame)
    names, offsets, sides = list(_SIDES), np.array(list(_SIDES.values())), []
    for pixel in pixels:
        clashes = (np.abs(taken - (pixel + offsets)[:, None]) < (16, 11)).all(axis=2).sum(axis=1)
        sides.append(int(clashes.argmin()))
        taken = np.vstack([taken, pixel + offsets[sides[-1]]])
    return [names[side] for side in sides]


def _pixels(points: Json, frame: Frame) -> Floats:
    low, high = np.array(frame[::2]), np.array(frame[1::2])
    pixels: Floats = (np.column_stack([points["x"], points["y"]]) - low) / (high - low) * _PLOT
    return pixels
