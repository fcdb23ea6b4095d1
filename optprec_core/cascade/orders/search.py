"""The best order of removals: what the cascade's greedy choice costs."""

from collections.abc import Generator, Mapping
from numbers import Integral
from typing import NamedTuple

from numpy.typing import ArrayLike

from optprec_core.arrays import Bools, Floats
from optprec_core.data.wild_cells import WildCellGuard
from optprec_core.solver.program import Deadline

from ..loop import checked_data
from ..settings import Settings
from .graph import grow_graph
from .outcomes import Outcomes
from .result import BestRemovals, Node, Route

NODES_PER_STAGE = 60
"""The default budget, which keeps a search within about this many times the work of one fit."""
# How often a best order may turn out otherwise when it is run, before only runs are believed.
_MAX_TRIES = 10


class Searching(NamedTuple):
    """A rough share of the search that is done, and the result if it stopped here."""

    share: float
    so_far: BestRemovals | None


def best_removals(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    max_stages: int | None = 12,
    anchor: bool = True,
    target_recall: float | None = None,
    forced_removals: Mapping[int, int] | None = None,
    max_nodes: int | None = None,
    deadline: Deadline = None,
) -> BestRemovals:
    """Find the order of removals with the highest guaranteed part of the mean precision.

    Only support negatives are tried. For the paper's program with unique optima that loses
    nothing, since removing any other leaves the line where it is. The anchor moves with every
    removal, so with it the result is the best among orders of support negatives.

    Parameters
    ----------
    X, y, C, max_stages, anchor, target_recall
        As in :func:`run_cascade`. For the kernel version, pass its features as X.
    forced_removals : {stage: row number of X}, optional
        One more order to trace and to branch from, which may name any negatives. It does not bind
        the search.
    max_nodes : int, optional
        The size of the graph past which the search keeps only a beam, which is still never worse
        than the greedy order or the given one. The default is 60 for each stage of the longer of
        those two. A node costs at most one program. With two features the whole graph has a few
        hundred nodes at 12 stages, and up to a few thousand at 25.
    deadline : float or callable, optional
        As in :func:`run_cascade`. Past it the best so far is returned, and TimeoutError is raised
        only if even the greedy and the given order are not done.

    Examples
    --------
    >>> from optprec_core.gallery import GALLERY
    >>> data = GALLERY["detour"].sample()
    >>> found = best_removals(data.X, data.y)
    >>> found.exact, found.guaranteed > found.greedy.guaranteed + 0.1
    (True, True)
    """
    *_, last = search_removals(**locals())
    assert last.so_far
    return last.so_far


def search_removals(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    max_stages: int | None = 12,
    anchor: bool = True,
    target_recall: float | None = None,
    forced_removals: Mapping[int, int] | None = None,
    max_nodes: int | None = None,
    deadline: Deadline = None,
) -> Generator[Searching, None, BestRemovals]:
    """Do the work of :func:`best_removals` in steps, and return its result.

    A step is one program or one run of the cascade. The beam is widened in rounds, each of which
    ends with a whole result, so a caller may stop at any step and use `so_far`.
    """
    settings = Settings.among(locals())
    X, y = checked_data(X, y)
    return (yield from search_orders(X, y, settings, forced_removals, max_nodes, deadline))


def search_orders(
    X: Floats,
    y: Bools,
    settings: Settings,
    forced_removals: Mapping[int, int] | None = None,
    max_nodes: int | None = None,
    deadline: Deadline = None,
) -> Generator[Searching, None, BestRemovals]:
    """Do the work of :func:`search_removals` on arrays that are checked."""
    if max_nodes is not None and not (isinstance(max_nodes, Integral) and max_nodes >= 0):
        raise ValueError(f"max_nodes is {max_nodes!r}: pass a whole number from 0, or None.")
    outcomes = Outcomes(WildCellGuard.of(X, y)(X), y, settings, deadline)
    yield Searching(0.0, None)
    greedy = outcomes.run(None)
    given = greedy if forced_removals is None else outcomes.run(forced_removals)
    if max_nodes is None:
        max_nodes = NODES_PER_STAGE * (max(len(greedy), len(given)) + 1)

    found: BestRemovals | None = None
    for size in sorted({0, max_nodes // 16, max_nodes // 4, max_nodes}):
        steps = _checked_graph(outcomes, size)
        try:
            while True:
                next(steps)
                yield Searching(min(outcomes.n_programs / max(max_nodes, 1), 1.0), found)
        except StopIteration as end:
            nodes: tuple[Node, ...] = end.value
        except TimeoutError:
            if found is None:
                raise
            break
        found = BestRemovals(
            best=Route.through(nodes, ()),
            greedy=Route.through(nodes, greedy),
            given=Route.through(nodes, given),
            exact=nodes[0].exact and not outcomes.ambiguous,
            nodes=nodes,
            n_programs=outcomes.n_programs,
        )
        if not any(node.cut for node in nodes):
            break
    assert found
    yield Searching(1.0, found)
    return found


def _checked_graph(outcomes: Outcomes, size: int) -> Generator[None, None, tuple[Node, ...]]:
    """Grow the graph until its best order is one that the cascade itself has run."""
    for _ in range(_MAX_TRIES):
        nodes = yield from grow_graph(outcomes, size)
        if nodes[0].best_order in outcomes.runs:
            return nodes
        outcomes.run(dict(enumerate(nodes[0].best_order)))
    outcomes.apart.update(outcomes.steps)
    return (yield from grow_graph(outcomes, 0))
