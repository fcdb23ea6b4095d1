"""In a plane there are so few directions that the true mean precision of many can be tried."""

import numpy as np

from ..arrays import Floats
from ..ranking.weighted import weighted_mean_precision
from .table import Table

_MOST_SCORES, _MOST_ANGLES = 400_000, 720
_N_PEAKS, _N_CLOSER = 4, 24
# A smaller gain on the training rows is not worth leaving the smooth optimum for.
_WORTH = 0.003


def turned(w: Floats, table: Table, sample: Table) -> Floats:
    """Turn w by the least angle that comes close to the best of the directions tried.

    They are tried on the sample, and the winner must also beat w on the whole table.
    """
    if not w.any():
        w = np.array([1.0, 0.0])

    def by(angle: float) -> Floats:
        return np.cos(angle) * w + np.sin(angle) * np.array([-w[1], w[0]])

    def merits(angles: Floats, on: Table) -> Floats:
        return np.array([weighted_mean_precision(on.y, on.Z @ by(a), on.weights) for a in angles])

    half = min(_MOST_SCORES // len(sample.y), _MOST_ANGLES) // 2
    angles: Floats = np.pi / half * np.arange(-half, half, dtype=np.float64)
    values = merits(angles, sample)
    around = np.linspace(-1, 1, min(_N_CLOSER, half // 4 * 2)) * (np.pi / half)
    peaks = angles[np.argsort(-values.round(12), kind="stable")[:_N_PEAKS]]
    closer = (peaks[:, None] + around).ravel()
    angles, values = np.append(angles, closer), np.append(values, merits(closer, sample))
    good = angles[values >= values.max() - _WORTH]
    angle = good[np.argmax(np.cos(good))]
    before, after = merits(np.array([0, angle]), table)
    return by(angle) if after > before else w
