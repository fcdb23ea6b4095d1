"""Small pictures of the objects: checks them, and tells whether they are the features."""

from typing import Any

import numpy as np

from ..limits import MAX_PICTURE_SIDE, MAX_PICTURE_VALUES
from .dataset import Dataset


def check_picture_shape(shape: tuple[int, ...]) -> None:
    """Refuse pictures past the limits. Call this before converting or decoding them."""
    if len(shape) < 3 or shape[3:] not in ((), (3,)) or 0 in shape[1:]:
        raise ValueError(
            f"The pictures have shape {shape}: pass (rows, height, width), or with a last axis of "
            "3 for colour."
        )
    if max(shape[1:3]) > MAX_PICTURE_SIDE or np.prod(shape, dtype=float) > MAX_PICTURE_VALUES:
        raise ValueError(
            f"The pictures have shape {shape}, and the limits are {MAX_PICTURE_SIDE} pixels a side "
            f"and {MAX_PICTURE_VALUES:,} values in all: shrink them, or take fewer rows."
        )


def as_pictures(images: Any, n_rows: int) -> np.ndarray:
    """Turn an array of images into bytes, from black at its least value to white at its greatest.

    Bytes that are in colour stay as they are. A last axis of 1 is dropped, and so is transparency.
    """
    try:
        values = np.asarray(images)
    except ValueError:
        raise ValueError("The images differ in size: make them all one size.") from None
    if values.dtype.kind not in "biuf":
        raise ValueError("images holds something other than numbers: pass an array of pixels.")
    if values.ndim == 4 and values.shape[3] in (1, 4):
        values = values[..., 0] if values.shape[3] == 1 else values[..., :3]
    check_picture_shape(values.shape)
    if len(values) != n_rows:
        raise ValueError(f"There are {len(values):,} images for {n_rows:,} rows: pass one a row.")
    if values.dtype == np.uint8 and values.ndim == 4:
        return values.copy()
    if not np.isfinite(values := values.astype(float)).all():
        raise ValueError("An image holds NaN or infinity: fill those pixels in.")
    return np.round(255 * (values - values.min()) / (np.ptp(values) or 1)).astype(np.uint8)


def pixel_grid(data: Dataset) -> tuple[int, int] | None:
    """The pictures' height and width, if the features are their pixels, row after row."""
    if data.faces is None or data.faces.ndim != 3 or data.faces[:1].size != data.X.shape[1]:
        return None
    # Pixel by pixel, so that standardised features count too.
    both = (each[:200].reshape(-1, data.X.shape[1]).astype(float) for each in (data.X, data.faces))
    features, pixels = (each - each.mean(axis=0) for each in both)
    lengths = np.linalg.norm(features, axis=0) * np.linalg.norm(pixels, axis=0)
    agreement = np.abs((features * pixels).sum(axis=0))[lengths > 0] / lengths[lengths > 0]
    return data.faces.shape[1:] if len(agreement) and np.median(agreement) > 0.95 else None
