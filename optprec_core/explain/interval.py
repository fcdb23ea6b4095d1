"""How far a figure from a small sample may be from the truth."""

from math import sqrt

_Z = 1.959964


def wilson_interval(share: float, n: int) -> tuple[float, float]:
    """Give Wilson's 95% interval for a share of n objects.

    For mean precision, n is the number of positives. The interval is then approximate, as the
    precisions are neither 0 or 1 nor independent. Unlike a bootstrap it stays wide when a few
    positives happen to be ranked perfectly.

    Examples
    --------
    >>> [round(end, 2) for end in wilson_interval(1.0, 10)]
    [0.72, 1.0]
    """
    pull = _Z**2 / n
    centre = (share + pull / 2) / (1 + pull)
    half = _Z * sqrt(max(share * (1 - share), 0) / n + pull / (4 * n)) / (1 + pull)
    return max(centre - half, 0.0), min(centre + half, 1.0)
