"""Known populations of scores, and ever larger samples from them."""

from typing import Any

import numpy as np
from scipy import stats

from ..explain.standing import Standing

PAIRS: dict[str, tuple[Any, Any]] = {
    "Two bells": (stats.norm(2), stats.norm()),
    "Far apart": (stats.norm(3.5), stats.norm()),
    "Wide positives": (stats.norm(2, 1.8), stats.norm()),
    "Heavy-tailed negatives": (stats.norm(2.5), stats.t(2)),
}
"""The positives' distribution and the negatives', by name."""


def growing_sample(
    positive: Any, negative: Any, ratio: int, sizes: tuple[int, ...], seed: int
) -> list[Standing]:
    """Rank one sample as it grows to each number of positives, with `ratio` negatives to each."""
    rng = np.random.default_rng(seed)
    own = positive.rvs(size=max(sizes), random_state=rng)
    others = negative.rvs(size=max(sizes) * ratio, random_state=rng)
    return [
        Standing.of(np.arange(n * (ratio + 1)) < n, np.append(own[:n], others[: n * ratio]))
        for n in sizes
    ]
