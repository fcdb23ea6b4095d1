"""Handwritten digits as a retrieval problem, in a plane or on all their pixels."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ..arrays import Bools, Floats
from .bundled import bundled_arrays, digit_pictures
from .dataset import Dataset

PLURALS = (
    "zeros",
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
)
_RIDGE = 1000.0


def digit_sample(rng: Generator, p: int, n: int, noise: float, digit: int, pixels: bool) -> Dataset:
    """Draw up to p of this digit and n others. Noise above 1 smudges their pixels.

    Every third picture is never drawn. Those set the plane's two axes, which so owe nothing to the
    labels of the points on show, however these are split.
    """
    arrays = bundled_arrays("load_digits")
    ink, labels = arrays["data"].astype(float), arrays["target"]
    spare, wanted = np.arange(len(ink)) % 3 == 0, labels == digit
    sides = (rng.permutation(np.flatnonzero(~spare & side)) for side in (wanted, ~wanted))
    rows = np.concatenate([side[:size] for side, size in zip(sides, (p, n), strict=True)])
    smudges = 3 * max(noise - 1, 0) * rng.normal(size=(len(rows), 64))
    X = drawn = (ink[rows] + smudges).round()
    names = tuple(f"pixel {i + 1}, {j + 1}" for i, j in np.ndindex(8, 8))
    if not pixels:
        means = np.array([ink[spare & (labels == each)].mean(axis=0) for each in range(10)])
        rival = int(np.argsort(np.square(means - means[digit]).sum(axis=1))[1])
        groups = (spare & (wanted | (labels == rival)), spare & (labels != rival))
        X = np.column_stack([_likeness(X, ink[each], wanted[each]) for each in groups]).round(3)
        names = (f"likeness to {digit}, against {rival}", f"likeness to {digit}, against the rest")
    data = Dataset(
        X + 0.0, wanted[rows], names, np.arange(len(rows)) + 1, (), ("other", str(digit))
    )
    # At eight pixels a side, a reader cannot always tell what was written.
    written = np.array([f"{'an' if each == 8 else 'a'} {each}" for each in labels[rows]], object)
    return replace(data, faces=digit_pictures(drawn.clip(0, 16)), ids=written, id_name="digit")


def _likeness(X: Floats, known: Floats, y: Bools) -> Floats:
    """A ridge regression, scaled such that the known negatives average 0 and the positives 1."""
    centred = known - known.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + _RIDGE * np.eye(X.shape[1]), centred.T @ y)
    low, high = (known[side].mean(axis=0) @ w for side in (~y, y))
    return np.asarray((X @ w - low) / (high - low))
