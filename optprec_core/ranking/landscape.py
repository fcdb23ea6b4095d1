"""Mean precision for every direction in the plane, by an angular sweep.

A direction is an angle t, and scores z as ``z·(cos t, sin t)``, high first. Two points swap
places at two opposite angles, so the swaps of half a turn are sorted once and played twice, the
second time with their signs reversed.

When a positive goes from k to k + 1 negatives ahead, and i positives had at most k, one term of
eq. 14 changes: ``i/(i+k)`` becomes ``i/(i+k+1)``. These changes add up to the right total in any
order. So swaps at one angle need no care, as long as the total is read only in open arcs.

Coincident positives all take their group's last rank, which earns a bonus over eq. 14 for
separate points. It changes when the group passes any point, other positives included.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Floats, FrozenArrays, Ints

TURN = 2 * np.pi
# Keeps two points that all but coincide from blurring the whole landscape.
_MAX_BLUR = 1e-5

_Counts = NDArray[np.signedinteger[Any]]


@dataclass(frozen=True, eq=False)
class Landscape(FrozenArrays):
    """Eq. 16's objective, a step function of the angle.

    Attributes
    ----------
    angles : ndarray
        Where each open arc starts, in radians, ascending from 0 to 2π. It ends where the next
        starts, and the last runs on round to the first.
    values : ndarray
        The mean precision within each arc.
    """

    angles: Floats
    values: Floats

    @property
    def widths(self) -> Floats:
        """The length of each arc."""
        return np.diff(self.angles, append=self.angles[0] + TURN)

    def at(self, angles: ArrayLike) -> Floats:
        """Read the mean precision at these angles, or just past one at which an arc starts."""
        arcs = np.searchsorted(self.angles, np.asarray(angles, float) % TURN, side="right") - 1
        return self.values[arcs]


class _Swaps(NamedTuple):
    """A row for each of some points, with its swaps of the first half turn in order.

    A sign is +1 where the other point comes ahead, -1 where it falls behind, and 0 if the two
    coincide. `blurs` bounds the rounding error of `angles`, and `others` names the other point.
    """

    angles: Floats
    blurs: NDArray[np.float32]
    signs: NDArray[np.int8]
    others: _Counts

    @classmethod
    def between(cls, points: Floats, others: Floats, rounding: float) -> "_Swaps":
        dx, dy = (others[:, axis] - points[:, axis, None] for axis in (0, 1))
        signs = np.where(dx != 0, -np.sign(dx), np.sign(dy)).astype(np.int8)
        # Straight up or down the pair swaps at 0, and not at π.
        angles = np.arctan2(np.abs(dx), dy * signs)
        blurs = (rounding / np.maximum(np.hypot(dx, dy), rounding / _MAX_BLUR)).astype(np.float32)
        order = np.argsort(angles, axis=1)
        at = np.arange(len(points))[:, None], order
        return cls(angles[at], blurs[at], signs[at], order.astype(np.int32))

    def ahead(self, half: int, sizes: _Counts | int = 1) -> _Counts:
        """Count the others at or before each point: at the start, and after each of its swaps.

        `half` is 1 for the first half turn, and -1 for the second.
        """
        signs = half * self.signs
        start = ((signs <= 0) * sizes).sum(axis=1, keepdims=True, dtype=np.int32)
        return np.cumsum(np.hstack([start, signs * sizes]), axis=1, dtype=np.int32)


def coincident_groups(points: Floats) -> tuple[Floats, Ints]:
    """Return the distinct rows of an array of two columns, and how often each occurs."""
    distinct, sizes = np.unique(points[:, 0] + 1j * points[:, 1], return_counts=True)
    return np.column_stack([distinct.real, distinct.imag]), sizes


def sweep(positives: Floats, negatives: Floats, rounding: float) -> tuple[Landscape, Ints]:
    """Turn a direction once round the plane.

    `rounding` bounds the error of a coordinate. Swaps whose angles it cannot tell apart count as
    one, so points that are collinear on paper stay so in floating point.

    Returns
    -------
    landscape : Landscape
    most_captured : ndarray of shape (n_negatives + 1,)
        The most positives that any direction ranks with at most k negatives at or before them.
    """
    pairs, groups = _Swaps.between(positives, negatives, rounding), _Groups.of(positives, negatives)
    passes = _Swaps.between(groups.points, groups.others, rounding)
    order, edges, arcs_before = _schedule(pairs, passes)
    is_pair = order < pairs.signs.size
    pair_order, pair_arcs = order[is_pair], arcs_before[is_pair]
    last_of_arc = np.searchsorted(arcs_before, np.arange(len(edges)), side="right")

    halves, most = [], np.zeros(len(negatives) + 1, np.int64)
    for half in (1, -1):
        changes = np.zeros(len(order) + 1)
        total, changes[1:][is_pair], captured = _play(
            pairs, half, pair_order, pair_arcs, len(edges)
        )
        bonuses = groups.bonuses(passes, half)
        changes[0] = total + bonuses[:, 0].sum()
        changes[1:][~is_pair] = np.diff(bonuses).ravel()[order[~is_pair] - pairs.signs.size]
        halves.append(np.cumsum(changes)[last_of_arc] / len(positives))
        np.maximum(most, captured, out=most)
    values = np.minimum(np.concatenate(halves), 1.0)
    return Landscape(np.concatenate([edges, edges + np.pi]), values), most


class _Groups(NamedTuple):
    """The places where several positives coincide, and all the places that they can pass."""

    points: Floats
    sizes: Ints
    others: Floats
    positives_there: Ints
    negatives_there: Ints

    @classmethod
    def of(cls, positives: Floats, negatives: Floats) -> "_Groups":
        (own, sizes), (other, counts) = map(coincident_groups, (positives, negatives))
        there = np.append(sizes, 0 * counts), np.append(0 * sizes, counts)
        return cls(own[sizes > 1], sizes[sizes > 1], np.vstack([own, other]), *there)

    def bonuses(self, passes: _Swaps, half: int) -> Floats:
        """``g·i/(i+k)`` less the terms of g separate positives, before and after each swap."""
        i = passes.ahead(half, self.positives_there[passes.others])
        k = passes.ahead(half, self.negatives_there[passes.others])
        g, n = self.sizes[:, None], i + k
        harmonic = np.append(0.0, np.cumsum(1 / np.arange(1, n.max(initial=0) + 1)))
        return k * (harmonic[n] - harmonic[n - g] - g / n)


def _schedule(*tables: _Swaps) -> tuple[_Counts, Floats, _Counts]:
    """Put the swaps of half a turn in order, and find the open arcs between them.

    Returns each swap's position in the flattened tables, the angle at which each arc starts, and
    the number of arcs that come before each swap.
    """
    angles = np.concatenate([table.angles.ravel() for table in tables])
    real = np.concatenate([table.signs.ravel() != 0 for table in tables])
    # Stable, so that every row keeps its own order.
    order = np.argsort(angles, kind="stable").astype(np.int32)
    order = order[real[order]]
    if not len(order):
        return order, np.zeros(1), order
    angles = angles[order]
    blurs = np.concatenate([table.blurs.ravel() for table in tables])[order]
    done = np.maximum.accumulate(angles + blurs)
    due = np.minimum.accumulate((angles - blurs)[::-1])[::-1]
    # The swaps near 0 and those near π are neighbours.
    gaps = np.minimum(np.append(due[1:], np.inf), due[0] + np.pi)
    gaps -= np.maximum(done, done[-1] - np.pi)
    if gaps.max() <= 0:
        raise ValueError(
            "The points differ only in their last digits, so rounding decides every ranking: "
            "subtract each feature's mean first."
        )
    opens = gaps > 0
    return order, angles[opens], np.cumsum(opens, dtype=np.int32) - opens


def _play(
    pairs: _Swaps, half: int, order: _Counts, arcs_before: _Counts, n_arcs: int
) -> tuple[float, Floats, Ints]:
    """Follow eq. 14 through half a turn.

    Returns its sum at the start, the change at each swap, and for each k the most positives with
    at most k negatives ahead in any open arc.
    """
    ahead = pairs.ahead(half)
    n_positives, n_levels = ahead.shape
    ranks = np.arange(1, n_positives + 1)
    total = float((ranks / (ranks + np.sort(ahead[:, 0]))).sum())
    at_start = np.cumsum(np.bincount(ahead[:, 0], minlength=n_levels))

    # A swap between k and k + 1 negatives ahead changes only the count of level k. NumPy sorts
    # short integers in linear time.
    levels = np.minimum(ahead[:, :-1], ahead[:, 1:]).ravel()[order]
    by_level = np.argsort(levels.astype(np.min_scalar_type(n_levels)), kind="stable")
    k, arcs = levels[by_level], arcs_before[by_level]
    gains = -half * pairs.signs.ravel()[order[by_level]]
    firsts = np.flatnonzero(np.diff(k, prepend=-1))
    lengths = np.diff(firsts, append=len(k))
    before = np.cumsum(gains, dtype=np.int32) - gains
    before += np.repeat(at_start[k[firsts]] - before[firsts], lengths).astype(np.int32)

    i = (before + (gains > 0)).astype(float)
    changes = np.empty(len(k))
    changes[by_level] = gains * i / ((i + k) * (i + k + 1))

    # A count is real only if it lasts through an open arc.
    lasted = np.diff(arcs, prepend=0) > 0
    lasted[firsts] = arcs[firsts] > 0
    lasts = firsts + lengths - 1
    most = at_start.copy()
    most[k[firsts]] = np.maximum(
        np.maximum.reduceat(before * lasted, firsts),
        (before[lasts] + gains[lasts]) * (arcs[lasts] < n_arcs),
    )
    return total, changes, most
